//! The checks for an engine that claims the whole protocol with `id protocol`, and UGI's queries.

use std::time::{Duration, Instant};

use lianzhu_client::Protocol;
use lianzhu_protocol::{Command, Go, Reply};
use lianzhu_rules::{Game, Move, Outcome, Rules, Side};

use super::probe::Probe;
use super::{Check, Checked, Finding, QUICK, Subject, opened, quick, require};

pub fn checks(subject: &Subject) -> Vec<Check> {
    let whole = subject.identity.version.is_some();
    let mut checks = Vec::new();
    if whole || subject.spec.proto == Protocol::Ugi {
        checks.push(Check::new("query p1turn, gameover and result", queries));
    }
    if whole {
        checks.extend([
            Check::new("query fen and moves", board_queries),
            Check::new("position fen", fen),
            Check::new("go depth, nodes and clocks", limits),
            Check::new("go searchmoves", search_moves),
            Check::new("a full info line precedes bestmove", full_info),
            Check::new("go infinite waits for stop, and isready overtakes it", infinite),
            Check::new("go straight after stop", go_after_stop),
            Check::new("bestmove none in a finished game", finished_game),
            Check::new("errors are named and answered", errors),
            Check::new("no move after a refused position", refused_position),
            Check::new("the end of input finishes the search, then exits", end_of_input),
        ]);
    }
    checks
}

/// The game in which each side takes the first point that is not a foul.
fn finished(rules: Rules) -> Game {
    let mut game = Game::new(rules);
    while !game.is_over() {
        let next = game.safe_points().first().map_or(Move::Pass, |&point| point.into());
        game.play(next).expect("only renju runs out of safe points, and there a side may pass");
    }
    game
}

fn expect(probe: &mut Probe, query: &str, expected: &str) -> Checked {
    let words = |text: &str| {
        let mut words: Vec<_> = text.split_whitespace().map(str::to_ascii_lowercase).collect();
        words.sort();
        words
    };
    let found = probe.query(query)?;
    require(words(&found) == words(expected), || {
        format!("query {query} gave '{found}', not '{expected}'")
    })
}

fn queries(subject: &Subject) -> Checked {
    let mut probe = Probe::start(subject)?;
    for game in [Game::new(subject.rules), opened(subject.rules), finished(subject.rules)] {
        probe.position(&game)?;
        expect(&mut probe, "gameover", &game.is_over().to_string())?;
        let result = match game.outcome() {
            Some(Outcome::Win(Side::Black)) => "p1win",
            Some(Outcome::Win(Side::White)) => "p2win",
            Some(Outcome::Draw) => "draw",
            None => {
                expect(&mut probe, "p1turn", &(game.to_move() == Side::Black).to_string())?;
                "none"
            }
        };
        expect(&mut probe, "result", result)?;
    }
    Ok(())
}

fn board_queries(subject: &Subject) -> Checked {
    let (mut probe, game) = (Probe::start(subject)?, opened(subject.rules));
    probe.position(&game)?;
    expect(&mut probe, "fen", &game.fen())?;
    let points: Vec<String> = game.legal_points().iter().map(ToString::to_string).collect();
    expect(&mut probe, "moves", &points.join(" "))
}

fn fen(subject: &Subject) -> Checked {
    let mut game = finished(subject.rules);
    game.undo();
    let set_up = Game::from_board(game.board().clone(), game.to_move()).expect("nobody has won");
    subject.ask(&mut subject.client()?, &set_up, quick()).map(drop)
}

fn limits(subject: &Subject) -> Checked {
    let (mut client, game) = (subject.client()?, opened(subject.rules));
    let clock = |ms| Go { p1time: Some(ms), p2time: Some(ms), ..Go::default() };
    let smallest = [
        Go { depth: Some(1), ..Go::default() },
        Go { nodes: Some(1), ..Go::default() },
        clock(500),
        clock(-5),
    ];
    smallest.into_iter().try_for_each(|go| subject.ask(&mut client, &game, go).map(drop))
}

