//! The opening rules, twins and the named openings.

use std::collections::{HashMap, HashSet};

use lianzhu_rules::OpeningRule::{self, *};
use lianzhu_rules::Role::{Opener, Responder};
use lianzhu_rules::{
    Game, GameTree, NamedOpening, Player, Point, Rules, Side, Step, Symmetry, Turns,
    distinct_offers, twins,
};
use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

const TEN: &str = "offer:a1,a2,a3,a4,a5,a6,a7,a8,a9,g9";

fn after(rule: OpeningRule, words: &str) -> Turns {
    let mut turns = Turns::under(Rules::RENJU, rule, Player::Second).unwrap();
    turns.act_words(words).unwrap();
    turns
}

/// The games that follow by one allowed stone.
fn successors(turns: &Turns) -> Vec<Turns> {
    let play = |point: Point| {
        let mut next = turns.clone();
        next.act(point.into()).unwrap();
        next
    };
    turns.allowed_points().into_iter().map(play).collect()
}

fn standard_openings() -> Vec<Turns> {
    (0..3).fold(vec![after(Rif, "")], |games, _| games.iter().flat_map(successors).collect())
}

#[test]
fn each_word_falls_to_the_person_whom_the_rule_names() {
    let ten = format!("h8 swap h9 keep j10 keep i9 {TEN} g9 a15");
    // A is the opener and B the responder; the role is that of the final Black.
    let games = [
        (Pro, "h8 a1 k8 b1", "ABAB", Opener),
        (LongPro, "h8 h9 l8 b1", "ABAB", Opener),
        (Swap1, "a1 swap b2 c3", "ABAB", Responder),
        (Swap1, "a1 keep b2 c3", "ABBA", Opener),
        (Swap, "a1 b1 c1 swap d1", "AAABA", Responder),
        (Swap2, "h8 h9 j10 keep i9", "AAABB", Opener),
        (Swap2, "h8 h9 j10 more g7 k11 swap a1", "AAABBBAA", Responder),
        (Swap2, "h8 h9 j10 more g7 k11 keep a1", "AAABBBAB", Opener),
        (Rif, "h8 h9 j10 swap i9 offer:g9,j9 g9 a1", "AAABABAA", Responder),
        (Yamaguchi, "h8 h9 j10 declare:1 keep i9 offer:g9 g9 a1", "AAAABBABB", Opener),
        (Soosyrv8, "h8 h9 j10 keep i9 declare:2 swap offer:g9,j9 g9 a1", "AAABBBABAA", Responder),
        (Soosyrv8, "h8 h9 j10 swap i9 declare:2 swap offer:g9,j9 g9 a1", "AAABAABABB", Opener),
        (Taraguchi10, "h8 keep h9 swap j10 keep i9 keep g9 swap a1", "ABBABAABBAB", Opener),
        (Taraguchi10, "h8 keep h9 keep j10 keep i9 swap g9 keep a1", "ABBAABBABAA", Responder),
        (Taraguchi10, &ten, "ABABBAABAA", Responder),
    ];
    for (rule, words, actors, black) in games {
        let turns = after(rule, words);
        let letter = |&(player, _): &(Player, _)| match turns.role_of(player) {
            Opener => 'A',
            Responder => 'B',
        };
        assert_eq!(turns.history().iter().map(letter).collect::<String>(), actors, "{words}");
        assert_eq!(turns.role_of(turns.player_of(Side::Black)), black, "{words}");
        assert!(!turns.in_opening(), "{words}");
    }
}

