//! The solver's proofs, held against the checker; and the checker, held against the solver.

use lianzhu_rules::proof::{Advice, Goal, Proof, open_lines};
use lianzhu_rules::{Game, Move, Outcome, Score, Side};
use lianzhu_search::{CheckpointError, Engine, Limits, Request, Signals};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::oracle::endgame;
use crate::{ENGINE, game, nodes, request};

fn endless() -> Request {
    request("solve", Limits { infinite: true, ..Limits::default() })
}

fn result(game: &Game) -> Outcome {
    if let Some(outcome) = game.outcome() {
        return outcome;
    }
    let search =
        |engine: &mut Engine| engine.search(game, &endless(), &Signals::default(), &mut |_| {});
    match ENGINE.with_borrow_mut(search).unwrap().lines[0].score {
        Score::Win(_) => Outcome::Win(game.to_move()),
        Score::Loss(_) => Outcome::Win(!game.to_move()),
        Score::Draw => Outcome::Draw,
        Score::Estimate(_) => panic!("{} is not solved", game.fen()),
    }
}

/// A proof, as it is after being written and read.
fn proof(game: &Game) -> Proof {
    let result = result(game);
    let proof = ENGINE.with_borrow_mut(|engine| engine.prove(game, result, &Signals::default()));
    proof.unwrap().to_string().parse().unwrap()
}

#[test]
fn wins_and_draws_of_every_rule_set_have_sound_proofs() {
    let known = [
        ("tictactoe", "", "draw"),
        ("tictactoe", "b2 b1 a1", "p1win"),
        ("tictactoe", "a1 b1 a2 b2 a3", "p1win"),
        ("6x5x4", "", "p1win"),
        ("5x5x4", "", "draw"),
        ("standard:5x5", "", "draw"),
        ("caro:6x5", "", "draw"),
        ("renju:9x9", "e5 a1 f5 a3 g5 a5", "p1win"),
    ];
    for (rules, moves, expected) in known {
        let proof = proof(&game(rules, moves));
        assert_eq!((proof.check().err(), proof.result_word()), (None, expected), "{rules} {moves}");
    }
    for rules in ["renju:7x7", "standard:7x6", "caro:7x7", "caro-overline:9x3"] {
        for seed in 0..25 {
            let Some(mut game) = endgame(rules.parse().unwrap(), seed, 7, seed % 2 == 0) else {
                continue;
            };
            if game.can_pass() && seed % 3 == 0 {
                game.play(Move::Pass).unwrap();
            }
            assert_eq!(proof(&game).check().err(), None, "{rules} {}", game.fen());
        }
    }
}

/// Spoils one thing in a proof, and says whether it did. The solver judges which moves are wrong.
fn spoil(proof: &mut Proof, rng: &mut Rng) -> bool {
    if rng.random_ratio(1, 50) {
        let results = [Outcome::Win(Side::Black), Outcome::Win(Side::White), Outcome::Draw];
        let claimed = *results.choose(rng).unwrap();
        for strategy in &mut proof.strategies {
            strategy.goal = if claimed == Outcome::Draw { Goal::Hold } else { Goal::Win };
        }
        return std::mem::replace(&mut proof.result, claimed) != claimed;
    }
    let which = rng.random_range(0..proof.strategies.len());
    let strategy = &mut proof.strategies[which];
    let line = rng.random_range(0..strategy.advice.len());
    let mut game = strategy.advice[line].0.game().unwrap();
    let point = *game.rules().size().points().collect::<Vec<_>>().choose(rng).unwrap();
    match &mut strategy.advice[line].1 {
        Advice::Play(_) if rng.random_ratio(1, 4) => {
            strategy.advice.remove(line);
            true
        }
        Advice::Play(next) => {
            *next = point.into();
            game.play(*next).is_err()
                || match result(&game) {
                    Outcome::Win(winner) => winner != strategy.side,
                    Outcome::Draw => strategy.goal == Goal::Win,
                }
        }
        Advice::Pair(pairs) => {
            let pair = rng.random_range(0..pairs.len());
            let [kept, _] = pairs[pair];
            pairs[pair] = [kept, point];
            // The attacker may then fill a line while the defender answers elsewhere.
            let lines = open_lines(&game, game.to_move());
            let holds = |line: &Vec<_>| {
                pairs.iter().any(|[a, b]| a != b && line.contains(a) && line.contains(b))
            };
            !lines.iter().all(holds)
        }
    }
}

