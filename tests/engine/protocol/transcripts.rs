//! Replays what real clients sent to mock engines, and judges the answers as those clients do.

use lianzhu_protocol::gomocup::{self, Xy};
use lianzhu_protocol::{Command, cutechess};
use lianzhu_rules::{Game, Move, Rules};

use crate::driver::{Session, run};

/// The next line that a client would act on.
fn answer(session: &mut Session) -> String {
    loop {
        let line = session.line();
        // cutegames passes on an option that its user set for the mock engine.
        let fine = !line.contains("error") || line.ends_with("unknown option 'Board'");
        assert!(fine, "{}", session.0.transcript());
        if !is_chatter(&line) {
            return line;
        }
    }
}

fn is_chatter(line: &str) -> bool {
    ["info ", "id ", "option ", "MESSAGE ", "INFO "].iter().any(|start| line.starts_with(start))
}

/// Returns the number of moves. Every other answer must be the mock engine's, word for word.
fn replay_uci(transcript: &str, rules: Rules, prefix: &str) -> usize {
    let (mut session, mut game, mut moves) = (Session::start(), Game::new(rules), 0);
    session.send("setoption name MoveTime value 5");
    for (direction, line) in transcript.lines().map(|line| line.split_at(2)) {
        if direction == "> " {
            session.send(line);
            if let Ok(Command::Position(position)) = line.parse() {
                let fen = position.fen.map(|fen| cutechess::plain_fen(&fen).unwrap());
                game = fen.map_or(Game::new(rules), |fen| Game::from_fen(rules, &fen).unwrap());
                position
                    .moves
                    .into_iter()
                    .for_each(|next| game.play(next.played().unwrap()).unwrap());
            }
        } else if line.starts_with("bestmove") {
            let best = answer(&mut session);
            game.check(best.strip_prefix(prefix).expect(&best).parse().expect(&best)).unwrap();
            moves += 1;
        } else if !is_chatter(line) {
            assert_eq!(answer(&mut session), line, "{}", session.0.transcript());
        }
    }
    session.0.close_input();
    assert_eq!(session.rest(), [""; 0]);
    moves
}

#[test]
fn cutechess_plays_tictactoe_from_a_fen() {
    let transcript = include_str!("../../transcripts/cutechess-tictactoe.log");
    assert_eq!(replay_uci(transcript, Rules::TICTACTOE, "bestmove P@"), 4);
}

#[test]
fn cutechess_plays_gomoku() {
    let transcript = include_str!("../../transcripts/cutechess-gomoku.log");
    assert!(replay_uci(transcript, Rules::STANDARD, "bestmove P@") > 20);
}

#[test]
fn cutegames_plays_and_is_told_the_result() {
    let transcript = include_str!("../../transcripts/cutegames.log");
    assert!(replay_uci(transcript, Rules::TICTACTOE, "bestmove ") > 3);
}

#[test]
fn c_gomoku_cli_plays_two_games_from_an_opening() {
    let (mut session, mut taken, mut moves) = (Session::start(), Vec::<Xy>::new(), 0);
    let transcript = include_str!("../../transcripts/c-gomoku-cli.log");
    for (direction, line) in transcript.lines().map(|line| line.split_at(2)) {
        if direction == "> " {
            session.send(line);
            match line.parse().unwrap() {
                gomocup::Command::Start(..) => taken.clear(),
                gomocup::Command::Turn(point) | gomocup::Command::Stone(point, _) => {
                    taken.push(point)
                }
                _ => {}
            }
            continue;
        }
        match (line.parse().unwrap(), answer(&mut session).parse().unwrap()) {
            (gomocup::Reply::Move(_), gomocup::Reply::Move(point)) => {
                assert!(matches!(point.on(Rules::GOMOKU.size()), Some(Move::Place(_))));
                assert!(!taken.contains(&point));
                taken.push(point);
                moves += 1;
            }
            (gomocup::Reply::About(_), gomocup::Reply::About(_)) => {}
            (recorded, ours) => assert_eq!(ours, recorded),
        }
    }
    assert_eq!((moves, session.rest().len()), (4, 0));
}

#[test]
fn yixin_board_plays_renju_with_undo_analysis_and_stop() {
    let transcript = include_str!("../../transcripts/yixin-board.log");
    let lines = |sign| transcript.lines().filter_map(move |line| line.strip_prefix(sign));
    // It does not wait for answers, so neither does the replay. This engine keeps to the centre,
    // clear of the recorded moves.
    let script = ["INFO algo heuristic"].into_iter().chain(lines("> ")).collect::<Vec<_>>();
    let answers = run(script.join("\n"));
    let kind = |line: &str| std::mem::discriminant(&line.parse::<gomocup::Reply>().unwrap());
    let ours = answers.iter().filter(|line| !is_chatter(line)).map(|line| kind(line));
    assert!(ours.eq(lines("< ").map(kind)), "{answers:#?}");
}
