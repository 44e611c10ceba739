//! The words of an opening, and the most even stones.

use std::collections::HashSet;

use lianzhu_rules::OpeningRule::{self, Pro, Rif, Soosyrv8, Swap1, Swap2, Taraguchi10};
use lianzhu_rules::{Action, Game, NamedOpening, Player, Rules, Score, Step, Turns};
use lianzhu_search::{ALGORITHMS, Limits, Refusal, Report, Request, Signals};

use crate::{ENGINE, depth, game, iterations, nodes, request, search};

fn after(rules: &str, rule: OpeningRule, words: &str) -> Turns {
    let mut turns = Turns::under(rules.parse().unwrap(), rule, Player::First).unwrap();
    turns.act_words(words).unwrap();
    turns
}

fn take_turn(turns: &Turns, request: &Request) -> Result<Report, Refusal> {
    ENGINE.with_borrow_mut(|engine| {
        engine.new_game();
        engine.take_turn(turns, request, &Signals::default(), &mut |_| {})
    })
}

fn word(turns: &Turns, seed: u64) -> Action {
    take_turn(turns, &Request { seed, ..request("auto", nodes(30_000)) }).unwrap().action()
}

/// The game once the engine has said every word of the opening, for both players.
fn opened(mut turns: Turns, request: &Request) -> Turns {
    while turns.in_opening() {
        let report = take_turn(&turns, request).unwrap();
        let context = format!("{request:?} {:?}", turns.history());
        assert!(matches!(report.lines[0].score, Score::Estimate(_)), "{context}");
        turns.act(report.action()).expect(&context);
    }
    turns
}

fn value(game: &Game) -> i32 {
    match search(game, &request("pvs", nodes(30_000))).lines[0].score {
        Score::Estimate(value) => value,
        proof => panic!("{proof:?} in {}", game.fen()),
    }
}

#[test]
fn every_algorithm_and_level_plays_through_every_opening_however_small_its_limit() {
    for &rule in OpeningRule::ALL {
        let start = after("renju", rule, "");
        for algorithm in ALGORITHMS {
            opened(start.clone(), &request(algorithm.name, nodes(500)));
        }
        for limits in [nodes(0), nodes(1), depth(1)] {
            opened(start.clone(), &request("auto", limits));
        }
        opened(start.clone(), &request("mcts", iterations(10)));
        for level in [1, 9] {
            opened(start.clone(), &Request { level: Some(level), ..request("auto", nodes(3000)) });
        }
    }
}

#[test]
fn the_better_colour_is_taken_and_the_score_is_for_the_next_stone() {
    for seed in 0..3 {
        assert_eq!(word(&after("gomoku", Swap2, "h8 a1 h9"), seed), Action::Swap);
        assert_eq!(word(&after("gomoku", Swap2, "a1 h8 o15"), seed), Action::Keep);
        assert_eq!(word(&after("gomoku", Swap2, "h8 a1 h9 more a15 i9"), seed), Action::Keep);
        assert_eq!(word(&after("gomoku", Swap1, "a1"), seed), Action::Keep);
        assert_eq!(word(&after("renju", Rif, "h8 h9 i9"), seed), Action::Swap);
    }
    let report = take_turn(&after("gomoku", Swap2, "h8 a1 h9"), &request("auto", nodes(5000)));
    assert!(report.unwrap().lines[0].score.win_rate() < 0.3);
}

#[test]
fn stones_before_a_swap_leave_the_game_even_and_differ_from_seed_to_seed() {
    let mut starts = HashSet::new();
    let mut imbalance = 0;
    for seed in 0..8 {
        let mut turns = after("gomoku:20x20", Swap2, "");
        while let Step::Stone(_) = turns.step() {
            turns.act(word(&turns, seed)).unwrap();
        }
        imbalance += value(turns.game()).abs() / 8;
        starts.insert(turns.game().canonical().0);
    }
    let best_play = value(&game("gomoku:20x20", "k10 l11 l9")).abs();
    assert!(starts.len() >= 6 && imbalance < best_play / 2, "{imbalance} against {best_play}");
}

/// How many positions of so many stones, up to symmetry, the engine reaches in 200 openings.
fn variety(rules: &str, rule: OpeningRule, stones: usize) -> usize {
    let position = |number: u64| {
        let mut turns = after(rules, rule, "");
        let mut seeds = 100 * number..;
        while turns.game().stone_count() < stones {
            let request = Request { seed: seeds.next().unwrap(), ..request("auto", nodes(2000)) };
            turns.act(take_turn(&turns, &request).unwrap().action()).unwrap();
        }
        turns.game().canonical().0
    };
    (0..200).map(position).collect::<HashSet<_>>().len()
}

