//! Elo and SPRT. The worked examples are results published with fastchess (Disservin/fastchess).

use lianzhu_arena::statistics::{Elo, Hypothesis, Pairs, Sprt};
use proptest::prelude::*;

fn elo(pairs: [u64; 5]) -> Elo {
    let quarters: u64 = (0..).zip(pairs).map(|(quarters, count)| quarters * count).sum();
    Elo::new(quarters as f64 / (4 * Pairs(pairs).count()) as f64, &Pairs(pairs))
}

fn sprt(text: &str) -> Sprt {
    text.parse().unwrap()
}

#[test]
fn elo_and_its_interval_agree_with_published_examples() {
    for (pairs, estimate, error) in
        [([34, 54, 63, 64, 75], 55.58, 27.65), ([332, 433, 498, 333, 334], -8.64, 10.33)]
    {
        let elo = elo(pairs);
        assert!((elo.estimate - estimate).abs() < 0.01, "{elo:?}");
        assert!(((elo.high - elo.low) / 2.0 - error).abs() < 0.01, "{elo:?}");
    }
}

#[test]
fn the_likelihood_ratio_agrees_with_published_examples() {
    for (pairs, test, llr) in [
        ([223, 9863, 21279, 10037, 246], "0.5 2.5", -3.07),
        ([871, 26175, 55983, 26678, 821], "0 2", -4.98),
    ] {
        assert!((sprt(test).llr(&Pairs(pairs)) - llr).abs() < 0.01, "{test}");
        assert_eq!(sprt(test).decide(&Pairs(pairs)), Some(Hypothesis::H0));
    }
    let (lower, upper) = sprt("0 5").bounds();
    assert!((lower + 2.944).abs() < 0.001 && (upper - 2.944).abs() < 0.001);
}

#[test]
fn normalized_bounds_agree_with_published_examples() {
    for (pairs, bounds, llr) in [
        ([365, 16618, 36229, 16974, 390], "0 2", 2.25),
        ([127, 4883, 10712, 5150, 104], "-1.75 0.25", 3.01),
        ([0, 0, 0, 0, 5550], "0 5", 111.82),
    ] {
        let test = sprt(&format!("model=normalized {bounds}"));
        let found = test.llr(&Pairs(pairs));
        assert!((found / llr - 1.0).abs() < 0.01, "{bounds}: {found}");
        assert_eq!(sprt(&test.to_string()), test);
    }
    assert_eq!(sprt("0 5 model=logistic").to_string(), "elo0=0 elo1=5 alpha=0.05 beta=0.05");
    assert!("0 5 model=bayesian".parse::<Sprt>().is_err());
}

#[test]
fn a_better_result_in_any_pair_never_lowers_either_bound() {
    for count in (1..=12).chain([25]) {
        let heads = (0..(count + 1_u64).pow(4))
            .map(|code| [0, 1, 2, 3].map(|digit| code / (count + 1).pow(digit) % (count + 1)));
        for [a, b, c, d] in heads.filter(|head| head.iter().sum::<u64>() <= count) {
            let pairs = [a, b, c, d, count - a - b - c - d];
            for kind in (0..4).filter(|&kind| pairs[kind] > 0) {
                let mut better = pairs;
                better[kind] -= 1;
                better[kind + 1] += 1;
                let (old, new) = (elo(pairs), elo(better));
                assert!(new.low >= old.low && new.high >= old.high, "{pairs:?} to {better:?}");
            }
        }
    }
    assert!(elo([0, 0, 2, 0, 23]).low < elo([0, 0, 0, 0, 25]).low);
}

#[test]
fn a_perfect_score_has_a_lower_bound_and_no_estimate() {
    let perfect = elo([0, 0, 0, 0, 25]);
    assert_eq!((perfect.estimate, perfect.high), (f64::INFINITY, f64::INFINITY));
    assert_eq!(perfect.low.round(), 319.0);
}

#[test]
fn nothing_but_draws_is_not_certainty() {
    let level = elo([0, 0, 25, 0, 0]);
    assert_eq!((level.low.round(), level.estimate, level.high.round()), (-48.0, 0.0, 48.0));
}

#[test]
fn one_won_pair_decides_nothing_and_many_do() {
    assert_eq!(sprt("0 20").decide(&Pairs([0, 0, 0, 0, 1])), None);
    assert_eq!(sprt("0 20").decide(&Pairs([0, 0, 0, 0, 100])), Some(Hypothesis::H1));
    assert_eq!(sprt("0 20").decide(&Pairs([0, 0, 100, 0, 0])), Some(Hypothesis::H0));
}

#[test]
fn a_test_is_read_by_key_or_by_place_and_nonsense_is_refused() {
    assert_eq!(sprt("beta=0.1 elo1=5 elo0=-5"), sprt("-5,5,0.05,0.1"));
    for text in ["", "5", "5 0", "0 nan", "0 inf", "0 5 0 0.05", "0 5 gamma=1", "0 5 .1 .1 .1"] {
        assert!(text.parse::<Sprt>().is_err(), "{text}");
    }
}

proptest! {
    #[test]
    fn no_result_gives_nan(pairs in prop::array::uniform5(prop_oneof![0..2_u64, 0..1_000_000_u64])) {
        prop_assert!(sprt("-1000 1000 model=normalized").llr(&Pairs(pairs)).is_finite());
        prop_assert!(sprt("-1000 1000").llr(&Pairs(pairs)).is_finite());
        let Elo { estimate, low, high } = if pairs == [0; 5] { Elo::new(1.0, &Pairs(pairs)) } else { elo(pairs) };
        prop_assert!(low <= estimate && estimate <= high);
    }
}
