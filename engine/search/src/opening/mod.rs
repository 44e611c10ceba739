//! Plays the words of an opening rule.
//!
//! Each is chosen by minimax over the words that may follow (`worth.rs`). The values at the leaves
//! come from the book, or from short runs of `pvs` (`analyst.rs`), which grow longer while the
//! budget lasts. Where there are many stones to choose among, they race for that budget (`race.rs`).

mod analyst;
mod balance;
pub mod book;
mod candidates;
mod race;
mod worth;

use std::cmp::Reverse;

use lianzhu_rules::{Action, Move, Offer, OpeningRule, Point, Score, Step, Turns, distinct_offers};
use rand::RngExt;

pub use analyst::value_of;
pub(crate) use balance::balance;
pub use candidates::fifth_moves;

use crate::job::{Job, Rng};
use crate::value::Value;
use crate::{Line, Refusal, Report};
use analyst::{Analyst, BOOK_ONLY, efforts};
use race::Race;
use worth::{EVEN, Worth};

/// Where a swap may follow, choices that are worth this much less than the best are played too, so
/// that openings differ from seed to seed.
const VARIETY: Value = 48;
/// The same for RIF's named opening. No declaration can even that out, so few come near the best.
const RIF_VARIETY: Value = 100;
/// How far levels 1 to 9 may misjudge a choice.
const MISJUDGEMENT: [Value; 9] = [1500, 1000, 700, 500, 350, 240, 160, 100, 50];
/// The nodes for a word of a level, or of an algorithm whose own limits mean nothing to `pvs`.
pub(crate) const MODEST_NODES: u64 = 30_000;

/// The next word of an opening in which a decision is due, or may follow.
pub(crate) fn decide(job: &mut Job, turns: &Turns) -> Result<Report, Refusal> {
    let level = job.request.level.map(|level| usize::from(level.max(1)) - 1);
    let misjudgement = level.and_then(|index| MISJUDGEMENT.get(index).copied());
    if misjudgement.is_some() {
        job.budget = job.budget.stage(1.0).with_node_cap(MODEST_NODES);
    }
    let mut opener = Opener { rng: job.rng(), misjudgement, turns, analyst: Analyst::new(job) };
    match turns.step() {
        Step::Stone(_) | Step::Choose => opener.place(),
        _ => opener.choose(),
    }
}

struct Opener<'j, 'a> {
    analyst: Analyst<'j, 'a>,
    turns: &'j Turns,
    rng: Rng,
    /// `None` at full strength.
    misjudgement: Option<Value>,
}

impl Opener<'_, '_> {
    /// Chooses a stone, or one of the offered fifth moves.
    fn place(&mut self) -> Result<Report, Refusal> {
        let turns = self.turns;
        let allowed: Vec<Point> = self.analyst.job.points().collect();
        let natural = self.analyst.first_look(self.turns.game(), &allowed)?;
        let known = self.book_stones(&allowed);
        let stones = match known.is_empty() {
            true => candidates::order(turns.game(), &allowed, &natural, &mut self.rng),
            false => known,
        };
        let is_last = turns.step() == Step::Choose;
        let entrants = stones.into_iter().map(|stone| (stone, self.bias(!is_last))).collect();
        let judge =
            |analyst: &mut Analyst, stone: Point, nodes| analyst.after(turns, stone.into(), nodes);
        Ok(Race::new(entrants).run(&mut self.analyst, judge, &[]))
    }

    /// The book's stones here, unless all of them would hand the other player a clear choice.
    fn book_stones(&mut self, allowed: &[Point]) -> Vec<Point> {
        let mut stones = self.analyst.book.continuations(self.turns.game(), &mut self.rng);
        let mut best = Value::MIN;
        stones.retain(|stone| allowed.contains(stone));
        stones.retain(|&stone| {
            let worth = self.analyst.after(self.turns, stone.into(), BOOK_ONLY);
            worth.inspect(|worth| best = best.max(worth.to_actor)).is_some()
        });
        let is_poor = self.turns.swap_may_follow() && best < -EVEN;
        if is_poor || self.turns.step() == Step::Choose { Vec::new() } else { stones }
    }

