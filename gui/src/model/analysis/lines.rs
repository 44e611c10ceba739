//! An engine's lines, made fit to be shown.

use lianzhu_arena::analysis::forced_reply;
use lianzhu_protocol::Info;
use lianzhu_rules::{Game, Move, Score, Turns};

/// The position after all the replies that are forced. An engine plays those without looking
/// further, so it is asked about this one instead.
pub fn after_forced_replies(mut game: Game) -> Game {
    while let Some(reply) = forced_reply(&game) {
        let mut after = game.clone();
        if after.play(reply).is_err() || after.is_over() {
            break;
        }
        game = after;
    }
    game
}

/// The moves that an opening rule leaves, if it narrows the choice.
pub fn confined_moves(turns: &Turns) -> Vec<Move> {
    let allowed = if turns.in_opening() { turns.allowed_points() } else { Vec::new() };
    let is_narrow = allowed.len() < turns.game().legal_points().len();
    allowed.into_iter().filter(|_| is_narrow).map(Move::Place).collect()
}

/// A line as the other side sees it, one move earlier.
fn preceded(line: Info, played: &Move) -> Info {
    Info {
        depth: line.depth.map(|depth| depth.saturating_add(1)),
        score: line.score.map(|score| match score {
            Score::Estimate(estimate) => Score::Estimate(estimate.saturating_neg()),
            Score::Win(plies) => Score::Loss(plies.saturating_add(1)),
            Score::Loss(plies) => Score::Win(plies.saturating_add(1)),
            Score::Draw => Score::Draw,
        }),
        winrate: line.winrate.map(|rate| 1000_u32.saturating_sub(rate)),
        proven: line.proven.map(|verdict| -verdict),
        pv: [*played].into_iter().chain(line.pv).collect(),
        ..line
    }
}

/// As many of the moves as can be played.
pub fn legal_part(game: &Game, moves: &[Move]) -> Vec<Move> {
    let mut game = game.clone();
    moves.iter().copied().take_while(|&next| game.play(next).is_ok()).collect()
}

/// The lines found for `game`, as seen before the `forced` moves that led to it. Each has a move of
/// its own, and all its moves are legal.
pub fn sound_lines(lines: Vec<Info>, game: &Game, forced: &[Move]) -> Vec<Info> {
    let mut sound: Vec<Info> = Vec::new();
    for line in lines {
        let pv = legal_part(game, &line.pv);
        let line = forced.iter().rfold(Info { pv, ..line }, preceded);
        let is_new = sound.iter().all(|better| better.pv.first() != line.pv.first());
        if line.pv.len() > forced.len() && is_new {
            sound.push(line);
        }
    }
    sound
}
