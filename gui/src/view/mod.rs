//! The model as the user sees it: scenes to draw and words to show, still with no widgets.

mod analysis;
mod contest;
mod explorer;
mod lab;
mod library;
mod mode;
mod moves;
mod names;
mod opening;
mod play;
mod reasons;
pub mod record;
mod review;
mod scene;
mod search_tree;
mod study_scene;
mod style;
mod variations;
pub mod window;
pub mod words;

pub use analysis::{AnalysisView, CandidatesView, GraphView, SetupView, analysis};
pub use contest::{ContestView, Phase, contest};
pub use explorer::ExplorerView;
pub use lab::{ComparisonView, LabView, lab};
pub use library::{LibraryView, Pick, Removal, RowView, library};
pub use mode::ModeView;
pub use moves::{CommentView, MoveEntry};
pub use names::WORDS;
pub use opening::{ChoiceView, OpeningChoice};
pub use play::{Controls, PlayView, PlayerView, play};
pub use review::{MistakeView, ReviewView};
pub use scene::{Mark, Scene, Tone};
pub use search_tree::{CardView, TreeView};
pub use style::Style;
pub use variations::{Knot, VariationsView};
