//! The model as the user sees it: scenes to draw and words to show, still with no widgets.

mod analysis;
mod chart;
mod contest;
mod explorer;
pub mod lab;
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
mod study_scene;
mod style;
mod variations;
pub mod window;
pub mod words;

pub use analysis::{AnalysisView, CandidatesView, GraphView, SetupView, analysis};
pub use chart::{ChartView, Dot};
pub use contest::{ContestView, EarlierMatch, Phase, contest};
pub use explorer::ExplorerView;
pub use lab::lab;
pub use library::{LibraryView, Pick, Removal, RowView, library};
pub use mode::ModeView;
pub use moves::{CommentView, MoveEntry};
pub use names::WORDS;
pub use opening::{ChoiceView, OpeningChoice};
pub use play::{Controls, PlayView, PlayerView, play};
pub use review::{MistakeView, ReviewView};
pub use scene::{Mark, Scene, Tone};
pub use style::Style;
pub use variations::{Knot, VariationsView};