fn search_moves(subject: &Subject) -> Checked {
    let corner = Move::from(subject.rules.size().point(0));
    let best = subject.ask_afresh(Go { searchmoves: vec![corner], ..quick() })?.best;
    require(best == corner, || format!("only {corner} was allowed, and it played {best}"))
}

fn full_info(subject: &Subject) -> Checked {
    let answer = subject.ask_afresh(quick())?;
    let info = answer.lines.first().cloned().unwrap_or_default();
    let fields = [
        ("depth", info.depth.is_some()),
        ("score", info.score.is_some()),
        ("nodes", info.nodes.is_some()),
        ("nps", info.nps.is_some()),
        ("time", info.time.is_some()),
        ("pv that starts with the move played", info.pv.first() == Some(&answer.best)),
    ];
    fields.iter().try_for_each(|(name, there)| require(*there, || format!("it has no {name}")))
}

fn infinite(subject: &Subject) -> Checked {
    // One move from the end, where a search soon has nothing left to find.
    let (mut probe, mut game) = (Probe::start(subject)?, finished(subject.rules));
    game.undo();
    probe.position(&game)?;
    probe.send("go infinite")?;
    let (mut replies, deadline) = (probe.sync()?, Instant::now() + Duration::from_millis(300));
    while let Some(line) = probe.process.read_line(deadline)? {
        replies.extend(line.parse().ok().filter(|reply| matches!(reply, Reply::BestMove(_))));
    }
    if replies.iter().any(|reply| matches!(reply, Reply::BestMove(_))) {
        return Err(Finding::Failed("bestmove came before stop".to_owned()));
    }
    probe.command(&Command::Stop)?;
    probe.legal_move(&game).map(drop)
}

fn go_after_stop(subject: &Subject) -> Checked {
    let (mut probe, game) = (Probe::start(subject)?, opened(subject.rules));
    probe.position(&game)?;
    probe.send("go infinite\nstop\ngo infinite\nstop\ngo infinite\nstop")?;
    (0..3).try_for_each(|_| probe.legal_move(&game).map(drop))
}

fn require_none(replies: &[Reply]) -> Checked {
    let last = replies.last().map(ToString::to_string).unwrap_or_default();
    require(replies.last() == Some(&Reply::BestMove(None)), || format!("it answered '{last}'"))
}

fn finished_game(subject: &Subject) -> Checked {
    let mut probe = Probe::start(subject)?;
    probe.position(&finished(subject.rules))?;
    probe.send(format_args!("go movetime {QUICK}"))?;
    require_none(&probe.best_move()?)
}

fn require_error(replies: &[Reply], word: &str) -> Checked {
    let named = |reply: &Reply| matches!(reply, Reply::Error(cause) if cause.contains(word));
    require(replies.iter().any(named), || format!("no error line names '{word}'"))
}

fn errors(subject: &Subject) -> Checked {
    let mut probe = Probe::start(subject)?;
    probe.send("frobnicate")?;
    require_error(&probe.sync()?, "frobnicate")?;
    probe.send("go frobnicate=1")?;
    let replies = probe.best_move()?;
    require_error(&replies, "frobnicate").and_then(|()| require_none(&replies))?;
    expect(&mut probe, "frobnicate", "error")
}

fn refused_position(subject: &Subject) -> Checked {
    let (mut probe, game) = (Probe::start(subject)?, opened(subject.rules));
    probe.send(format_args!("position startpos moves a1 a1\ngo movetime {QUICK}"))?;
    let replies = probe.best_move()?;
    require_error(&replies, "a1").and_then(|()| require_none(&replies))?;
    probe.position(&game)?;
    probe.send(format_args!("go movetime {QUICK}"))?;
    probe.legal_move(&game).map(drop)
}

fn end_of_input(subject: &Subject) -> Checked {
    let (mut probe, game) = (Probe::start(subject)?, opened(subject.rules));
    probe.position(&game)?;
    probe.send(format_args!("go movetime {QUICK}\ngo infinite"))?;
    probe.process.close_input();
    (0..2).try_for_each(|_| probe.legal_move(&game).map(drop))?;
    probe.require_exit()
}
