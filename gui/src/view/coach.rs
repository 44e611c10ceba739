//! What the Play page adds for one who is learning: the coach's marks and warnings, and the rating.

use lianzhu_arena::referee::Referee;

use super::{Mark, Scene, Tone, learn, reasons, words};
use crate::i18n::tr;
use crate::model::{Check, CheckStage, Model, Participant, is_full_game, threats};

pub(super) fn warning(model: &Model) -> Option<String> {
    let Check { point, stage: CheckStage::Warned(cause) } = model.play.pending.check.as_ref()?
    else {
        return None;
    };
    let cause = reasons::cause(*cause, model.shared.document.rules());
    Some(tr!("coach-warning", point = point.to_string(), cause = cause))
}

/// Marks the board, and returns what the coach has to say, if it is on.
pub(super) fn advice(model: &Model, referee: &Referee, scene: &mut Scene) -> Option<String> {
    let Model { play, shared, .. } = model;
    let mover = play.mover(referee, shared)?;
    if !shared.settings.coach || shared.settings.game.people() == 0 || referee.turns().in_opening()
    {
        return None;
    }
    let game = referee.game();
    let danger = (*mover == Participant::Person).then(|| threats(game)).flatten();
    if let Some(check) = &play.pending.check {
        scene.board.set(check.point, Some(game.to_move()));
        scene.last = Some(check.point);
        scene.badge = warning(model).map(|_| (check.point, false));
    }
    for &point in danger.iter().flat_map(|(_, points)| points) {
        scene.mark(point, Mark::Disc { tone: Tone::Bad, text: "!".to_owned() });
    }
    let side = words::side(game.rules(), !game.to_move());
    Some(match danger {
        _ if warning(model).is_some() => tr!("coach-insist"),
        Some((threat, _)) => {
            tr!("coach-threat", side = side, threat = reasons::threat(threat, game.rules()))
        }
        None => tr!("coach-is-on"),
    })
}

/// The rating, once a game against the adaptive opponent has changed it.
pub(super) fn new_rating(Model { learn, shared, .. }: &Model, referee: &Referee) -> Option<String> {
    let latest = learn.logbook.games.values().next_back()?;
    let is_this_game = shared.document.filed.is_some_and(|filed| filed.entry.key == latest.key);
    let adapts = shared.settings.game.bots().any(|bot| bot.adapts);
    let is_news =
        is_this_game && adapts && is_full_game(latest.rules) && referee.outcome().is_some();
    let rating = || learn::rating(&learn.logbook.game_ratings(latest.rules), true);
    is_news.then(|| tr!("your-rating", rating = rating()))
}