#[test]
fn each_of_a_thousand_alterations_that_make_a_proof_unsound_is_refused() {
    let mut rng = Rng::seed_from_u64(1);
    for (rules, moves, alterations) in
        [("6x5x4", "", 300), ("5x5x4", "", 20), ("4x4x4", "", 340), ("5x4x4", "c3 c2", 340)]
    {
        let sound = proof(&game(rules, moves));
        let mut refused = 0;
        while refused < alterations {
            let mut altered = sound.clone();
            if spoil(&mut altered, &mut rng) {
                assert!(altered.check().is_err(), "{altered}");
                refused += 1;
            }
        }
    }
}

#[test]
fn a_flaw_is_named_with_the_play_that_leads_to_it() {
    let heading = "\u{feff}lianzhu-proof 1\r\ngame tictactoe\r\nstart 3/3/3 x\r\nresult p1win\r\n";
    let flaw = |body: &str| match format!("{heading}{body}").parse::<Proof>() {
        Ok(proof) => proof.check().unwrap_err().to_string(),
        Err(error) => error.to_string(),
    };
    assert_eq!(flaw("end"), "there is no strategy for x to win");
    assert_eq!(
        flaw("strategy x win\n3/3/3 x: play b2\nend"),
        "the strategy for x fails after b2 a3, at 'o2/1x1/3 x': no move is advised"
    );
    assert!(flaw("strategy x win\n3/3/3 x: play z9\nend").ends_with("z9 is off the board"));
    assert!(
        flaw("strategy x win\n3/3/3 x: play b2\n3/1x1/3 o: pair\nend").contains("pairs serve only")
    );
    assert!(flaw("strategy x win\n3/3/3 x: play b2").starts_with("the proof is cut short"));
    assert!(flaw("strategy x win\n3/3/3 x: take b2\nend").starts_with("line 6: expected"));
}

#[test]
fn a_deep_search_finds_a_long_win_on_any_number_of_threads() {
    // The rounds do not finish these.
    for (threads, rules, moves, wins) in
        [(1, "9x4x4", "e3 e2 d2 a1", true), (4, "8x4x4", "", false)]
    {
        let mut engine = Engine::default();
        engine.set_threads(threads);
        let game = game(rules, moves);
        let report = engine.search(&game, &endless(), &Signals::default(), &mut |_| {}).unwrap();
        crate::check_lines(&game, &report);
        assert_eq!(report.lines[0].score == Score::Draw, !wins, "{report:?}");
        assert!(report.is_proven(), "{report:?}");
    }
}

#[test]
fn a_checkpoint_saves_its_work_and_a_wrong_one_is_refused() {
    let game = game("7x4x4", "");
    let rules = game.rules();
    let solve = |engine: &mut Engine, request: &Request| {
        engine.search(&game, request, &Signals::default(), &mut |_| {}).unwrap()
    };
    let whole = solve(&mut Engine::default(), &endless()).nodes;
    let mut first = Engine::default();
    assert!(!solve(&mut first, &request("solve", nodes(whole * 4 / 5))).is_proven());
    let mut bytes = first.checkpoint(rules).unwrap();

    let mut second = Engine::default();
    second.restore(rules, &bytes).unwrap();
    let rest = solve(&mut second, &endless());
    assert!(rest.lines[0].score == Score::Draw && rest.nodes < whole * 3 / 4, "{whole} {rest:?}");

    let other = second.restore("8x4x4".parse().unwrap(), &bytes);
    assert!(matches!(other, Err(CheckpointError::Other { .. })));
    assert_eq!(second.restore(rules, b"h8 i9\n"), Err(CheckpointError::Foreign));
    bytes[60] ^= 1;
    assert_eq!(second.restore(rules, &bytes), Err(CheckpointError::Damaged));
}
