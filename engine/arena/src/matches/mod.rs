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

mod contestant;
mod error;
mod folder;
mod game;
mod ledger;
mod played;
mod results;
mod runner;
mod schedule;
mod settings;

pub use error::MatchError;
pub use folder::{merge, stored_seed};
pub use lianzhu_records::journal::Shard;
pub use played::PlayedGame;
pub use results::{Results, SprtState, Standing, Tally};
pub use runner::{Event, Match};
pub use schedule::Fixture;
pub use settings::{MATCH_KIND, Openings, Settings};
