//! Games that count for the rating, and the opponent that follows it.

use lianzhu_rules::{NamedOpening, Player};
use rand::RngExt;

use super::logbook::{GameResult, Logbook, RatedGame, append};
use crate::model::engines::is_lianzhu;
use crate::model::play::Play;
use crate::model::settings::{Bot, EngineId, GameSetup, Participant};
use crate::model::shared::Shared;

/// With less time for a move, the levels fall short of their ratings.
const LEAST_TIME_MS: u32 = 100;

/// The person and the level, if a person plays one of our engine's levels at its usual strength.
fn contest(setup: &GameSetup) -> Option<(Player, &Bot)> {
    let person = Player::BOTH.into_iter().find(|&it| setup.players[it] == Participant::Person)?;
    let bot = setup.players[!person].bot()?;
    let is_level = bot.engine == EngineId::OWN && bot.algorithm.is_none() && bot.level > 0;
    let is_hurried = (1..LEAST_TIME_MS).contains(&bot.move_time_ms);
    (is_level && !is_hurried && bot.depth == 0 && bot.nodes == 0).then_some((person, bot))
}

/// Sets the level of an adaptive opponent for a new game.
pub fn adapt(setup: &mut GameSetup, logbook: &Logbook, shared: &mut Shared) {
    for player in &mut setup.players.0 {
        if let Participant::Engine(bot @ Bot { adapts: true, .. }) = player {
            bot.level = logbook.game_rating(setup.rules).even_level(shared.random.random());
        }
    }
}

/// Writes the game down if it has just ended and counts, and says whether it did. Taking moves back
/// afterwards changes nothing.
pub(super) fn record(logbook: &mut Logbook, play: &mut Play, shared: &Shared) -> bool {
    if !play.sheet.is_unaided {
        return false;
    }
    let referee = play.referee(shared);
    if referee.outcome().is_none() {
        return false;
    }
    play.sheet.is_unaided = false;
    let Some((person, bot)) = contest(&shared.settings.game) else { return false };
    let Some(key) = shared.document.filed.map(|filed| filed.entry.key) else { return false };
    let is_ours = is_lianzhu(&shared.engine_name(EngineId::OWN));
    let has_moved = referee.turns().history().iter().any(|&(player, _)| player == person);
    if !is_ours || !has_moved || logbook.games.values().any(|game| game.key == key) {
        return false;
    }
    let result = match referee.winner() {
        Some(winner) if winner == person => GameResult::Won,
        Some(_) => GameResult::Lost,
        None => GameResult::Drawn,
    };
    let opening = NamedOpening::of(referee.game()).map(|opening| opening.code().to_owned());
    let game = RatedGame { key, rules: referee.game().rules(), level: bot.level, result, opening };
    append(&mut logbook.games, shared.time, game);
    true
}
