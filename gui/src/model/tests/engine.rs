//! The real engine behind the model, for tests of what is judged with its help.

#[allow(dead_code, reason = "the window's tests use the rest of it")]
#[path = "../../../../tests/gui/harness/programs.rs"]
mod programs;

use lianzhu_client::{Client, Launch, Spec};
use lianzhu_protocol::{Go, Query};
use lianzhu_puzzles::Puzzle;
use lianzhu_rules::{Player, Turns};

use super::*;

const PATIENCE: Duration = Duration::from_secs(300);

pub fn launch() -> Launch {
    Launch::new(programs::engine())
}

pub struct Engine(Client);

impl Engine {
    pub fn start() -> Engine {
        Engine(Client::launch(&Spec::default(), &launch()).unwrap())
    }

    pub fn best_line(&mut self, game: &Game, go: Go) -> Info {
        let turns = Turns::new(game.clone(), Player::First);
        self.0.ask_turn(&turns, &go, PATIENCE, PATIENCE).unwrap().lines.remove(0)
    }

    pub fn puzzle(&mut self, game: &Game) -> Puzzle {
        let response = self.0.query(&Turns::new(game.clone(), Player::First), Query::Puzzle);
        Puzzle::from_answer(game, &response.unwrap().unwrap()).unwrap()
    }

    /// Answers every search, and lets every stone arrive.
    pub fn serve(&mut self, rig: &mut Rig) {
        while rig.model.shared.engines.is_searching() {
            let Task { ticket, turns, go, query, .. } = rig.task();
            rig.send(match query {
                Some(query) => {
                    EngineEvent::Responded(ticket, self.0.query(&turns, query).unwrap().unwrap())
                }
                None => {
                    let answer = self.0.ask_turn(&turns, &go, PATIENCE, PATIENCE);
                    EngineEvent::Answered(ticket, answer.map(Box::new))
                }
            });
        }
        rig.wait(30.0);
    }
}
