//! The bar for what the Analyse page is busy with: a question, labels and marks, or a search.

use lianzhu_rules::Move;

use super::words;
use crate::i18n::tr;
use crate::model::{Ask, Inquiry, Mode, Tool};

#[derive(Clone, Debug, PartialEq)]
pub enum ModeView {
    Inquiry(String),
    Markup(Tool),
    /// How the search went.
    Find(String),
}

pub fn mode(mode: &Mode) -> ModeView {
    match mode {
        Mode::Inquiry(inquiry) => ModeView::Inquiry(answer(inquiry)),
        Mode::Markup(tool) => ModeView::Markup(tool.clone()),
        Mode::Find(None) => ModeView::Find(String::new()),
        Mode::Find(Some((_, 0))) => ModeView::Find(tr!("not-found")),
        Mode::Find(Some((number, count))) => ModeView::Find(format!("{number}/{count}")),
    }
}

fn answer(inquiry: &Inquiry) -> String {
    let Inquiry { game, points, .. } = inquiry;
    let [mover, other] = [game.to_move(), !game.to_move()].map(|it| words::side(game.rules(), it));
    match (inquiry.ask, inquiry.response.as_deref(), inquiry.lines.first()) {
        (Ask::Without, ..) => tr!("mark-excluded"),
        (Ask::Among, ..) => tr!("mark-chosen"),
        (Ask::Defences, Some("any"), _) => tr!("no-threat-of-fours", side = other),
        (Ask::Defences, Some(_), _) if points.is_empty() => tr!("no-defence", side = other),
        (Ask::Defences, Some(_), _) => {
            let moves: Vec<_> = points.iter().copied().map(Move::Place).collect();
            tr!("defences-are", side = other, points = words::line(&moves))
        }
        (Ask::Fours, Some(_), None) => tr!("no-fours", side = mover),
        (Ask::Fours, _, Some(line)) => tr!("fours-are", side = mover, line = words::line(&line.pv)),
        (Ask::Threat, _, Some(line)) => {
            tr!(
                "threat-is",
                side = mover,
                point = words::turn(line.pv[0]),
                worth = words::worth(line)
            )
        }
        (Ask::Balance(_), _, Some(line)) if inquiry.is_answered => {
            tr!("most-even", line = words::line(&line.pv))
        }
        _ => tr!("searching"),
    }
}
