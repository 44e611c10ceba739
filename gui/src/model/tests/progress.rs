//! Rated games, the adaptive opponent and the coach.

use super::engine::Engine;
use super::*;
use crate::view::learn::LearnBody;

impl Rig {
    /// The engine's replies are given, and the person completes a five on the last.
    fn win(&mut self) {
        for (own, reply) in [("h8", "h9"), ("i9", "a1"), ("j10", "a3"), ("k11", "a5")] {
            self.click(own);
            self.reply(reply);
        }
        self.click("l12");
    }

    fn rated(&self) -> Vec<(u32, GameResult)> {
        self.model.learn.logbook.games.values().map(|game| (game.level, game.result)).collect()
    }

    fn coached(moves: &str) -> Rig {
        let mut rig = Rig::after("gomoku", moves);
        rig.send(LearnEvent::Coach(true));
        rig
    }
}

#[test]
fn a_game_counts_once_by_level_and_opening_and_undo_does_not_take_it_back() {
    let mut rig = Rig::playing("gomoku", |_| {});
    rig.win();
    rig.send(PlayEvent::Undo);
    rig.send(PlayEvent::Resign);
    let mut rig = rig.restarted();
    assert_eq!(rig.rated(), [(5, GameResult::Won)]);

    rig.send(LearnEvent::Show(Section::Progress));
    let LearnBody::Progress(progress) = view::learn::learn(&rig.model).body else { panic!() };
    assert_eq!(progress.levels[4].figure, "1 won, 0 lost");
    assert!(progress.openings[0].title.contains("D4"), "{:?}", progress.openings);
    assert_eq!(progress.ratings[0].figure, "1484?");
}

#[test]
fn a_game_with_any_help_does_not_count_even_after_a_restart() {
    let helps: [fn(&mut Rig); 5] = [
        |_| {},
        |rig| rig.send(PlayEvent::Hint),
        |rig| [PlayEvent::Undo, PlayEvent::Redo].into_iter().for_each(|it| rig.send(it)),
        |rig| [Page::Analyse, Page::Play].into_iter().for_each(|it| rig.send(Event::Show(it))),
        |rig| [true, false].into_iter().for_each(|it| rig.send(LearnEvent::Coach(it))),
    ];
    let counted = helps.map(|help| {
        let mut rig = Rig::playing("gomoku", |_| {});
        rig.click("h8");
        rig.reply("h9");
        help(&mut rig);
        let mut rig = rig.restarted();
        rig.send(PlayEvent::Resign);
        rig.rated().len()
    });
    assert_eq!(counted, [1, 0, 0, 0, 0]);
}

#[test]
fn only_a_level_of_our_own_engine_at_its_usual_strength_counts() {
    let usual = Bot::default;
    for bot in [
        Bot { algorithm: Some("random".to_owned()), ..usual() },
        Bot { depth: 1, ..usual() },
        Bot { move_time_ms: 1, ..usual() },
        Bot { engine: EngineId(7), ..usual() },
    ] {
        let mut rig = Rig::playing("gomoku", |it| it.players.0[1] = Participant::Engine(bot));
        rig.win();
        assert!(rig.game().is_over() && rig.rated().is_empty());
    }
}

#[test]
fn the_adaptive_opponent_follows_the_results_and_keeps_the_running_score() {
    let mut rig = Rig::playing("tictactoe", |_| {});
    rig.send(LearnEvent::Challenge(None));
    let setup = GameSetup { starter: Starter::First, ..rig.model.shared.settings.game.clone() };
    rig.send(PlayEvent::Start(Box::new(setup)));
    for _ in 0..5 {
        rig.win();
        assert_eq!(rig.task().go.level, rig.rated().last().map(|&(level, _)| level));
        assert!(view::play(&rig.model).help.unwrap().starts_with("Your rating: "));
        rig.send(PlayEvent::Again);
    }
    assert_eq!(rig.score(), [5, 0, 0]);
    for _ in 0..8 {
        rig.click("h8");
        rig.send(PlayEvent::Resign);
        rig.send(PlayEvent::Again);
    }
    let levels: Vec<_> = rig.rated().into_iter().map(|(level, _)| level).collect();
    assert!(levels[0] == 3 && levels[5] >= 7 && levels[12] <= 6, "{levels:?}");
}

#[test]
fn the_levels_are_mixed_so_that_any_rating_between_them_expects_half() {
    for start in [450.0, 775.0, 1000.0, 1700.0, 2020.0, 2800.0] {
        let mut rating = Rating::IN_GAMES;
        rating.value = start;
        let expected = |step: u32| {
            let opponent = level_rating(rating.even_level(f64::from(step) / 1000.0));
            1.0 / (1.0 + 10_f64.powf((opponent - start) / 400.0))
        };
        let mean = (0..1000).map(expected).sum::<f64>() / 1000.0;
        assert!((mean - 0.5).abs() < 0.002, "{start}: {mean}");
    }
}

#[test]
fn the_coach_is_off_at_first_and_marks_only_threats_that_would_win() {
    assert_eq!(view::play(&Rig::after("gomoku", "h8 a1 i8 a3 j8").model).scene.marks, []);
    for (moves, marked, said) in [
        ("h8 a1 i8", "", "The coach is on, so this game is not rated."),
        ("h8 a1 i8 a3 j8", "g8 k8", "Careful: Black threatens an open four."),
        ("h8 a1 i8 a3 j8 g8 k8", "l8", "Careful: Black threatens a winning line."),
    ] {
        let view = view::play(&Rig::coached(moves).model);
        let points: Vec<_> = view.scene.marks.iter().map(|(point, _)| point.to_string()).collect();
        assert_eq!([points.join(" "), view.help.unwrap()], [marked, said]);
    }
}

#[test]
fn the_coach_holds_a_blunder_back_until_it_is_chosen_again_and_lets_other_moves_pass() {
    let mut engine = Engine::start();
    for (moves, point, warning) in [
        ("h8 h9 i8 g7 j8", "a1", Some("a1? Allows a win by fours in 2")),
        ("h8 h9 i8 g7 j8", "g8", None),
        ("h8 h9 i8 g7 j8 g8 k8 a1", "c3", Some("c3? Misses a win at once")),
        ("h8 h9 i8 g7 j8 a1 k8", "c3", None),
        ("h8", "g9", None),
    ] {
        let mut rig = Rig::coached(moves);
        rig.click(point);
        engine.serve(&mut rig);
        if let Some(warning) = warning {
            assert_eq!([rig.status(), rig.moves()], [warning, moves]);
            rig.click(point);
        }
        assert_eq!(rig.moves(), format!("{moves} {point}"));
    }
}