#[test]
fn a_refusal_names_the_rule_broken_and_changes_nothing() {
    let fourth = "h8 keep h9 keep j10 keep i9";
    let refusals = [
        (Pro, "", "h9", "pro: h9 is not allowed: this stone must lie on the centre"),
        (Pro, "h8 h9", "j10", "outside the central 5x5"),
        (LongPro, "h8 h9", "k11", "outside the central 7x7"),
        (Swap, "a1 b1 c1", "more", "more is out of turn: this step needs swap or keep"),
        (Swap2, "a1 b1 c1", "d1", "d1 is out of turn"),
        (Swap2, "a1 b1 c1 keep", "swap", "this step needs a stone"),
        (Rif, "h8", "h10", "inside the central 3x3"),
        (Rif, "h8 h9 h10 keep", "pass", "pass is not allowed in the opening"),
        (Rif, "h8 h9 h10 keep f9", "offer:i8", "must be 2, not 1"),
        (Rif, "h8 h9 h10 keep f9", "offer:i8,i10", "i8 and i10 are twins"),
        (Rif, "h8 h9 h10 keep f9", "offer:i8,i8", "i8 is offered twice"),
        (Rif, "h8 h9 h10 keep f9", "offer:i8,h9", "h9 is already taken"),
        (Rif, "h8 h9 h10 keep f9", "offer:i8,p1", "p1 is off the 15x15 board"),
        (Rif, "h8 h9 h10 keep f9 offer:i8,i9", "i10", "not one of the offered"),
        (Yamaguchi, "h8 h9 h10", "declare:13", "from 1 to 12"),
        (Soosyrv8, "h8 h9 h10 keep f9", "declare:0", "from 1 to 8"),
        (Taraguchi10, "h8 keep h9 keep j10 keep", "l8", "inside the central 7x7"),
        (Taraguchi10, fourth, "offer:a1,a2", "must be 10, not 2"),
        (Taraguchi10, &format!("{fourth} swap"), TEN, "out of turn"),
        (Taraguchi10, &format!("{fourth} keep"), "m8", "inside the central 9x9"),
        (OpeningRule::None, "h8", "swap", "swap needs an opening rule"),
    ];
    for (rule, words, wrong, cause) in refusals {
        let mut turns = after(rule, words);
        let refusal = turns.act_words(wrong).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{words} {wrong}: {refusal}");
        assert_eq!(turns, after(rule, words));
    }
}

#[test]
fn a_rule_fits_only_the_games_that_it_was_made_for() {
    let fits = |rule: OpeningRule, game: &str| rule.fits(game.parse().unwrap()).is_ok();
    assert!(fits(Pro, "9x11x5") && fits(Swap2, "tictactoe") && fits(Rif, "renju"));
    assert!(!fits(Pro, "7x7x4") && !fits(LongPro, "gomoku:15x20"));
    assert!(!fits(Rif, "renju:19x19") && !fits(Taraguchi10, "standard"));
}

#[test]
fn a_line_made_in_the_opening_ends_the_game() {
    let mut turns = Turns::under(Rules::TICTACTOE, Swap2, Player::First).unwrap();
    turns.act_words("a1 b1 a2 more b2 a3").unwrap();
    assert_eq!((turns.step(), turns.in_opening()), (Step::Over, false));
    assert!(turns.act_words("swap").is_err());
}

#[test]
fn twins_are_told_by_the_stones_and_not_by_the_board() {
    let cases = [
        ("h8 h9 h7 h10", "g8 i8", "g7 g10"),
        ("h8 h9 h10 f9", "i8 i10", "i7 i9"),
        ("h8 h9 j9 j8", "g7 k10", "g7 k7"),
    ];
    for (stones, same, different) in cases {
        let game = Game::from_text(Rules::RENJU, stones).unwrap();
        let are_twins = |pair: &str| {
            let (one, other) = pair.split_once(' ').unwrap();
            twins(&game, one.parse().unwrap(), other.parse().unwrap())
        };
        assert!(are_twins(same) && !are_twins(different), "{stones}");
    }
}

