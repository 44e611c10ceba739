//! One try at a puzzle. It holds no process: it says what to ask the engine, and hears the answer.
//!
//! Each position is first put to `query mate`, which knows the longest defence, and to an ordinary
//! search only if that proves nothing.

use lianzhu_protocol::{Go, Info, Query};
use lianzhu_puzzles::{Puzzle, Theme};
use lianzhu_rules::{Game, IllegalMove, Move, Outcome, Point, Side};

use super::hint::Hint;
use super::verdict::Verdict;

/// The search behind a judgement. A count of nodes judges alike on every machine.
const SEARCH_NODES: u64 = 500_000;

/// What the solver is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Play on to the five.
    Win,
    /// Find one move that does not lose.
    Defend,
}

/// How far an attempt has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The solver is to move.
    YourMove,
    /// There is a [question](Attempt::question) for the engine.
    Waiting,
    /// The goal is reached.
    Solved,
    /// The engine finds no way to the goal from the start.
    Unsolvable,
    /// The last move fails.
    Wrong(Refutation),
}

/// Why a move fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refutation {
    /// The play after it, the opponent's move first; empty if it ended the game.
    pub line: Vec<Move>,
    /// Whether it loses the game, and not just the win.
    pub loses: bool,
}

/// What to ask our engine.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// The position.
    pub game: Game,
    /// Asked in place of `go`.
    pub query: Option<Query>,
    /// The search, if there is no query.
    pub go: Go,
}

/// A solver's moves, and the engine's judgement of them.
#[derive(Clone, Debug)]
pub struct Attempt {
    game: Game,
    side: Side,
    goal: Goal,
    stage: Stage,
    /// The moves of `game` that came before the attempt.
    history: usize,
    /// Whether a defence is known to be the only one.
    is_only_defence: bool,
    /// Moves known to be right at the solver's latest turn. Hints lead to the first.
    right: Vec<Point>,
    moves_left: Option<u32>,
    /// Whether `query mate` has proven nothing of this position.
    needs_search: bool,
    hint_step: u32,
    hints: u32,
    mistakes: u32,
}

impl Attempt {
    /// Starts on a puzzle.
    pub fn new(puzzle: &Puzzle) -> Attempt {
        let goal = if puzzle.theme == Theme::Defence { Goal::Defend } else { Goal::Win };
        Attempt {
            stage: Stage::YourMove,
            is_only_defence: goal == Goal::Defend,
            right: puzzle.solutions.clone(),
            moves_left: (goal == Goal::Win).then_some(puzzle.length),
            ..Attempt::open(puzzle.game.clone(), goal)
        }
    }

    /// Starts on a position whose answer the engine must first find.
    pub fn open(game: Game, goal: Goal) -> Attempt {
        Attempt {
            side: game.to_move(),
            goal,
            stage: if game.is_over() { Stage::Unsolvable } else { Stage::Waiting },
            history: game.moves().len(),
            game,
            is_only_defence: false,
            right: Vec::new(),
            moves_left: None,
            needs_search: false,
            hint_step: 0,
            hints: 0,
            mistakes: 0,
        }
    }

    /// The start and the moves since, a wrong one included.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The solver's colour.
    pub fn side(&self) -> Side {
        self.side
    }

    /// What the solver is to do.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// How far it has come.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The moves that are enough to win from the solver's latest turn, where that is known.
    pub fn moves_left(&self) -> Option<u32> {
        self.moves_left
    }

    /// The wrong moves so far.
    pub fn mistakes(&self) -> u32 {
        self.mistakes
    }

    /// The hints taken so far, each step counting as one.
    pub fn hints(&self) -> u32 {
        self.hints
    }

    /// Plays the solver's move. At any other stage than [`Stage::YourMove`] it does nothing.
    pub fn play(&mut self, point: Point) -> Result<(), IllegalMove> {
        if self.stage != Stage::YourMove {
            return Ok(());
        }
        self.game.play(point.into())?;
        self.hint_step = 0;
        match (self.game.outcome(), self.goal) {
            (Some(Outcome::Win(winner)), _) if winner != self.side => self.fail(Vec::new(), true),
            (Some(Outcome::Draw), Goal::Win) => self.fail(Vec::new(), false),
            (Some(_), _) => self.stage = Stage::Solved,
            (None, Goal::Defend) if self.right.contains(&point) => self.stage = Stage::Solved,
            (None, _) => self.wait(),
        }
        Ok(())
    }

