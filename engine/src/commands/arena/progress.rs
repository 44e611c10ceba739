//! What a running match says on stderr: a line for each game, warnings, and the bar.

use std::sync::OnceLock;
use std::time::Instant;

use indicatif::ProgressBar;
use lianzhu_arena::matches::{Concern, Event, PlayedGame, Results, Settings};
use lianzhu_rules::{Ending, OpeningRule, Outcome, Role, Side};

use super::{console, standings};

pub struct Reporter {
    names: Vec<String>,
    opening_rule: OpeningRule,
    bar: ProgressBar,
    quiet: bool,
    /// When play began, and how many games earlier runs had finished.
    start: OnceLock<(Instant, u64)>,
}

impl Reporter {
    pub fn new(settings: &Settings, quiet: bool) -> Reporter {
        Reporter {
            names: settings.names(),
            opening_rule: settings.opening_rule,
            bar: console::progress_bar("games"),
            quiet,
            start: OnceLock::new(),
        }
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    /// Tells of the speed, and of games that were repeated more often than chance explains.
    pub fn conclude(&self, results: &Results) {
        let Results { repeated, games, .. } = results;
        if 10 * repeated > *games {
            console::warn(format_args!(
                "{repeated} of the {games} games repeat an earlier one move for move: \
                more different openings would tell more"
            ));
        }
        if let Some(&(start, earlier)) = self.start.get().filter(|start| start.1 < results.games) {
            let (games, seconds) = (results.games - earlier, start.elapsed().as_secs_f64());
            let speed = games as f64 / seconds;
            console::note(format_args!(
                "Played {games} in {seconds:.2} s: {speed:.1} games a second\n"
            ));
        }
    }

    pub fn report(&self, event: Event) {
        match event {
            Event::Resumed(_) | Event::Position { .. } => {}
            Event::Warning { engine, concern } => {
                let words = words(concern, self.opening_rule);
                console::warn(format_args!("engine '{}' {words}", self.names[engine]));
            }
            Event::Started(results) => {
                if results.games > 0 {
                    let Results { games, planned, .. } = results;
                    console::note(format_args!("Resuming after {games} of {planned} games"));
                }
                self.start.get_or_init(|| (Instant::now(), results.games));
                self.bar.set_length(results.planned);
                self.advance(results);
                self.bar.reset_eta();
            }
            Event::Finished { played, results, transcript } => {
                if !self.quiet || played.forfeit().is_some() {
                    let see = transcript.map(|path| format!("; see {}", path.display()));
                    let line = self.line(played) + &see.unwrap_or_default();
                    self.bar.suspend(|| console::note(line));
                }
                self.advance(results);
            }
        }
    }

    fn advance(&self, results: &Results) {
        if !self.bar.is_hidden() {
            let llr = results.sprt.map(|sprt| format!("  LLR {:.2}", sprt.llr)).unwrap_or_default();
            self.bar.set_message(standings::tally(results.engines[0].total()) + &llr);
            self.bar.set_position(results.games);
        }
    }

    fn line(&self, played: &PlayedGame) -> String {
        let PlayedGame { fixture, referee, .. } = played;
        let [black, white] = fixture.by_side(referee.turns()).0.map(|engine| &self.names[engine]);
        let result = match referee.outcome() {
            Some(Outcome::Win(Side::Black)) => "1-0",
            Some(Outcome::Win(Side::White)) => "0-1",
            _ => "draw",
        };
        let moves = referee.game().moves().len();
        let how = match referee.game().ending() {
            Some(Ending::Foul(foul)) => format!(", Black fouls: {foul}"),
            Some(Ending::TwoPasses) => ", both pass".to_owned(),
            _ => match (played.forfeit_note(), played.adjudicated) {
                (Some(note), _) => format!(", {note}"),
                (None, Some(reason)) => format!(", adjudicated: {reason}"),
                (None, None) => String::new(),
            },
        };
        let turns = referee.turns();
        let opener = match self.opening_rule {
            OpeningRule::None => String::new(),
            _ => format!(" ({:?} opened)", turns.side_of(turns.player_in(Role::Opener))),
        };
        let number = fixture.number;
        format!("Game {number}: {black} vs {white}{opener}: {result} in {moves} moves{how}")
    }
}

/// What a warning says, after the engine's name.
pub fn words(concern: &Concern, opening_rule: OpeningRule) -> String {
    match concern {
        Concern::IgnoredKey(key) => {
            format!("has no option for the key '{key}', which is left out")
        }
        Concern::UnlistedOption(name) => {
            format!("does not list the option '{name}', and may ignore it")
        }
        Concern::NoOpeningRule => {
            format!("does not know {}: Lianzhu decides its openings", opening_rule.title())
        }
        Concern::Changed => "has changed since the folder's earlier games".to_owned(),
    }
}
