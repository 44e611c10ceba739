//! `random`: any point that is not a foul.

use lianzhu_rules::{Move, Score};
use rand::seq::IteratorRandom;

use crate::job::Job;
use crate::{Line, Refusal, Report};

pub(crate) fn search(job: &mut Job) -> Result<Report, Refusal> {
    let choice = job.points().choose(&mut job.rng()).map_or(Move::Pass, Move::from);
    Ok(Report::new(0, vec![Line::new(Score::Estimate(0), vec![choice])], &job.budget))
}
