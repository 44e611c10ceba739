//! The checks of the core, which is all that an engine needs to work with our programs.

use std::time::Duration;

use lianzhu_client::Protocol;
use lianzhu_protocol::{Command, Go, Reply, gomocup};
use lianzhu_rules::{Game, Rules};

use super::probe::Probe;
use super::{Check, Checked, QUICK, Subject, opened, quick, require};
use crate::seed;

/// The plies after which a game is left unfinished.
const LONG_GAME: usize = 40;

pub fn checks(subject: &Subject) -> Vec<Check> {
    let gomocup = subject.spec.proto == Protocol::Gomocup;
    let [new_game, time, quit] = match subject.spec.proto {
        Protocol::Uci => ["ucinewgame and isready", "go movetime", "quit"],
        Protocol::Ugi => ["uginewgame and isready", "go movetime", "quit"],
        Protocol::Gomocup => ["START", "INFO timeout_turn", "END"],
    };
    let mut checks = vec![
        Check::new(new_game, |subject| Ok(subject.client()?.new_game(subject.rules)?)).vital(),
        Check::new(format!("a legal first move in {}", subject.rules), first_move).vital(),
        Check::new("legal moves through two games", two_games),
        Check::new("legal moves in unrelated positions", unrelated_positions),
        Check::new(format!("{time} is kept"), keeps_time),
    ];
    checks.extend((!gomocup).then(|| Check::new("one bestmove for each go", one_move_each)));
    checks.push(Check::new(format!("{quit} ends the engine"), quits));
    checks
}

fn first_move(subject: &Subject) -> Checked {
    subject.ask(&mut subject.client()?, &Game::new(subject.rules), quick()).map(drop)
}

/// The engine plays Black and then White, against a side that takes the last free point.
fn two_games(subject: &Subject) -> Checked {
    let mut client = subject.client()?;
    for mut game in [Game::new(subject.rules), opened(subject.rules)] {
        client.new_game(subject.rules)?;
        while !game.is_over() && game.moves().len() < LONG_GAME {
            let best = subject.ask(&mut client, &game, quick())?.best;
            game.play(best).expect("the move was checked");
            if let Some(answer) = game.safe_points().pop() {
                game.play(answer.into()).expect("the point is free");
            }
        }
    }
    Ok(())
}

/// As after an undo. Crowded boards catch an engine that keeps its own stones, or reads rows from
/// the wrong edge.
fn unrelated_positions(subject: &Subject) -> Checked {
    let mut client = subject.client()?;
    let area = subject.rules.size().area();
    for (seed, stones) in (0..).zip([area - 1, 2, area * 3 / 4, 1, area / 2, area - 2, 0]) {
        subject.ask(&mut client, &crowded(subject.rules, stones, seed), quick())?;
    }
    Ok(())
}

/// An unfinished game of about this many random stones.
fn crowded(rules: Rules, stones: usize, seed: u64) -> Game {
    let mut game = Game::new(rules);
    let mut points = game.legal_points();
    points.sort_by_key(|point| seed::derive(&[seed, point.col.into(), point.row.into()]));
    for point in points {
        if game.stone_count() < stones && game.play(point.into()).is_ok() && game.is_over() {
            game.undo();
        }
    }
    game
}

fn keeps_time(subject: &Subject) -> Checked {
    const MOVETIME: u64 = 200;
    let elapsed = subject.ask_afresh(Go { movetime: Some(MOVETIME), ..Go::default() })?.elapsed;
    require(elapsed <= Duration::from_millis(MOVETIME) + subject.slack(), || {
        format!("a move of {MOVETIME} ms took {} ms", elapsed.as_millis())
    })
}

fn one_move_each(subject: &Subject) -> Checked {
    let (mut probe, game) = (Probe::start(subject)?, opened(subject.rules));
    probe.position(&game)?;
    probe.send(format_args!("go movetime {QUICK}"))?;
    probe.legal_move(&game)?;
    let later = probe.sync()?;
    let extra = later.iter().find(|reply| matches!(reply, Reply::BestMove(_)));
    require(extra.is_none(), || "one go was answered with a second bestmove".to_owned())
}

fn quits(subject: &Subject) -> Checked {
    let mut probe = Probe::start(subject)?;
    match subject.spec.proto {
        Protocol::Gomocup => probe.send(gomocup::Command::End)?,
        Protocol::Uci | Protocol::Ugi => probe.command(&Command::Quit)?,
    }
    probe.require_exit()
}
