//! What the Play page shows.

use lianzhu_rules::{Game, Move, Outcome, Side, Variant};

use super::{Mark, Scene, Style, reasons, words};
use crate::i18n::tr;
use crate::model::{Forfeit, Model, Note};

#[derive(Clone, Debug, PartialEq)]
pub struct PlayView {
    pub scene: Scene,
    pub seats: [SeatView; 2],
    pub score: String,
    pub draws: Option<String>,
    pub status: String,
    pub controls: Controls,
    pub can_undo: bool,
    pub can_redo: bool,
    /// `None` in a game that has no passes.
    pub can_pass: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeatView {
    pub name: String,
    pub style: Style,
    pub side: Side,
    pub side_name: String,
    pub to_move: bool,
    /// The clock if the game is `timed`; otherwise an engine's times, or a person's side.
    pub detail: String,
    pub timed: bool,
    pub times: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Controls {
    Playing,
    Watching,
    Paused,
    Finished,
}

pub fn play(model: &Model) -> PlayView {
    let game = model.game();
    let mut scene = Scene::of(&game, model.settings.appearance);
    scene.hover = model.awaits_person(&game).then_some(game.to_move());
    if let Some(Note::Hint(Move::Place(point), _)) = model.play.note {
        scene.mark(point, Mark::Hint);
    }
    let [first, second, draws] = model.score();
    PlayView {
        scene,
        seats: [0, 1].map(|player| seat(model, &game, player)),
        score: format!("{first} : {second}"),
        draws: (draws > 0).then(|| tr!("draws", count = draws)),
        status: status(model, &game),
        controls: match model.people() {
            _ if model.outcome(&game).is_some() => Controls::Finished,
            0 if model.play.standing.paused => Controls::Paused,
            0 => Controls::Watching,
            _ => Controls::Playing,
        },
        can_undo: model.undo_target().is_some(),
        can_redo: model.redo_target().is_some(),
        can_pass: (game.rules().variant() == Variant::Renju && model.people() > 0)
            .then(|| game.can_pass() && model.awaits_person(&game)),
    }
}

fn seat(model: &Model, game: &Game, player: usize) -> SeatView {
    let side = model.play.side_of(player);
    let times = || model.play.standing.ledger.times(Model::ply_of(game, side));
    let times = times().next().filter(|_| model.bot_of(side).is_some()).map(|last| {
        tr!("times", last = words::duration(last), total = words::duration(times().sum()))
    });
    let clock = model.time_left(game, side).map(words::clock);
    let side_name = words::side(game.rules(), side);
    SeatView {
        name: model.player_name(player),
        style: Style::of(game.rules()),
        side,
        to_move: model.is_in_play(game) && game.to_move() == side,
        timed: clock.is_some(),
        detail: clock
            .or(times.clone())
            .unwrap_or_else(|| tr!("plays-side", side = side_name.as_str())),
        side_name,
        times,
    }
}

fn status(model: &Model, game: &Game) -> String {
    if let Some(outcome) = model.outcome(game) {
        return verdict(model, game, outcome);
    }
    let side = words::side(game.rules(), game.to_move());
    let turn = match (&model.play.note, model.bot_of(game.to_move())) {
        _ if model.play.opening_awaited.is_some() => return tr!("choosing-opening"),
        (Some(Note::Foul(point, foul)), _) => return words::foul(*point, *foul),
        (Some(Note::Hint(best, reason)), _) => return reasons::hint(game, *best, *reason),
        (Some(Note::HintAwaited), _) if model.engines.is_searching() => return tr!("hint-awaited"),
        (_, Some(_)) if model.engines.trouble.is_some() => tr!("side-to-move", side = side),
        (_, Some(_)) if model.people() == 0 && model.play.standing.paused => tr!("paused"),
        (_, Some(bot)) => tr!("thinking", name = model.engine_name(bot.engine)),
        (_, None) if model.people() == 1 => tr!("your-move"),
        (_, None) => tr!("side-to-move", side = side),
    };
    if game.moves().last() == Some(&Move::Pass) { tr!("after-pass", turn = turn) } else { turn }
}

fn verdict(model: &Model, game: &Game, outcome: Outcome) -> String {
    let result = match outcome {
        Outcome::Win(side) if model.people() == 1 && model.play.was_played_here() => {
            match model.bot_of(side) {
                Some(bot) => tr!("name-wins", name = model.engine_name(bot.engine)),
                None => tr!("you-win"),
            }
        }
        _ => words::outcome(game.rules(), outcome),
    };
    let cause = match model.play.standing.forfeit {
        Some(Forfeit::Resigned(_)) => Some(tr!("by-resignation")),
        Some(Forfeit::OutOfTime(_)) => Some(tr!("by-time")),
        None => game.ending().and_then(words::unusual_ending),
    };
    cause.map_or(result.clone(), |cause| tr!("with-cause", result = result, cause = cause))
}
