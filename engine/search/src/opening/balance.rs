//! The one or two stones that leave any position most even.

use lianzhu_rules::{Game, Move, Point};

use super::analyst::Analyst;
use super::candidates;
use super::race::Race;
use super::worth::Worth;
use crate::job::Job;
use crate::{Refusal, Report};

/// The part of the budget for the first of two stones, which needs only to leave the second a chance.
const FIRST_OF_TWO: f64 = 0.3;

/// Each line of the report starts with the stones: fewer only where the first ends the game.
pub(crate) fn balance(job: &mut Job, stones: u8) -> Result<Report, Refusal> {
    let game = job.game;
    let allowed: Vec<Point> = job.points().collect();
    if allowed.is_empty() {
        return crate::pvs::search(job);
    }
    if stones == 1 {
        return last_stone(job, game, &allowed, &[]);
    }
    // Where nothing else would end the first stage, this does.
    let stage = job.budget.stage(FIRST_OF_TWO).with_node_cap(match job.budget.can_run_out() {
        true => u64::MAX,
        false => super::MODEST_NODES * 10,
    });
    let first = job.in_stage(stage, |job| {
        let judge = |analyst: &mut Analyst, stone, nodes| {
            let next = after(game, stone);
            analyst.most_even(&next, &next.safe_points(), nodes)
        };
        race(job, game, &allowed, judge, &[])
    })?;
    let mut next = game.clone();
    next.play(first.best_move()).expect("the stone was allowed");
    match &next.safe_points()[..] {
        [] => Ok(first),
        replies => last_stone(job, &next, replies, &[first.best_move()]),
    }
}

fn last_stone(
    job: &mut Job,
    game: &Game,
    allowed: &[Point],
    played: &[Move],
) -> Result<Report, Refusal> {
    let judge = |analyst: &mut Analyst, stone, nodes| {
        let next = after(game, stone);
        Some(Worth::of_mover(&next, analyst.value(&next, nodes)?).without_choice())
    };
    race(job, game, allowed, judge, played)
}

fn race(
    job: &mut Job,
    game: &Game,
    allowed: &[Point],
    judge: impl FnMut(&mut Analyst, Point, u64) -> Option<Worth>,
    played: &[Move],
) -> Result<Report, Refusal> {
    let mut rng = job.rng();
    let mut analyst = Analyst::new(job);
    let natural = analyst.first_look(game, allowed)?;
    let stones = candidates::order(game, allowed, &natural, &mut rng);
    // Among equals, the stone tried first stays first.
    let entrants = stones.into_iter().map(|stone| (stone, 0)).collect();
    Ok(Race::new(entrants).run(&mut analyst, judge, played))
}

fn after(game: &Game, stone: Point) -> Game {
    let mut next = game.clone();
    next.play(stone.into()).expect("the stone is allowed");
    next
}
