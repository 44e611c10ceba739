//! From a request for a move to its search, and from the search to the move.

use anyhow::{Result, ensure};
use lianzhu_protocol::gomocup::{Reply, Xy};
use lianzhu_rules::{Move, Player, Point, Turns};
use lianzhu_search::{Refusal, Report};

use super::Gomocup;
use super::goal::Goal;
use crate::output::Output;
use crate::translator::Task;

impl Gomocup {
    /// The search for our move, after the opponent's. A refusal leaves the board as it was.
    pub(super) fn think(&mut self, after: Option<Xy>, goal: Goal) -> Result<Option<Task>> {
        self.complaint.take().map_or(Ok(()), Err)?;
        let mut board = self.board()?.clone();
        after.into_iter().try_for_each(|xy| board.play(xy))?;
        let game = board.game(self.info.variant(self.yixin)?)?;
        ensure!(!game.is_over(), Refusal::GameOver);
        let mut go = goal.go(self.info.go());
        if !self.blocked.is_empty() || !matches!(goal, Goal::Best(_)) {
            // With every point barred this leaves all, since the manager waits for a move.
            let free = |point: &Point| !self.blocked.contains(&board.xy(*point));
            go.searchmoves = game.safe_points().into_iter().filter(free).map(Move::from).collect();
        }
        let request = self.settings.request(go, game.to_move())?;
        self.board = Some(board);
        self.goal = goal;
        self.reporter.ranked = request.lines > 1 && matches!(goal, Goal::Best(_));
        Ok(Some((Turns::new(game, Player::First), request)))
    }

    /// Plays and gives the move that a search has found, or returns the search for a second one.
    pub(super) fn answer(&mut self, report: Report, out: &mut Output) -> Result<Option<Task>> {
        let report = self.goal.choose(report);
        self.board.iter().for_each(|board| self.reporter.conclusion(&report, board, out));
        self.info.spend(report.elapsed);
        let played = self.play(report.best_move().point())?;
        let goal = self.goal;
        match goal {
            Goal::FirstOfTwo(bias) if !self.game()?.is_over() => {
                return self.think(None, Goal::SecondOfTwo(bias.saturating_neg(), played));
            }
            Goal::SecondOfTwo(_, first) => out.line(format_args!("{first} {played}")),
            _ => out.line(Reply::Move(played)),
        }
        Ok(None)
    }

    /// Plays our move. Managers know no pass, so a point stands in for one.
    fn play(&mut self, best: Option<Point>) -> Result<Xy> {
        let game = self.game()?;
        let any = || game.safe_points().into_iter().chain(game.legal_points()).next();
        let point = best.or_else(any).ok_or(Refusal::GameOver)?;
        let board = self.board()?;
        let xy = board.xy(point);
        board.play(xy).map(|()| xy)
    }
}
