//! Questions put to an engine about positions and games.
//!
//! Each call starts its own engine and blocks until it is done. Cancelling the `Launch`'s remote
//! from another thread ends it at once, with [`AnalysisError::Cancelled`].

mod analyst;
mod batch;
mod compare;
mod export;
mod line;
mod offered;
mod outlook;
mod reason;
mod replay;
mod review;
mod solved;
mod survey;

pub(crate) use analyst::Analyst;
pub use analyst::{AnalysisError, MOST_EMPTY_POINTS};
pub use batch::Batch;
pub use compare::{Compared, Comparison, Row, classic_algorithms};
pub use export::{tree_to_dot, tree_to_json};
pub use line::{carry_proofs, forced_reply};
pub use offered::{Family, Offered, breakdowns, offered_algorithms};
pub use outlook::Outlook;
pub use reason::{Reason, Win, WinKind, explain};
pub use replay::{Known, Replay};
pub use review::{Cause, Mistake, Review, opening_stones, review, review_turns};
pub use solved::{SolvedPoint, solve_points, solved_points};
pub use survey::{Survey, SurveyRow};
