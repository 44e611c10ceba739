//! Setting up a position stone by stone.

use lianzhu_rules::{Board, Game, GameTree, Point, Side};

use super::document::{Brush, Document, Setup};
use super::effects::Notice;
use super::shared::{Page, Shared};

#[derive(Debug)]
pub enum SetupEvent {
    Begin,
    Paint(Point),
    Use(Brush),
    ToMove(Side),
    Clear,
    Finish,
    Cancel,
}

pub(super) fn update(event: SetupEvent, shared: &mut Shared) {
    match (event, &mut shared.document.setup) {
        (SetupEvent::Begin, None) => {
            let game = shared.document.game();
            let (board, to_move) = (game.board().clone(), game.to_move());
            shared.document.setup = Some(Setup { board, to_move, brush: Some(to_move) });
            shared.page = Page::Analyse;
        }
        (SetupEvent::Paint(point), Some(setup)) if setup.board.size().contains(point) => {
            let stone = setup.brush.filter(|_| setup.board.get(point) != setup.brush);
            setup.board.set(point, stone);
        }
        (SetupEvent::Use(brush), Some(setup)) => setup.brush = brush,
        (SetupEvent::ToMove(side), Some(setup)) => setup.to_move = side,
        (SetupEvent::Clear, Some(setup)) => setup.board = Board::new(setup.board.rules()),
        (SetupEvent::Finish, Some(setup)) => {
            let Ok(game) = Game::from_board(setup.board.clone(), setup.to_move) else {
                return shared.outbox.notify(Notice::TwoWinners);
            };
            let document = Document::new(vec![GameTree::from_game(&game)]);
            shared.propose(Document { unsaved: true, ..document });
        }
        (SetupEvent::Cancel, setup) => *setup = None,
        _ => {}
    }
}
