//! Turns, undo, clocks, the score, and engines that fail.

use lianzhu_client::{Exit, Failure, FailureKind};
use lianzhu_rules::{Player, Rules, Side};

use super::*;

fn against_engine() -> Rig {
    Rig::playing("tictactoe", |_| {})
}

fn timed(rules: &str) -> Rig {
    Rig::playing(rules, |setup| {
        setup.clock = Some(TimeControl { seconds: 60, increment_seconds: 2 })
    })
}

#[test]
fn an_instant_reply_waits_until_the_move_before_it_has_been_seen() {
    let mut rig = against_engine();
    rig.click("b2");
    rig.answer(rig.task().ticket, vec![line(Score::Estimate(0), "a1")]);
    assert_eq!(rig.moves(), "b2");
    rig.click("c3");
    rig.wait(0.5);
    assert_eq!((rig.moves(), rig.status()), ("b2 a1".into(), "Your move".into()));
    assert_eq!(view::play(&rig.model).players[1].detail, "250 ms · total 250 ms");
    rig.wait(0.5);
    assert_eq!(rig.model.alarm(), None, "an idle program sleeps");
}

#[test]
fn a_late_reply_is_never_played_even_in_the_same_position() {
    for interrupt in [|| PlayEvent::Undo, || PlayEvent::Again] {
        let mut rig = against_engine();
        rig.click("b2");
        let stale = rig.task().ticket;
        rig.send(interrupt());
        assert!(rig.effects.iter().any(|effect| matches!(effect, Effect::StopThinking)));
        rig.click("b2");
        rig.answer(stale, vec![line(Score::Estimate(0), "a1")]);
        rig.wait(5.0);
        assert_eq!(rig.moves(), "b2");
        rig.reply("c3");
        assert_eq!(rig.moves(), "b2 c3");
    }
}

#[test]
fn a_reply_held_for_the_pause_is_dropped_by_undo_and_by_resigning() {
    for (interrupt, left) in [(PlayEvent::Undo, ""), (PlayEvent::Resign, "b2")] {
        let mut rig = against_engine();
        rig.click("b2");
        rig.answer(rig.task().ticket, vec![line(Score::Estimate(0), "a1")]);
        rig.send(interrupt);
        rig.wait(5.0);
        assert_eq!(rig.moves(), left);
    }
}

#[test]
fn undo_and_redo_go_from_one_turn_of_the_person_to_the_next() {
    let mut rig = Rig::playing("tictactoe", |setup| setup.starter = Starter::Second);
    rig.reply("b2");
    assert!(!view::play(&rig.model).can_undo);
    rig.click("a1");
    rig.reply("c3");
    rig.send(PlayEvent::Undo);
    assert_eq!(rig.moves(), "b2");
    rig.send(PlayEvent::Redo);
    assert_eq!(rig.moves(), "b2 a1 c3");
}

#[test]
fn the_score_follows_the_players_as_they_swap_colours_and_undo_takes_a_win_back() {
    let mut rig = Rig::playing("tictactoe", |setup| {
        setup.players = two_people();
        setup.starter = Starter::Alternate;
    });
    for expected in [[1, 0, 0], [1, 1, 0]] {
        "a1 b1 a2 b2 a3".split(' ').for_each(|point| rig.click(point));
        assert_eq!((rig.score(), rig.status()), (expected, "X wins".into()));
        rig.send(PlayEvent::Undo);
        assert_ne!(rig.score(), expected);
        rig.send(PlayEvent::Redo);
        rig.send(PlayEvent::Again);
        assert_eq!(rig.score(), expected);
    }
    rig.send(PlayEvent::Choose(Rules::RENJU, OpeningRule::None));
    assert_eq!(rig.score(), [0; 3]);
}

#[test]
fn clocks_wait_for_the_first_move_gain_the_increment_and_lose_the_game() {
    let mut rig = timed("gomoku");
    rig.wait(600.0);
    rig.click("h8");
    let go = rig.task().go;
    assert_eq!(
        (go.p1time, go.p2time, go.p2inc, go.movetime),
        (Some(62_000), Some(60_000), Some(2000), None)
    );
    rig.reply("h9");
    rig.wait(30.0);
    assert_eq!(view::play(&rig.model).players.map(|player| player.detail), ["0:32", "1:02"]);
    rig.wait(40.0);
    assert_eq!(rig.status(), "Lianzhu wins (on time)");
    assert_eq!(rig.model.alarm(), None);
}

#[test]
fn an_engine_that_never_makes_the_first_move_loses_on_time() {
    let clock = Some(TimeControl { seconds: 60, increment_seconds: 0 });
    let mut rig = Rig::playing("gomoku", |setup| {
        setup.clock = clock;
        setup.starter = Starter::Second;
    });
    rig.wait(61.0);
    assert_eq!(rig.status(), "You win! (on time)");
}

#[test]
fn the_clock_and_the_engine_rest_while_another_page_is_shown() {
    let mut rig = timed("gomoku");
    rig.click("h8");
    rig.send(Event::Show(Page::Match));
    rig.wait(600.0);
    assert!(!rig.model.shared.engines.is_searching());
    rig.send(Event::Show(Page::Play));
    assert_eq!(rig.task().go.p2time, Some(60_000));
}

