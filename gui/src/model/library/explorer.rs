//! What the library knows of the position on the Analyse page.

use lianzhu_library::{Known, Page as Found};
use lianzhu_rules::Game;

use super::orders::{Change, Lookup};
use crate::model::effects::Ticket;
use crate::model::shared::{Page, Shared};

/// The games that are listed beside the board.
const GAMES: usize = 10;

#[derive(Debug)]
pub struct Findings {
    /// Its comment is that of the records, without the user's own note.
    pub known: Known,
    pub games: Option<Found>,
}

#[derive(PartialEq)]
struct Question {
    game: Game,
    with_games: bool,
    revision: u64,
}

#[derive(Default)]
pub struct Explorer {
    /// Always of the position that is shown.
    pub findings: Option<Result<Findings, String>>,
    asked: Option<(Ticket, Question)>,
    /// The note as it has been typed here, which the library may not have yet.
    typed: Option<String>,
}

impl Explorer {
    pub fn known(&self) -> Option<&Known> {
        Some(&self.findings.as_ref()?.as_ref().ok()?.known)
    }

    pub(super) fn settle(&mut self, with_games: bool, revision: u64, shared: &mut Shared) {
        if shared.page != Page::Analyse {
            return;
        }
        let question = Question { game: shared.document.game(), with_games, revision };
        match &self.asked {
            Some((_, asked)) if *asked == question => return,
            Some((_, asked)) if asked.game == question.game => {}
            _ => *self = Explorer::default(),
        }
        let ticket = shared.outbox.ticket();
        let games = if with_games { GAMES } else { 0 };
        shared.outbox.look_up(Lookup::Position(ticket, question.game.clone(), games));
        self.asked = Some((ticket, question));
    }

    pub(super) fn learn(
        &mut self,
        ticket: Ticket,
        found: Result<Box<(Known, Option<Found>)>, String>,
    ) {
        if self.asked.as_ref().is_none_or(|(asked, _)| *asked != ticket) {
            return;
        }
        self.findings = Some(found.map(|found| {
            let (mut known, games) = *found;
            known.comment =
                known.comment.replacen(known.own.comment.trim(), "", 1).trim().to_owned();
            self.typed.as_ref().inspect(|typed| known.own.comment.clone_from(typed));
            Findings { known, games }
        }));
    }

    pub(super) fn write_note(&mut self, text: String, shared: &mut Shared) {
        let Some(Ok(Findings { known, .. })) = &mut self.findings else { return };
        known.own.comment.clone_from(&text);
        self.typed = Some(text);
        shared.outbox.change(Change::Annotate(shared.document.game(), known.own.clone()));
    }
}
