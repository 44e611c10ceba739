//! The stones as a Gomocup manager gives them, and the game that they make.

use anyhow::{Context, Result, bail, ensure};
use lianzhu_protocol::gomocup::{Owner, Xy};
use lianzhu_rules::{Game, Move, Point, Rules, Side, Size, Variant};

/// Stones are kept as they were sent, since the rule, and who the manager is, may be learned later.
#[derive(Clone)]
pub struct Board {
    size: Size,
    /// Whether points are sent as row,column, as Yixin-Board sends them.
    rows_first: bool,
    stones: Vec<(Xy, Side)>,
    to_move: Side,
}

impl Board {
    pub fn new(size: Size, rows_first: bool) -> Board {
        Board { size, rows_first, stones: Vec::new(), to_move: Side::Black }
    }

    pub fn cleared(&self) -> Board {
        Board::new(self.size, self.rows_first)
    }

    pub fn is_empty(&self) -> bool {
        self.stones.is_empty()
    }

    /// The stones, in the order that they were sent.
    pub fn points(&self) -> Vec<Xy> {
        self.stones.iter().map(|&(xy, _)| xy).collect()
    }

    /// Reads points as row,column from now on. On a square board that is a mirror image, so no
    /// answer changes, but the lines shown to the user match the manager's labels.
    pub fn mirror_if_square(&mut self) {
        self.rows_first |= self.size.width == self.size.height;
    }

    pub fn rules(&self, variant: Variant) -> Result<Rules> {
        Ok(Rules::new(self.size.width.into(), self.size.height.into(), 5, variant)?)
    }

    /// A point as the manager writes it.
    pub fn xy(&self, point: Point) -> Xy {
        self.turned(Xy::of(point.into(), self.size))
    }

    /// The point that the manager means.
    pub fn point(&self, xy: Xy) -> Result<Point> {
        let point = self.turned(xy).on(self.size).and_then(Move::point);
        point.with_context(|| format!("{xy} is off the {} board", self.size))
    }

    fn turned(&self, Xy(a, b): Xy) -> Xy {
        if self.rows_first { Xy(b, a) } else { Xy(a, b) }
    }

    fn place(&mut self, xy: Xy, side: Side) -> Result<()> {
        self.point(xy)?;
        ensure!(self.stones.iter().all(|stone| stone.0 != xy), "{xy} is already taken");
        self.stones.push((xy, side));
        Ok(())
    }

    /// Adds a stone of the side to move.
    pub fn play(&mut self, xy: Xy) -> Result<()> {
        self.place(xy, self.to_move)?;
        self.to_move = !self.to_move;
        Ok(())
    }

    pub fn take_back(&mut self, xy: Xy) -> Result<()> {
        let at = self.stones.iter().position(|stone| stone.0 == xy);
        self.stones.remove(at.with_context(|| format!("there is no stone on {xy}"))?);
        let black = self.stones.iter().filter(|stone| stone.1 == Side::Black).count();
        self.to_move = if 2 * black > self.stones.len() { Side::White } else { Side::Black };
        Ok(())
    }

    /// This board with the stones of a `BOARD` command, and the engine to move.
    pub fn with_stones(&self, stones: &[(Xy, Owner)], renju: bool) -> Result<Board> {
        let owners: Vec<Owner> = stones.iter().map(|stone| stone.1).collect();
        let own = owners.iter().filter(|&&owner| owner == Owner::Own).count();
        let engine_is_black = match owners[..] {
            // Renju's stones come in order, and a pass upsets the counts, though never before the
            // fourth move.
            [first, second, third, ..] if renju && first != second && first == third => {
                first == Owner::Own
            }
            _ => 2 * own >= owners.len(),
        };
        let to_move = if engine_is_black { Side::Black } else { Side::White };
        let mut board = Board { to_move, ..self.cleared() };
        for &(xy, owner) in stones.iter().filter(|stone| stone.0 != Xy::PASS) {
            match owner {
                Owner::Own => board.place(xy, to_move)?,
                Owner::Opponent => board.place(xy, !to_move)?,
                Owner::Blocked => {
                    bail!("{xy},3 belongs to a continuous game, which is not supported")
                }
            }
        }
        Ok(board)
    }

    pub fn game(&self, variant: Variant) -> Result<Game> {
        let mut board = lianzhu_rules::Board::new(self.rules(variant)?);
        let mut moves = Vec::new();
        for &(xy, side) in &self.stones {
            let point = self.point(xy)?;
            board.set(point, Some(side));
            moves.push(point.into());
        }
        // With its history if the stones make one, since a search may use the last moves. The
        // manager is the referee: if it plays on after what we call a foul, so do we.
        let replayed = Game::from_moves(board.rules(), moves).ok().filter(|game| {
            !game.is_over() && game.to_move() == self.to_move && *game.board() == board
        });
        Ok(replayed.map_or_else(|| Game::from_board(board, self.to_move), Ok)?)
    }
}