#[test]
fn of_5142_starts_150_have_twins_and_72_of_those_have_more_than_the_board_gives() {
    let size = Rules::RENJU.size();
    let mut starts = HashMap::new();
    for opening in NamedOpening::ALL {
        let [first, second, third] = opening.stones(size);
        for turns in successors(&after(Rif, &format!("{first} {second} {third} keep"))) {
            // Starts that differ only in the order of their moves count apart.
            let image = |symmetry: Symmetry| -> Vec<Point> {
                let stones = turns.game().moves().iter().filter_map(|stone| stone.point());
                stones.map(|stone| symmetry.apply(size, stone)).collect()
            };
            starts.insert(Symmetry::all(size).map(image).min(), turns.game().clone());
        }
    }
    // A twin of a point among the stones is near them, and so on the board.
    let has_twins = |game: &&Game| {
        let near: Vec<Point> = (game.legal_points().into_iter())
            .filter(|point| point.distance(size.centre()) <= 3)
            .collect();
        distinct_offers(game, near.clone()).len() < near.len()
    };
    let on_the_board = |game: &Game, one: Point, other: Point| {
        Symmetry::all(size).any(|symmetry| {
            let stays = |(at, side)| game.board().get(symmetry.apply(size, at)) == Some(side);
            symmetry.apply(size, one) == other && game.board().stones().all(stays)
        })
    };
    let has_own_twins = |game: &&&Game| {
        let points = game.legal_points();
        let kept = distinct_offers(game, points.clone());
        points.iter().any(|&point| !kept.iter().any(|&first| on_the_board(game, first, point)))
    };
    let symmetric: Vec<&Game> = starts.values().filter(has_twins).collect();
    let own = symmetric.iter().filter(has_own_twins).count();
    assert_eq!((starts.len(), symmetric.len(), own), (5142, 150, 72));
}

#[test]
fn the_184_standard_openings_fall_into_the_26_named_ones() {
    let mut shapes = HashMap::new();
    let openings = standard_openings();
    for turns in &openings {
        let code = NamedOpening::of(turns.game()).unwrap().code();
        shapes.entry(code).or_insert_with(HashSet::new).insert(turns.game().canonical().0);
    }
    assert_eq!((openings.len(), shapes.len()), (184, 26));
    assert!(shapes.values().all(|keys| keys.len() == 1));

    let direct = "h10 i10 j10 i9 j9 i8 j8 h7 i7 j7 h6 i6 j6";
    let indirect = "j10 j9 j8 j7 j6 i8 i7 i6 h7 h6 g7 g6 f6";
    for (letter, second, thirds) in [('D', "h9", direct), ('I', "i9", indirect)] {
        for (number, third) in (1..).zip(thirds.split(' ')) {
            let game = Game::from_text(Rules::GOMOKU, &format!("h8 {second} {third}")).unwrap();
            assert_eq!(NamedOpening::of(&game).unwrap().code(), format!("{letter}{number}"));
        }
    }
}

#[test]
fn other_starts_have_no_name() {
    let games = [
        ("renju", "h8 h9"),
        ("renju", "h8 h10 h9"),
        ("renju", "h7 h9 h8"),
        ("renju", "h8 h9 k8"),
        ("gomoku:20x20", "k10 k11 k12"),
        ("5x5x4", "c3 c4 c5"),
    ];
    for (rules, moves) in games {
        let game = Game::from_text(rules.parse().unwrap(), moves).unwrap();
        assert!(NamedOpening::of(&game).is_none(), "{moves}");
    }
}

proptest! {
    #[test]
    fn undo_and_a_tree_give_back_every_step_of_a_random_opening(
        rule in proptest::sample::select(OpeningRule::ALL),
        seed: u64,
    ) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut turns = after(rule, "");
        let mut steps = Vec::new();
        while turns.game().stone_count() < 7 {
            steps.push(turns.clone());
            turns.act(turns.random_action(&mut rng).unwrap()).unwrap();
            let tree = GameTree::from_turns(&turns);
            prop_assert_eq!(&tree.turns_at(tree.main_end(), Player::Second).unwrap(), &turns);
        }
        while let Some(earlier) = steps.pop() {
            turns.undo();
            prop_assert_eq!(&turns, &earlier);
        }
    }
}