#[test]
fn the_book_leaves_room_for_many_openings() {
    for (rules, rule, stones, least) in [
        ("renju", Soosyrv8, 5, 20),
        ("renju", Taraguchi10, 5, 20),
        ("gomoku", Swap2, 3, 10),
        ("standard", Swap2, 3, 10),
        ("renju", Swap2, 3, 10),
    ] {
        let positions = variety(rules, rule, stones);
        assert!(positions >= least, "{rules}, {rule}: {positions}");
    }
}

#[test]
fn renjus_rules_start_from_several_named_openings() {
    for rule in [Rif, OpeningRule::Yamaguchi, Soosyrv8] {
        let opening = |seed: u64| {
            let mut turns = after("renju", rule, "");
            for word_number in 0..3 {
                turns.act(word(&turns, 3 * seed + word_number)).unwrap();
            }
            NamedOpening::of(turns.game()).unwrap()
        };
        assert!((0..20).map(opening).collect::<HashSet<_>>().len() >= 3, "{rule}");
    }
}

#[test]
fn two_added_stones_keep_a_small_drawn_game_drawn() {
    for seed in 0..20 {
        let request = Request { seed, ..request("auto", nodes(100_000)) };
        let turns = opened(after("tictactoe", Swap2, ""), &request);
        let solved = search(turns.game(), &crate::request("solve", Limits::default()));
        assert_eq!(solved.lines[0].score, Score::Draw, "{:?}", turns.history());
    }
}

#[test]
fn the_best_fifth_moves_are_offered_and_the_worst_is_kept() {
    let start = "h8 i9 i7 keep a1 declare:2 keep";
    let Action::Offer(offer) = word(&after("renju", Soosyrv8, start), 1) else { panic!() };
    for point in offer.points() {
        assert!(value(&game("renju", &format!("h8 i9 i7 a1 {point}"))) < -200, "{point}");
    }
    let offered = after("renju", Soosyrv8, &format!("{start} offer:g9,o15"));
    assert_eq!(word(&offered, 1).to_string(), "o15");
}

#[test]
fn ten_fifth_moves_are_offered_only_if_even_the_tenth_is_good() {
    let fourth = |stones: &str| after("renju", Taraguchi10, &stones.replace(' ', " keep "));
    assert!(matches!(word(&fourth("h8 i9 i7 e5"), 1), Action::Offer(_)));
    assert!(!matches!(word(&fourth("h8 i9 f6 i8"), 1), Action::Offer(_)));
}

#[test]
fn the_more_a_start_favours_black_the_more_fifth_moves_are_declared() {
    let declared = |stones: &str| match word(&after("renju", Soosyrv8, stones), 1) {
        Action::Declare(count) => count,
        other => panic!("{other}"),
    };
    assert!(declared("h8 i9 i7 keep e5") >= 6);
    assert!(declared("h8 i9 f6 keep i8") <= 2);
}

#[test]
fn a_weak_level_sometimes_takes_the_worse_colour() {
    let turns = after("gomoku", Swap1, "h8");
    let swaps = |level| {
        let asked = |seed| Request { level: Some(level), seed, ..request("auto", nodes(2000)) };
        (0..30)
            .filter(|&seed| take_turn(&turns, &asked(seed)).unwrap().action() == Action::Swap)
            .count()
    };
    assert!((15..30).contains(&swaps(1)) && swaps(9) == 30);
}

#[test]
fn searchmoves_are_held_against_the_rule() {
    let only = |point: &str| Request {
        search_moves: vec![point.parse().unwrap()],
        ..request("auto", nodes(1000))
    };
    for turns in [after("gomoku", Pro, "h8 h9"), after("renju", Rif, "h8 h9 j10 keep")] {
        assert_eq!(take_turn(&turns, &only("b2")).unwrap().action().to_string(), "b2");
    }
    let offering = after("renju", Rif, "h8 h9 j9 keep j8");
    let among = |points: &str| Request {
        search_moves: points.split(' ').map(|point| point.parse().unwrap()).collect(),
        ..only("a1")
    };
    let offer = take_turn(&offering, &among("a1 i7")).unwrap().action();
    assert_eq!(offer.to_string(), "offer:i7,a1");
    assert_eq!(
        take_turn(&offering, &among("a1")),
        Err(Refusal::TooFewOffers { due: 2, distinct: 1 })
    );
    let refusal = take_turn(&after("gomoku", Pro, "h8 h9"), &only("i9")).unwrap_err();
    assert!(refusal.to_string().contains("outside the central 5x5"), "{refusal}");
}

#[test]
fn the_most_even_stones_leave_less_than_the_best_one() {
    let start = Game::from_text(Rules::GOMOKU, "h8 i9").unwrap();
    for stones in [1, 2] {
        let report =
            search(&start, &Request { balance: Some(stones), ..request("auto", nodes(100_000)) });
        let mut end = start.clone();
        report.lines[0].moves.iter().for_each(|&next| end.play(next).unwrap());
        assert_eq!(end.stone_count(), 2 + usize::from(stones));
        assert!(value(&end).abs() < value(&start) / 2, "{}", end.fen());
    }
}
