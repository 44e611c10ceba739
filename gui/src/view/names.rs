//! What the players are called.

use lianzhu_protocol::Key;
use lianzhu_rules::{Player, printable};

use super::{reasons, record};
use crate::i18n::{in_every_language, tr};
use crate::model::{Bot, EngineId, Participant, Shared, Words};

pub const WORDS: Words =
    Words { player, user_names, contestants, title: record::name, mistake: reasons::comment };

fn user_names() -> Vec<String> {
    in_every_language("you")
}

pub fn player(shared: &Shared, player: Player) -> String {
    match (&shared.settings.game.players[player], player) {
        (Participant::Engine(engine), _) => bot(shared, engine),
        _ if shared.settings.game.people() == 1 => tr!("you"),
        (_, Player::First) => tr!("player-number", number = 1),
        (_, Player::Second) => tr!("player-number", number = 2),
    }
}

/// A player as the subject of a sentence.
pub fn short(shared: &Shared, who: Player) -> String {
    let bot = shared.settings.game.players[who].bot();
    bot.map_or_else(|| player(shared, who), |bot| opponent(shared, bot.engine))
}

pub fn contestants(shared: &Shared) -> [String; 2] {
    told_apart(shared.settings.contest.bots.each_ref().map(|it| bot(shared, it)))
}

pub fn told_apart([first, second]: [String; 2]) -> [String; 2] {
    if first == second { [first + " (1)", second + " (2)"] } else { [first, second] }
}

/// An engine as one who is played against. A language may have a plainer word for our own.
pub fn opponent(shared: &Shared, engine: EngineId) -> String {
    let name = shared.engine_name(engine);
    if engine == EngineId::OWN && name == "Lianzhu" { tr!("own-opponent") } else { name }
}

/// The engine's name with its level or algorithm, if it has those.
pub fn bot(shared: &Shared, bot: &Bot) -> String {
    let name = opponent(shared, bot.engine);
    let identity = shared.engines.identity(bot.engine);
    let takes = |key| identity.map_or(bot.engine == EngineId::OWN, |it| it.takes(key));
    match &bot.algorithm {
        Some(algorithm) if takes(Key::Algo) => format!("{name} · {}", printable(algorithm)),
        None if takes(Key::Level) => tr!("bot-level", engine = name, level = bot.level),
        _ => name,
    }
}
