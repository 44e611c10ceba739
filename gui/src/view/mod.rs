//! The model as the user sees it: scenes to draw and words to show, still with no widgets.

mod analysis;
mod contest;
mod lab;
mod play;
pub mod reasons;
mod review;
mod scene;
mod search_tree;
pub mod window;
pub mod words;

pub use analysis::{AnalysisView, CandidateView, GraphView, MovesView, SetupView, analysis};
pub use contest::{ContestView, Phase, contest};
pub use lab::{ComparisonView, LabView, lab};
pub use play::{Controls, PlayView, SeatView, play};
pub use review::{MistakeView, ReviewView};
pub use scene::{Mark, Scene, Style, Tone};
pub use search_tree::{CardView, TreeView};
