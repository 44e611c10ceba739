//! The puzzles in a player's own game: the wins let go, and the only defences not found.

use lianzhu_client::{Client, Failure, FailureKind, Launch, Spec};
use lianzhu_protocol::Query;
use lianzhu_puzzles::{Puzzle, Theme};
use lianzhu_rules::{Game, Move, Player, Side, Turns};

use super::{Attempt, Stage};
use crate::analysis::AnalysisError;

/// A puzzle that the player met, and failed.
#[derive(Clone, Debug, PartialEq)]
pub struct Missed {
    /// The game's moves before it.
    pub index: usize,
    /// The puzzle.
    pub puzzle: Puzzle,
}

/// The puzzles that one side failed, found by our engine. A win that it kept in some slower way is
/// not among them, and one that it overlooked move after move is there once.
pub fn missed(
    game: &Game,
    side: Side,
    engine: &Spec,
    launch: &Launch,
) -> Result<Vec<Missed>, AnalysisError> {
    let mut client = Client::launch(engine, launch)?;
    let mut found: Vec<Missed> = Vec::new();
    let mut position = game.start();
    for (index, &played) in game.moves().iter().enumerate() {
        if position.to_move() == side
            && let Some(puzzle) = puzzle_in(&position, &mut client)?
            && found.last().is_none_or(|last| last.puzzle.solutions != puzzle.solutions)
            && fails(&puzzle, played, &mut client, launch)?
        {
            found.push(Missed { index, puzzle });
        }
        position.play(played).map_err(AnalysisError::Illegal)?;
    }
    Ok(found)
}

/// Puts an attempt's questions to our engine, until it waits no longer.
pub fn consult(
    attempt: &mut Attempt,
    client: &mut Client,
    launch: &Launch,
) -> Result<(), AnalysisError> {
    while let Some(question) = attempt.question() {
        if let Some(query) = question.query {
            attempt.hear_response(&respond(&question.game, query, client)?);
        } else {
            let turns = Turns::new(question.game, Player::First);
            let answer = client.ask_turn(&turns, &question.go, launch.patience, launch.patience)?;
            attempt.hear_lines(&answer.lines);
        }
    }
    Ok(())
}

fn puzzle_in(game: &Game, client: &mut Client) -> Result<Option<Puzzle>, AnalysisError> {
    Ok(Puzzle::from_answer(game, &respond(game, Query::Puzzle, client)?).ok())
}

fn fails(
    puzzle: &Puzzle,
    played: Move,
    client: &mut Client,
    launch: &Launch,
) -> Result<bool, AnalysisError> {
    let Some(point) = played.point() else { return Ok(true) };
    if puzzle.solutions.contains(&point) {
        return Ok(false);
    }
    if puzzle.theme == Theme::Defence {
        return Ok(true);
    }
    let mut attempt = Attempt::new(puzzle);
    attempt.play(point).map_err(AnalysisError::Illegal)?;
    consult(&mut attempt, client, launch)?;
    Ok(matches!(attempt.stage(), Stage::Wrong(_)))
}

fn respond(game: &Game, query: Query, client: &mut Client) -> Result<String, AnalysisError> {
    let response = client.query(&Turns::new(game.clone(), Player::First), query)?;
    let refused = || FailureKind::Refused(format!("it does not answer 'query {query}'"));
    response.ok_or_else(|| Failure::from(refused()).into())
}