    /// Chooses a word that is no stone.
    fn choose(&mut self) -> Result<Report, Refusal> {
        let allowed: Vec<Point> = self.analyst.job.points().collect();
        let natural = self.analyst.first_look(self.turns.game(), &allowed)?;
        let offers = matches!(self.turns.step(), Step::Offer(_) | Step::SwapOrOffer(_));
        if offers && !self.analyst.job.request.search_moves.is_empty() {
            self.analyst.only_fifths = Some(distinct_offers(self.turns.game(), allowed));
        }
        let is_last = self.is_last_decision();
        let biases: Vec<Value> = (0..Offer::MAX).map(|_| self.bias(!is_last)).collect();
        let mut last: Option<Report> = None;
        for nodes in efforts() {
            last.iter().for_each(|report| (self.analyst.job.progress)(report));
            self.analyst.take_cut_short();
            let options = self.options(nodes, &biases).into_iter().zip(&biases);
            let ((action, worth), _) = (options
                .max_by_key(|((_, worth), bias)| worth.to_actor + *bias))
            .expect("every decision has an option");
            let score = Score::Estimate(worth.to_side(self.turns.game().to_move()));
            let report = self.analyst.report(vec![Line::new(score, vec![natural[0].0])]);
            last = Some(Report { decision: Some(action), ..report });
            if !self.analyst.take_cut_short() || self.analyst.job.budget.poll() {
                break;
            }
        }
        Ok(last.expect("there is a first effort"))
    }

    /// The decisions that are open, each with its worth.
    fn options(&mut self, nodes: u64, biases: &[Value]) -> Vec<(Action, Worth)> {
        let turns = self.turns;
        let mut options = Vec::new();
        match turns.step() {
            Step::Declare(most) => {
                // The greatest comes first, since its search serves the others too.
                for action in (1..=most).rev().map(Action::Declare) {
                    let worth = self.analyst.after(turns, action, nodes);
                    options.push((action, worth.unwrap_or_default()));
                }
            }
            Step::Offer(_) => {}
            _ => {
                let kept = self.analyst.after(turns, Action::Keep, nodes).unwrap_or_default();
                options.push((Action::Keep, kept));
                options.push((Action::Swap, kept.swapped()));
                if turns.step() == Step::SwapOrMore {
                    options.push((Action::More, kept.with_more_stones()));
                }
            }
        }
        if let Step::Offer(count) | Step::SwapOrOffer(count) = turns.step() {
            options.push(self.offer(count.into(), nodes, biases));
        }
        options
    }

    /// The best fifth moves, in reading order so as not to tell White which is the worst. A level
    /// may take lesser ones for better.
    fn offer(&mut self, count: usize, nodes: u64, biases: &[Value]) -> (Action, Worth) {
        let considered =
            if self.misjudgement.is_some() { Offer::MAX.min(count + 3) } else { count };
        let fifths = self.analyst.fifths(self.turns.game(), considered, nodes).unwrap_or_default();
        let mut fifths: Vec<_> = fifths.into_iter().zip(biases).collect();
        if self.misjudgement.is_some() {
            fifths.sort_by_key(|&((_, value), bias)| Reverse(value + bias));
        }
        let mut points: Vec<Point> = fifths[..count].iter().map(|((point, _), _)| *point).collect();
        points.sort_by_key(|&point| self.turns.game().rules().size().index(point));
        let offer = Offer::new(&points).expect("no rule asks for more than an offer holds");
        let ((_, worst), _) = fifths[count - 1];
        (Action::Offer(offer), Worth::of_mover(self.turns.game(), worst))
    }

    /// Whether this decision settles the colours, and so must follow the score.
    fn is_last_decision(&self) -> bool {
        let mut kept = self.turns.clone();
        kept.act(Action::Keep).is_ok() && !kept.swap_may_follow()
    }

    /// What chance adds to the worth of one choice.
    fn bias(&mut self, may_vary: bool) -> Value {
        let is_rif = self.turns.opening_rule() == OpeningRule::Rif;
        let variety = match (may_vary, is_rif && self.turns.swap_may_follow()) {
            (false, _) => 0,
            (true, false) => VARIETY,
            (true, true) => RIF_VARIETY,
        };
        self.rng.random_range(0..=self.misjudgement.unwrap_or(variety))
    }
}

/// The stones that a search may choose among: those that both the rule and the caller allow. Where
/// an offer is due they are its candidates, and at another decision they only keep the `pv`.
pub(crate) fn allowed_moves(turns: &Turns, wanted: &[Move]) -> Result<Vec<Move>, Refusal> {
    let game = turns.game();
    let is_stone = matches!(turns.step(), Step::Stone(_) | Step::Choose);
    let check = |&next: &Move| match next {
        Move::Place(_) if !is_stone => game.check(next),
        _ => turns.check(next.into()),
    };
    wanted.iter().try_for_each(check).map_err(Refusal::SearchMove)?;
    let mut allowed = if is_stone { turns.allowed_points() } else { game.legal_points() };
    allowed.retain(|&point| wanted.is_empty() || wanted.contains(&point.into()));
    if let Step::Offer(due) | Step::SwapOrOffer(due) = turns.step() {
        let distinct = distinct_offers(game, allowed.iter().copied()).len();
        if distinct < due.into() {
            return Err(Refusal::TooFewOffers { due, distinct });
        }
    }
    Ok(allowed.into_iter().map(Move::from).collect())
}
