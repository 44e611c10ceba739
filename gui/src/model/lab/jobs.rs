//! What the Lab asks of the engine.

use std::time::Duration;

use lianzhu_arena::analysis::{Comparison, Family, Offered};
use lianzhu_client::Spec;
use lianzhu_protocol::{Go, Key};
use lianzhu_rules::Game;

use super::Lab;
use crate::model::effects::{Job, Ticket};
use crate::model::{EngineId, Shared, alternatives};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabWork {
    Algorithms,
    Marks,
    Comparison,
    Tree,
    Breakdowns,
}

impl LabWork {
    pub(super) const ALL: [LabWork; 5] = [
        LabWork::Algorithms,
        LabWork::Marks,
        LabWork::Comparison,
        LabWork::Tree,
        LabWork::Breakdowns,
    ];
}

/// Work on one position.
#[derive(Debug)]
pub enum LabJob {
    /// Finds out what kind of search each of these algorithms is.
    Algorithms(Vec<String>),
    /// Solves every point, or else counts the visits of this search.
    Marks(Option<Box<Spec>>),
    Comparison(Comparison),
    /// A comparison of one, whose search records its tree.
    Tree(Comparison),
    Breakdowns(Vec<String>),
}

impl LabJob {
    pub fn work(&self) -> LabWork {
        match self {
            LabJob::Algorithms(_) => LabWork::Algorithms,
            LabJob::Marks(_) => LabWork::Marks,
            LabJob::Comparison(_) => LabWork::Comparison,
            LabJob::Tree(_) => LabWork::Tree,
            LabJob::Breakdowns(_) => LabWork::Breakdowns,
        }
    }
}

fn offered(shared: &Shared, key: Key) -> Vec<String> {
    shared.engines.identity(EngineId::OWN).map(|it| alternatives(it, key)).unwrap_or_default()
}

impl Lab {
    pub fn evaluators(shared: &Shared) -> Vec<String> {
        offered(shared, Key::Eval)
    }

    /// `None` if the engine has nothing for such work.
    pub(super) fn start(&self, work: LabWork, shared: &mut Shared) -> Option<Ticket> {
        let mut game = shared.document.game();
        let job = match work {
            LabWork::Algorithms => {
                game = Game::new(game.rules());
                LabJob::Algorithms(offered(shared, Key::Algo))
            }
            LabWork::Marks => {
                let simulates = self.traceable().find(|(_, family)| !family.is_depth_first());
                let search =
                    simulates.map(|(name, family)| self.search(name, Some(family), shared));
                LabJob::Marks(search.map(Box::new))
            }
            LabWork::Comparison => LabJob::Comparison(self.comparison(&game, shared)),
            LabWork::Tree => {
                let (name, family) = self.traced()?;
                LabJob::Tree(Comparison {
                    budget: self.settings.tracing(&game, family),
                    proof_time: Duration::ZERO,
                    ..Comparison::new(vec![self.search(name, Some(family), shared)])
                })
            }
            LabWork::Breakdowns => LabJob::Breakdowns(Lab::evaluators(shared)),
        };
        let engine = shared.settings.spec(EngineId::OWN);
        Some(shared.outbox.start(Job::Lab(engine, game, Box::new(job))))
    }

    /// An engine that offers no choice of algorithm has the one row.
    fn comparison(&self, game: &Game, shared: &Shared) -> Comparison {
        let mut engines = Vec::new();
        for Offered { name, family } in self.algorithms() {
            let mut search = self.search(name, *family, shared);
            if family.is_some_and(Family::is_depth_first) {
                search.go.depth = self.settings.shared_depth(game);
            }
            engines.push(search);
        }
        if engines.is_empty() {
            engines.push(shared.settings.spec(EngineId::OWN));
        }
        Comparison { budget: self.settings.budget(), ..Comparison::new(engines) }
    }

    /// The engine, running an algorithm with the Lab's switches and no limit.
    pub(super) fn search(&self, algorithm: &str, family: Option<Family>, shared: &Shared) -> Spec {
        let switches = self.settings.switches(family, &Lab::evaluators(shared));
        let go = Go { algo: Some(algorithm.to_owned()), ..switches };
        Spec { name: Some(algorithm.to_owned()), go, ..shared.settings.spec(EngineId::OWN) }
    }
}
