//! Setting up a position stone by stone.

use lianzhu_rules::{Board, Game, GameTree, Point, Side};

use super::files::Replacement;
use super::{Document, Model, Notice, Page};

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

/// The stone that a click places; `None` rubs out.
pub type Brush = Option<Side>;

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub board: Board,
    pub to_move: Side,
    pub brush: Brush,
}

impl Model {
    /// An unfinished set-up waits on its page, and leaves the others alone.
    pub fn is_setting_up(&self) -> bool {
        self.setup.is_some() && self.page == Page::Analyse
    }

    pub(super) fn on_setup(&mut self, event: SetupEvent) {
        match (event, &mut self.setup) {
            (SetupEvent::Begin, None) => {
                self.show(Page::Analyse);
                let game = self.document.game();
                let (board, to_move) = (game.board().clone(), game.to_move());
                self.setup = Some(Setup { board, to_move, brush: Some(to_move) });
            }
            (SetupEvent::Paint(point), Some(setup)) if setup.board.size().contains(point) => {
                let stone = setup.brush.filter(|_| setup.board.get(point) != setup.brush);
                setup.board.set(point, stone);
            }
            (SetupEvent::Use(brush), Some(setup)) => setup.brush = brush,
            (SetupEvent::ToMove(side), Some(setup)) => setup.to_move = side,
            (SetupEvent::Clear, Some(setup)) => setup.board = Board::new(setup.board.rules()),
            (SetupEvent::Finish, Some(setup)) => {
                match Game::from_board(setup.board.clone(), setup.to_move) {
                    Ok(game) => {
                        let document = Document::new(vec![GameTree::from_game(&game)]);
                        self.replace(Replacement::Document(Document { unsaved: true, ..document }));
                    }
                    Err(_) => self.notify(Notice::TwoWinners),
                }
            }
            (SetupEvent::Cancel, _) => self.setup = None,
            _ => {}
        }
    }
}
