//! Matches between engines, refereed by our own rules.
//!
//! A game depends only on the settings and its number, so it is the same whichever thread, run or
//! machine plays it.
//!
//! ```no_run
//! # use lianzhu_arena::matches::{Match, Settings};
//! # use lianzhu_client::Launch;
//! # use lianzhu_rules::Rules;
//! let engines = vec!["algo=mcts iters=1000".parse()?, "algo=heuristic".parse()?];
//! let settings = Settings::new(Rules::TICTACTOE, engines, 50);
//! let results = Match::new(settings).run(&Launch::new("lianzhu"), &|_event| {})?;
//! println!("{} wins", results.engines[0].total().wins);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjudication;
mod contestant;
mod error;
mod event;
mod folder;
mod game;
mod ledger;
mod log;
mod manifest;
mod played;
mod programs;
mod results;
mod runner;
mod schedule;
mod settings;
mod shelf;
mod stand_in;
mod thinking;

pub use adjudication::{Adjudicated, Adjudication, Draw, Resign};
pub use error::MatchError;
pub use event::{Concern, Event};
pub use folder::{merge, stored_seed};
pub(crate) use folder::{stored_engines, stored_results};
pub use lianzhu_records::journal::Shard;
pub use manifest::MATCH_KIND;
pub use played::PlayedGame;
pub(crate) use programs::note_changes;
pub use results::{Results, SprtState, Standing, Tally};
pub use runner::Match;
pub use schedule::Fixture;
pub use settings::{Openings, Settings};
pub use shelf::{StoredMatch, stored_matches};
pub use thinking::Thinking;
