//! Opening rules, which take away Black's forced win, and the named openings of renju.

mod fault;
mod named;
mod rule;
mod step;
mod twins;

pub use fault::OpeningFault;
pub use named::NamedOpening;
pub(crate) use rule::Stage;
pub use rule::{Misfit, OpeningRule, UnknownOpeningRule};
pub use step::{Area, Step};
pub use twins::{distinct_offers, twins};
