//! Reviews many games of the library. Each is stored as soon as it is done.

use std::error::Error;
use std::path::Path;

use lianzhu_arena::analysis::{AnalysisError, Mistake, Review, review_turns};
use lianzhu_client::{Launch, Spec};
use lianzhu_library::{Filter, Library};
use lianzhu_rules::{Player, Turns};

use crate::model::{LibraryNews, Outcome, Report, memory};

pub fn review_many(
    path: &Path,
    filter: &Filter,
    engine: &Spec,
    words: fn(&Review, &Mistake) -> String,
    launch: &Launch,
    report: &Report,
) -> Outcome {
    let run = || -> Result<usize, Box<dyn Error>> {
        let mut library = Library::open(path)?;
        let total = library.search(filter, 0, 1)?.total;
        let games = library.search(filter, 0, total as usize)?.records;
        for (finished, game) in games.iter().enumerate() {
            let tree = library.tree(game.id)?;
            let turns = tree.turns_at(tree.main_end(), Player::First);
            let turns = turns.unwrap_or_else(|_| Turns::new(tree.main_game(), Player::First));
            let review = review_turns(&turns, engine, launch, |done, all| {
                let part = done as f64 / all.max(1) as f64;
                report(LibraryNews::Progress((finished as f64 + part) / games.len() as f64).into());
            });
            let review = match review {
                Err(AnalysisError::Cancelled) => return Ok(finished),
                review => review?,
            };
            // The user may have edited it or deleted it in the meantime.
            let Ok(mut tree) = library.tree(game.id) else { continue };
            review.annotate(&mut tree, |mistake| words(&review, mistake));
            library.save(Some(game.id), &tree)?;
            for (position, proof) in
                memory::of_review(&review, engine.name.as_deref().unwrap_or(""))
            {
                library.remember(&position, &proof)?;
            }
        }
        Ok(games.len())
    };
    run().map_or_else(|error| Outcome::Failed(error.to_string()), Outcome::Reviewed)
}
