//! One game of a list: a line, or several that continue one another.

use lianzhu_rules::{Game, Move, Rules, Side};

use super::line::{Line, MOST_TOKENS, POINT, Start, Step, Token};
use crate::reading::{Purpose, play_as};
use crate::{Fault, Format, Oddity, Place, ReadError};

#[derive(Clone, Default)]
pub(super) struct Entry {
    pub place: Place,
    pub start: Start,
    moves: Vec<Written>,
    /// The first and the last move number, each with the number of moves before it.
    numbers: Option<[(usize, usize); 2]>,
    /// The colour that is named for the next move.
    side: Option<Side>,
    /// How many brackets are open.
    depth: usize,
    /// How many of those were open before it began.
    outer_depth: usize,
    /// Whether its last line ends with a separator.
    trails_off: bool,
    /// Whether a result has followed the moves.
    ended: bool,
}

/// A move, and how it is written.
#[derive(Clone, Copy)]
struct Written {
    place: Place,
    step: Step,
    side: Option<Side>,
    depth: usize,
}

impl Entry {
    /// The entry that begins after this one.
    pub fn next(&self, place: Place) -> Entry {
        Entry { place, depth: self.depth, outer_depth: self.depth, ..Entry::default() }
    }

    /// Whether it gives no game.
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty() && self.start.fen.is_none() && !self.start.startpos
    }

    /// Whether its moves are numbered, so that it may go on in the next line.
    pub fn is_numbered(&self) -> bool {
        !self.ended && self.numbers.is_some_and(|[first, last]| first != last)
    }

    pub fn format(&self) -> Format {
        match self.moves.first().map(|first| first.step) {
            Some(Step::Offset(..)) => Format::Offsets,
            None if self.start.fen.is_some() => Format::Fen,
            _ => Format::Moves,
        }
    }

    /// Its move, if it is one move and no more.
    pub fn only_move(&self) -> Option<Move> {
        match self.moves[..] {
            [Written { step: Step::Move(only), .. }] if self.start.fen.is_none() => Some(only),
            _ => None,
        }
    }

    pub fn join(mut self, later: Entry) -> Entry {
        self.moves.extend(later.moves);
        self
    }

    /// Whether the line's move numbers, colours or brackets carry on from here.
    pub fn is_continued_by(&self, line: &Line, purpose: Purpose) -> bool {
        let (unnumbered, number) = line.first_number();
        if unnumbered == 0 && number.is_none() && line.first_side().is_none() {
            return line.start == Start::default();
        }
        if !self.is_open_to(line) {
            return false;
        }
        if self.depth > self.outer_depth
            && self.moves.last().is_some_and(|last| last.depth == self.depth)
        {
            return true;
        }
        let Some([_, (_, numbered)]) = self.numbers else {
            let due = self.moves.last().and_then(|last| last.side).map(|last| !last);
            let follows = due.is_some() && line.first_side() == due;
            return self.side.is_some() || (follows && purpose == Purpose::Games);
        };
        let played = self.moves.len() + unnumbered;
        let since_number = played - numbered;
        match number {
            _ if numbered == self.moves.len() => true,
            Some(_) if unnumbered == 0 && purpose == Purpose::Openings => false,
            // Numbers count stones, or pairs of them.
            Some(number) => {
                let counts_pairs = played.is_multiple_of(2) || since_number <= 2;
                number == played + 1 || (number == played / 2 + 1 && counts_pairs)
            }
            None => since_number <= 2,
        }
    }

    /// Why a line that does not continue this game looks as if it was meant to, if it does.
    pub fn doubt_about(&self, line: &Line, purpose: Purpose) -> Option<Oddity> {
        if !self.is_open_to(line) || line.first_number() == (0, Some(1)) {
            return None;
        }
        if self.numbers.is_some_and(|[first, last]| first != last) {
            return Some(Oddity::BrokenNumbering);
        }
        // Some programs end every line with a separator.
        let is_wrapped = self.trails_off && !line.trails_off && self.moves.len() > 1;
        (is_wrapped && self.format() == Format::Moves && purpose == Purpose::Games)
            .then_some(Oddity::WrappedLine)
    }

    fn is_open_to(&self, line: &Line) -> bool {
        // Numbered openings look much like one game, but begin on the same point again and again.
        let restarts =
            self.moves.first().is_some_and(|first| Some(first.step) == line.first_step());
        !self.ended && !restarts && line.start == Start::default()
    }

    pub fn add(&mut self, place: Place, line: Line) -> Result<(), Fault> {
        if line.start != Start::default() {
            self.start = line.start;
        }
        self.trails_off = line.trails_off;
        for token in line.tokens {
            match token {
                Token::Step(step) if self.ended || self.moves.len() > MOST_TOKENS => {
                    return Err(Fault::unexpected("the end of the game", &step.to_string()));
                }
                Token::Step(step) => {
                    self.moves.push(Written {
                        place,
                        step,
                        side: self.side.take(),
                        depth: self.depth,
                    });
                }
                Token::Number { value, dotted } => self.add_number(value, dotted)?,
                Token::Side(side) if self.side.is_some() => {
                    return Err(Fault::unexpected(POINT, &format!("{side:?}")));
                }
                Token::Side(side) => self.side = Some(side),
                Token::Open => self.depth += 1,
                Token::Close => self.depth = self.depth.saturating_sub(1),
                Token::Result => {
                    self.ended = !self.moves.is_empty();
                    self.side = None;
                }
            }
        }
        Ok(())
    }

    /// A number out of sequence is more likely a point that lost its letter.
    fn add_number(&mut self, number: usize, dotted: bool) -> Result<(), Fault> {
        let played = self.moves.len();
        let this = (number, played);
        let in_sequence = match self.numbers {
            None => played == 0 || dotted,
            Some([(first, before), _]) => {
                let counts =
                    [played - before, (played - before) / 2, (played - before).div_ceil(2)];
                let carries_on =
                    counts.iter().any(|&count| first.checked_add(count) == Some(number));
                played > 0 && (carries_on || number == played + 1 || number == played / 2 + 1)
            }
        };
        if !in_sequence {
            return Err(Fault::unexpected(POINT, &number.to_string()));
        }
        self.numbers = Some([self.numbers.map_or(this, |[first, _]| first), this]);
        Ok(())
    }

    pub fn replay(&self, rules: Rules) -> Result<Game, ReadError> {
        let mut game = match &self.start.fen {
            Some(fen) => Game::from_fen(rules, fen).map_err(|e| Fault::from(e).at(self.place))?,
            None => Game::new(rules),
        };
        let outermost = self.moves.iter().map(|written| written.depth).min();
        for &Written { place, step, side, depth } in &self.moves {
            if Some(depth) != outermost {
                return Err(Fault::Bracketed(step.to_string()).at(place));
            }
            let side = side.unwrap_or(game.to_move());
            let played = step.on(rules.size()).and_then(|next| play_as(&mut game, side, next));
            played.map_err(|fault| fault.at(place))?;
        }
        Ok(game)
    }
}