#[test]
fn a_forbidden_point_is_explained_and_not_played_but_only_in_renju() {
    let moves = "f8 a1 g8 a3 h9 a5 h10 a7 h8";
    let rig = Rig::after("renju", moves);
    assert_eq!(rig.status(), "h8 is forbidden to Black: it makes two open threes at once");
    assert_eq!(rig.game().to_move(), Side::Black);
    assert_eq!(Rig::after("gomoku", moves).moves(), moves);
}

#[test]
fn a_hint_gives_its_reason_and_goes_with_the_next_move() {
    let mut rig = Rig::after("gomoku", "h8 a1 i8 a3 j8");
    rig.send(PlayEvent::Hint);
    assert_eq!(rig.task().go.level, None, "hints come at full strength");
    rig.reply("g8");
    assert_eq!(
        (rig.status(), rig.moves()),
        ("Try g8: it blocks an open three".into(), "h8 a1 i8 a3 j8".into())
    );
    rig.click("k8");
    assert_eq!(rig.status(), "Black to move");
}

#[test]
fn paused_engines_move_only_one_step_at_a_time() {
    let mut rig = Rig::playing("tictactoe", |setup| {
        setup.players = ByPlayer([Bot::default(), Bot::default()].map(Participant::Engine))
    });
    rig.reply("b2");
    rig.send(PlayEvent::TogglePause);
    rig.reply("a1");
    assert_eq!((rig.moves(), rig.status()), ("b2".into(), "Paused".into()));
    rig.send(PlayEvent::Step);
    assert_eq!(rig.task().slot, Slot::Player(Player::Second));
    rig.reply("c3");
    assert_eq!(rig.moves(), "b2 c3");
    assert!(!rig.model.shared.engines.is_searching());
}

#[test]
fn a_dead_or_cheating_engine_keeps_the_game_until_it_is_restarted() {
    let mut rig = timed("gomoku");
    rig.click("h8");
    let failure = Failure { kind: FailureKind::Exited(Exit::Signal(11)), last_lines: Vec::new() };
    rig.send(EngineEvent::Answered(rig.task().ticket, Err(failure)));
    rig.wait(600.0);
    assert_eq!(view::window::trouble(&rig.model).unwrap(), "Lianzhu was ended by signal 11.");
    rig.send(EngineEvent::Restart);
    rig.reply("z26");
    assert!(view::window::trouble(&rig.model).unwrap().contains("z26, which is off the board"));
    rig.send(EngineEvent::Restart);
    rig.reply("h9");
    assert_eq!((rig.moves(), view::window::trouble(&rig.model)), ("h8 h9".into(), None));
}

#[test]
fn a_balanced_opening_is_awaited_and_cannot_be_taken_back() {
    let mut rig = against_engine();
    let setup = GameSetup { rules: Rules::GOMOKU, balanced_opening: true, ..GameSetup::default() };
    rig.send(PlayEvent::Start(Box::new(setup)));
    rig.click("a1");
    rig.send(PlayEvent::Opened(rig.job().0, Ok(Game::from_text(Rules::GOMOKU, "c3 d4").ok())));
    rig.send(PlayEvent::Undo);
    assert_eq!((rig.moves(), rig.status()), ("c3 d4".into(), "Your move".into()));
}

#[test]
fn removing_an_engine_gives_its_place_to_our_own() {
    let mut rig = against_engine();
    rig.send(EngineEvent::Add(EngineEntry { program: "bot".into(), ..EngineEntry::default() }));
    let added = rig.model.shared.settings.engine_ids().last().unwrap();
    let players = ByPlayer([
        Participant::Engine(Bot { engine: added, ..Bot::default() }),
        Participant::Person,
    ]);
    rig.send(PlayEvent::Start(Box::new(GameSetup { players, ..GameSetup::default() })));
    assert_eq!(rig.task().engine.cmd.unwrap(), "bot");
    rig.send(EngineEvent::Remove(added));
    assert_eq!(rig.task().engine.cmd.unwrap(), "lianzhu");
}

#[test]
fn an_engine_ponders_only_on_request_and_stops_when_the_game_is_left() {
    let kind = lianzhu_protocol::OptionKind::Check { default: false };
    let options = vec![lianzhu_protocol::EngineOption { name: "Ponder".into(), kind }];
    let leavings: [fn() -> Event; 3] =
        [|| Event::Show(Page::Match), || PlayEvent::Undo.into(), || PlayEvent::Resign.into()];
    for (ponder, leave) in [false, true].into_iter().flat_map(|on| leavings.map(|it| (on, it))) {
        let mut rig = Rig::playing("gomoku", |setup| setup.ponder = ponder);
        let identity = lianzhu_client::Identity { options: options.clone(), ..Default::default() };
        rig.send(EngineEvent::Identified(rig.job().0, Ok(identity)));
        rig.click("h8");
        assert_eq!((rig.task().ponders, rig.task().engine.ponders()), (ponder, ponder));
        rig.reply("h9");
        let is_stopped =
            |rig: &Rig| rig.effects.iter().any(|it| matches!(it, Effect::StopThinking));
        assert!(!is_stopped(&rig));
        rig.send(leave());
        assert_eq!(is_stopped(&rig), ponder);
    }
}
