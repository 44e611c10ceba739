//! Joint ratings, against results simulated from known strengths.

use lianzhu_arena::statistics::{Meeting, Pairs, joint_ratings};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Their mean is 0.
const STRENGTHS: [f64; 5] = [220.0, 60.0, 0.0, -90.0, -190.0];

/// How the games of a simulated match go.
#[derive(Clone, Copy, Debug)]
struct Style {
    pairs: u64,
    /// The share of the weaker engine's points that come from draws.
    drawish: f64,
    /// The share of its points that come from openings which one colour always wins.
    lopsided: f64,
}

fn simulate(engines: [usize; 2], style: Style, rng: &mut Xoshiro256PlusPlus) -> Meeting {
    let lead = STRENGTHS[engines[0]] - STRENGTHS[engines[1]];
    let score = 1.0 / (1.0 + 10_f64.powf(-lead / 400.0));
    let decided = style.lopsided * 2.0 * score.min(1.0 - score);
    let score = (score - decided / 2.0) / (1.0 - decided);
    let draw = style.drawish * 2.0 * score.min(1.0 - score);
    let mut pairs = Pairs::default();
    for _ in 0..style.pairs {
        let is_decided = rng.random_bool(decided);
        let mut half_points = || match rng.random::<f64>() {
            roll if roll < draw => 1,
            roll if roll < score + draw / 2.0 => 2,
            _ => 0,
        };
        pairs.0[if is_decided { 2 } else { half_points() + half_points() }] += 1;
    }
    let points = (0..5).map(|kind| kind as f64 / 2.0 * pairs.0[kind] as f64).sum();
    Meeting { engines, games: 2 * style.pairs, points, pairs }
}

#[test]
fn the_intervals_cover_the_true_strengths_about_95_times_in_100() {
    const TRIALS: usize = 400;
    let round_robin: Vec<_> = (0..5).flat_map(|a| (a + 1..5).map(move |b| [a, b])).collect();
    let gauntlet = vec![[2, 0], [2, 1], [2, 3], [2, 4]];
    let chain = vec![[0, 1], [1, 2], [2, 3], [3, 4]];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for pattern in [round_robin, gauntlet, chain] {
        for style in [
            Style { pairs: 10, drawish: 0.0, lopsided: 0.0 },
            Style { pairs: 50, drawish: 0.6, lopsided: 0.0 },
            Style { pairs: 100, drawish: 0.0, lopsided: 0.7 },
        ] {
            let mut covered = 0;
            let mut errors = [0.0; 5];
            for _ in 0..TRIALS {
                let meetings: Vec<_> =
                    pattern.iter().map(|&engines| simulate(engines, style, &mut rng)).collect();
                for (engine, elo) in joint_ratings(5, &meetings).into_iter().enumerate() {
                    covered += usize::from((elo.low..=elo.high).contains(&STRENGTHS[engine]));
                    errors[engine] += (elo.estimate - STRENGTHS[engine]) / TRIALS as f64;
                }
            }
            let coverage = covered as f64 / (5 * TRIALS) as f64;
            println!("{pattern:?} {style:?}: {coverage:.3}, mean errors {errors:.1?}");
            assert!((0.925..0.98).contains(&coverage), "{pattern:?} {style:?}: {coverage}");
            assert!(errors.iter().all(|error| error.abs() < 20.0), "{errors:?}");
        }
    }
}

#[test]
fn a_long_chain_of_sweeps_gets_finite_ratings_in_order() {
    let sweep = |engine| Meeting {
        engines: [engine, engine + 1],
        games: 2_000_000,
        points: 2e6,
        pairs: Pairs([0, 0, 0, 0, 1_000_000]),
    };
    let ratings = joint_ratings(20, &(0..19).map(sweep).collect::<Vec<_>>());
    assert!(ratings.iter().all(|elo| elo.low.is_finite() && elo.high.is_finite()));
    // Half a draw to 2,000,000 wins is 2,761 points; at the ends, three quarters of one.
    let gap = ratings[9].estimate - ratings[10].estimate;
    assert!((gap - 2761.2).abs() < 1.0, "{gap}");
}