    /// Takes a wrong move back.
    pub fn retry(&mut self) {
        if let Stage::Wrong(_) = self.stage {
            self.game.undo();
            self.stage = Stage::YourMove;
        }
    }

    /// The hint that is shown now.
    pub fn hint(&self) -> Option<Hint> {
        Hint::at_step(self.hint_step, &self.game, *self.right.first()?)
    }

    /// Shows one step more.
    pub fn take_hint(&mut self) {
        if self.stage == Stage::YourMove && self.hint_step < Hint::STEPS && !self.right.is_empty() {
            self.hint_step += 1;
            self.hints += 1;
        }
    }

    /// What the attempt is waiting for.
    pub fn question(&self) -> Option<Question> {
        (self.stage == Stage::Waiting).then(|| Question {
            game: self.game.clone(),
            query: (!self.needs_search).then_some(Query::Mate),
            go: Go { nodes: Some(SEARCH_NODES), ..Go::default() },
        })
    }

    /// Hears the response to a question's query.
    pub fn hear_response(&mut self, response: &str) {
        if self.stage == Stage::Waiting && !self.needs_search {
            match Verdict::of_response(&self.game, response) {
                Some(verdict) => self.hear(&verdict),
                None => self.needs_search = true,
            }
        }
    }

    /// Hears the lines at the end of a question's search. The first starts with its `bestmove`.
    pub fn hear_lines(&mut self, lines: &[Info]) {
        if self.stage == Stage::Waiting && self.needs_search {
            match Verdict::of_search(&self.game, lines) {
                Some(verdict) => self.hear(&verdict),
                None => self.stage = Stage::Unsolvable,
            }
        }
    }

    fn hear(&mut self, verdict: &Verdict) {
        if self.game.to_move() == self.side {
            self.take_turn(verdict);
        } else {
            self.judge(verdict);
        }
    }

    /// The verdict is the solver's, who is to move.
    fn take_turn(&mut self, verdict: &Verdict) {
        let is_reachable = match self.goal {
            Goal::Win => verdict.wins() || self.game.moves().len() > self.history,
            Goal::Defend => !verdict.loses(),
        };
        self.stage = if is_reachable { Stage::YourMove } else { Stage::Unsolvable };
        self.right = verdict.line[0].point().into_iter().collect();
        self.moves_left = verdict.mate.filter(|_| verdict.wins()).map(i32::unsigned_abs);
    }

    /// The verdict is the opponent's, after the solver's move.
    fn judge(&mut self, verdict: &Verdict) {
        let played = self.game.moves().last().and_then(|last| last.point());
        let was_right = played.is_some_and(|point| self.right.contains(&point));
        match self.goal {
            _ if verdict.wins() || self.is_only_defence => self.fail(verdict.line.clone(), true),
            Goal::Defend => self.stage = Stage::Solved,
            Goal::Win if verdict.loses() || was_right => self.reply(verdict),
            Goal::Win => self.fail(verdict.line.clone(), false),
        }
    }

    fn reply(&mut self, verdict: &Verdict) {
        self.game.play(verdict.line[0]).expect("a verdict's line is legal");
        self.moves_left = verdict.mate.map(i32::unsigned_abs);
        let next = verdict.line.get(1).and_then(|next| next.point());
        self.right = next.filter(|_| verdict.loses()).into_iter().collect();
        if self.game.outcome() == Some(Outcome::Win(self.side)) {
            self.stage = Stage::Solved;
        } else if self.game.is_over() {
            self.game.undo();
            self.fail(verdict.line.clone(), false);
        } else if self.right.is_empty() {
            self.wait();
        } else {
            self.stage = Stage::YourMove;
        }
    }

    fn wait(&mut self) {
        self.stage = Stage::Waiting;
        self.needs_search = false;
    }

    fn fail(&mut self, line: Vec<Move>, loses: bool) {
        self.mistakes += 1;
        self.stage = Stage::Wrong(Refutation { line, loses });
    }
}
