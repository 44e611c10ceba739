//! Plays simulated users against the adaptive opponent, and prints their scores after its first ten
//! games. Fails unless each is between 35% and 65%.
//!
//!     cargo bench -p lianzhu-gui --bench adaptive [-- GAME [USER...]]
//!
//! A user is a SPEC, such as `level=5`. `LIANZHU` names an engine to use in place of a fresh build.

#[allow(dead_code, reason = "the tests use the rest of it")]
#[path = "harness/programs.rs"]
mod programs;
#[allow(dead_code, reason = "the window uses the rest of it")]
#[path = "../../gui/src/model/learn/rating.rs"]
mod rating;

use std::process::ExitCode;
use std::time::Duration;

use lianzhu_client::{Client, Launch, Spec};
use lianzhu_protocol::Go;
use lianzhu_rules::{Game, Outcome, Rules, Side};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use self::rating::{Rating, level_rating};

/// Each kind of user is so many newcomers, who play so many games each.
const NEWCOMERS: usize = 10;
const GAMES: usize = 40;
const PLACING_GAMES: usize = 10;
const PATIENCE: Duration = Duration::from_secs(60);

struct Table {
    rules: Rules,
    /// Black's engine, and White's.
    engines: [Client; 2],
    random: Xoshiro256PlusPlus,
}

impl Table {
    /// The user's score in one game from the empty board.
    fn play(&mut self, user: &Go, side: Side, level: u32) -> f64 {
        let opponent = Go { level: Some(level), movetime: Some(1000), ..Go::default() };
        let mut game = Game::new(self.rules);
        self.engines.iter_mut().for_each(|engine| engine.new_game(self.rules).unwrap());
        while !game.is_over() {
            let go = if game.to_move() == side { user } else { &opponent };
            let go = Go { seed: Some(self.random.random::<u32>().into()), ..go.clone() };
            let answer = self.engines[game.to_move().index()].search(&game, &go, PATIENCE);
            game.play(answer.unwrap().best).unwrap();
        }
        match game.outcome() {
            Some(Outcome::Win(winner)) => f64::from(winner == side),
            _ => 0.5,
        }
    }

    /// The mean score once placed, and the last rating. The colours alternate.
    fn career(&mut self, user: &Go) -> (f64, f64) {
        let mut rating = Rating::IN_GAMES;
        let mut points = 0.0;
        for number in 0..GAMES {
            let level = rating.even_level(self.random.random());
            let score = self.play(user, Side::BOTH[number % 2], level);
            rating = rating.after(level_rating(level), score);
            if number >= PLACING_GAMES {
                points += score;
            }
        }
        (points / (GAMES - PLACING_GAMES) as f64, rating.value)
    }
}

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1).filter(|word| !word.starts_with("--"));
    let rules = arguments.next().map_or(Rules::GOMOKU, |name| name.parse().unwrap());
    let mut users: Vec<_> = arguments.collect();
    if users.is_empty() {
        users = ["level=2", "level=5", "level=8"].map(String::from).into();
    }
    let launch =
        Launch::new(std::env::var("LIANZHU").unwrap_or_else(|_| programs::engine().into()));
    let engines = [(); 2].map(|()| Client::launch(&Spec::default(), &launch).unwrap());
    let mut table = Table { rules, engines, random: SeedableRng::seed_from_u64(1) };
    let mut are_even = true;
    for user in users {
        let go = user.parse::<Spec>().unwrap().go;
        let careers: Vec<_> = (0..NEWCOMERS).map(|_| table.career(&go)).collect();
        let mean = careers.iter().map(|(score, _)| score).sum::<f64>() / NEWCOMERS as f64;
        let each =
            careers.iter().map(|(score, rating)| format!("{:.0}% ({rating:.0})", score * 100.0));
        println!(
            "{user}: {:.1}%; each, with its rating: {}",
            mean * 100.0,
            each.collect::<Vec<_>>().join(", ")
        );
        are_even &= (0.35..=0.65).contains(&mean);
    }
    if are_even { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
