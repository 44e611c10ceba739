//! Setting up a position on the Analyse page.

use lianzhu_rules::{Board, Game, GameTree, Point, Side};

use super::document::Document;
use super::draft::{Brush, Draft, Position};
use super::effects::Notice;
use super::shared::{Page, Replacement, Shared};

#[derive(Debug)]
pub enum SetupEvent {
    Begin,
    Paint(Point),
    Use(Brush),
    ToMove(Side),
    Clear,
    Undo,
    Redo,
    Finish,
    Cancel,
}

pub(super) fn update(event: SetupEvent, shared: &mut Shared) {
    let rules = shared.document.rules();
    match (event, &mut shared.document.draft) {
        (SetupEvent::Begin, _) => {
            let game = shared.document.game();
            let position = Position { board: game.board().clone(), to_move: game.to_move() };
            shared.document.draft.get_or_insert(Draft::new(position));
            shared.page = Page::Analyse;
        }
        (SetupEvent::Paint(point), Some(draft)) if rules.size().contains(point) => {
            let stone = draft.brush.filter(|_| draft.position.board.get(point) != draft.brush);
            draft.edit().board.set(point, stone);
        }
        (SetupEvent::Use(brush), Some(draft)) => draft.brush = brush,
        (SetupEvent::ToMove(side), Some(draft)) => draft.edit().to_move = side,
        (SetupEvent::Clear, Some(draft)) => draft.edit().board = Board::new(rules),
        (SetupEvent::Undo, Some(draft)) => draft.undo(),
        (SetupEvent::Redo, Some(draft)) => draft.redo(),
        (SetupEvent::Finish, Some(Draft { position, .. })) => {
            let Ok(game) = Game::from_board(position.board.clone(), position.to_move) else {
                return shared.outbox.notify(Notice::TwoWinners);
            };
            let document = Document { unsaved: true, ..Document::of(GameTree::from_game(&game)) };
            shared.proposed = Some(Replacement::Draft(Box::new(document)));
        }
        (SetupEvent::Cancel, draft) => *draft = None,
        _ => {}
    }
}
