//! The check that every report of every algorithm passes before anyone sees it.
//!
//! A line's win or loss must play out on the plain rules. And the first line speaks for the whole
//! position, so its loss or draw stands only if every other allowed move is accounted for: the
//! search has proven it no better, or it plainly loses as soon. An algorithm may thus leave out
//! any first moves that it likes, and can never turn that into a proof. A claim that fails becomes
//! an estimate.

use lianzhu_rules::{Game, Move, Outcome, Point, Score, Threat};

use crate::tactics::{safe_moves, sensible_moves};
use crate::value::ALL_BUT_WON;
use crate::{Line, Report};

/// Leaves only the claims that hold. `allowed` are the first moves that the user has not excluded.
pub(crate) fn check(game: &Game, allowed: &[Move], report: &mut Report) {
    for line in &mut report.lines {
        if line.moves[0] == Move::Pass && passing_draws(game) {
            line.score = Score::Draw;
            line.moves = vec![Move::Pass; if just_passed(game) { 1 } else { 2 }];
        } else if !plays_out(game, line) {
            line.score = as_estimate(line.score);
        }
    }
    let best = &report.lines[0];
    if matches!(best.score, Score::Loss(_) | Score::Draw) {
        let mut others = allowed.to_vec();
        others.retain(|&next| next != best.moves[0]);
        let settled = report.ceilings.iter().filter(|&&(_, score)| is_no_better(score, best.score));
        settled.for_each(|(settled, _)| others.retain(|next| next != settled));
        if !all_plainly_lose(game, &others, best.score) {
            report.lines[0].score = as_estimate(best.score);
        }
    }
}

fn as_estimate(score: Score) -> Score {
    match score {
        Score::Win(_) => Score::Estimate(ALL_BUT_WON),
        Score::Loss(_) => Score::Estimate(-ALL_BUT_WON),
        Score::Draw => Score::Estimate(0),
        estimate => estimate,
    }
}

/// Whether a move that is worth `ceiling` at best leaves a claimed loss or draw true.
fn is_no_better(ceiling: Score, claim: Score) -> bool {
    match (ceiling, claim) {
        (Score::Loss(plies), Score::Loss(claimed)) => plies <= claimed,
        (Score::Loss(_) | Score::Draw, Score::Draw) => true,
        _ => false,
    }
}

/// Whether a won or lost line ends as it says, and in time. The winner may not pass on the way,
/// since the loser would pass too, and draw.
fn plays_out(game: &Game, line: &Line) -> bool {
    let (winner, plies) = match line.score {
        Score::Win(plies) => (game.to_move(), plies),
        Score::Loss(plies) => (!game.to_move(), plies),
        Score::Draw | Score::Estimate(_) => return true,
    };
    let mut game = game.clone();
    let is_sound =
        |&next: &Move| (next != Move::Pass || game.to_move() != winner) && game.play(next).is_ok();
    line.moves.len() <= plies as usize
        && line.moves.iter().all(is_sound)
        && game.outcome() == Some(Outcome::Win(winner))
}

fn just_passed(game: &Game) -> bool {
    game.moves().last() == Some(&Move::Pass)
}

/// Whether a pass is the second, or leaves the other side nothing but the second.
fn passing_draws(game: &Game) -> bool {
    just_passed(game)
        || after(game, Move::Pass)
            .is_some_and(|game| safe_moves(&game, &sensible_moves(&game)) == [Move::Pass])
}

/// Whether each of the moves loses to a five, or to a four that cannot be stopped, as soon as `claim` says.
fn all_plainly_lose(game: &Game, moves: &[Move], claim: Score) -> bool {
    let safe = safe_moves(game, moves);
    if safe.is_empty() || !is_no_better(Score::Loss(4), claim) {
        return safe.is_empty();
    }
    let is_strong = |&point: &Point| {
        let threat = game.board().threat(point, !game.to_move());
        matches!(threat, Some(Threat::OpenFour | Threat::DoubleFour))
    };
    let fours: Vec<Point> = game.board().empty_points().filter(is_strong).collect();
    let is_lost = |game: Game| safe_moves(&game, &sensible_moves(&game)).is_empty();
    let loses_to_a_four =
        |game: Game| fours.iter().any(|&four| after(&game, four.into()).is_some_and(is_lost));
    safe.into_iter().all(|next| after(game, next).is_some_and(loses_to_a_four))
}

/// The game after a move, if that is legal and does not end it.
fn after(game: &Game, next: Move) -> Option<Game> {
    let mut game = game.clone();
    game.play(next).ok()?;
    (!game.is_over()).then_some(game)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::{Budget, Counts};
    use crate::{Limits, Signals};

    /// What is left of a claim by an algorithm that searched nothing else.
    fn checked(rules: &str, position: &str, score: Score, line: &str) -> Score {
        let game = Game::from_text(rules.parse().unwrap(), position).unwrap();
        let line = Line::new(score, line.split(' ').map(|next| next.parse().unwrap()).collect());
        let signals = Signals::default();
        let budget = Budget::new(&Limits::default(), Counts::Neither, 0, &signals);
        let mut report = Report::new(1, vec![line], &budget);
        check(&game, &sensible_moves(&game), &mut report);
        report.lines[0].score
    }

    #[test]
    fn a_loss_stands_only_if_the_moves_left_out_lose_as_soon() {
        let lost = Score::Estimate(-ALL_BUT_WON);
        let four = "h8 f8 i8 a1 j8 a3 k8";
        assert_eq!(checked("gomoku", four, Score::Loss(2), "g8 l8"), Score::Loss(2));
        assert_eq!(checked("caro", four, Score::Loss(2), "g8 l8"), lost);

        let line = "g8 k12 l12 g12";
        assert_eq!(checked("gomoku", "h8 a1 i8 a3 j8", Score::Loss(4), "a5 k8 l8 g8"), lost);
        let two_threes = "h8 a1 i8 o1 j8 a15 h12 o15 i12 h1 j12";
        assert_eq!(checked("gomoku", two_threes, Score::Loss(4), line), Score::Loss(4));
    }

    #[test]
    fn a_win_stands_only_if_it_plays_out_in_time_and_without_a_pass() {
        let won = Score::Estimate(ALL_BUT_WON);
        let three = "h8 a1 i8 o1 j8 a15";
        assert_eq!(checked("renju", three, Score::Win(3), "k8 l8 g8"), Score::Win(3));
        assert_eq!(checked("renju", three, Score::Win(3), "k8 l8 f8"), won);
        assert_eq!(checked("renju", three, Score::Win(1), "k8 l8 g8"), won);
        assert_eq!(checked("renju", three, Score::Win(5), "pass o15 k8 l8 g8"), won);
    }
}
