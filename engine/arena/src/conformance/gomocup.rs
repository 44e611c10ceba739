//! The checks of a Gomocup engine, beyond the moves that every engine is asked for.

use std::time::{Duration, Instant};

use lianzhu_client::FailureKind;
use lianzhu_protocol::gomocup::{Command, Reply, Xy};

use super::probe::Probe;
use super::{Check, Checked, Finding, QUICK, Subject, require};

pub fn checks() -> Vec<Check> {
    vec![
        Check::new("START 20", |subject| started(subject, 20).map(drop)),
        Check::new("INFO is never answered", silent_info),
        Check::new("ABOUT", about),
        Check::new("an unknown command gets UNKNOWN", unknown_command),
        Check::new("RESTART", |subject| optional(subject, |_| Command::Restart)),
        Check::new("TAKEBACK", |subject| optional(subject, Command::TakeBack)),
        Check::new("RECTSTART", rectangle),
    ]
}

/// The next line that is not `MESSAGE` or `DEBUG`, if one comes in time.
fn answer(probe: &mut Probe, patience: Duration) -> Checked<Option<String>> {
    let deadline = Instant::now() + patience;
    while let Some(line) = probe.process.read_line(deadline)? {
        let chat = matches!(line.parse(), Ok(Reply::Message(_) | Reply::Debug(_)));
        if !chat && !line.trim().is_empty() {
            // Some engines drop a command that arrives just as they answer.
            std::thread::sleep(Duration::from_millis(10));
            return Ok(Some(line));
        }
    }
    Ok(None)
}

fn required_answer(subject: &Subject, probe: &mut Probe) -> Checked<String> {
    let patience = subject.launch.patience;
    answer(probe, patience)?
        .ok_or_else(|| probe.process.overdue(FailureKind::Silence(patience)).into())
}

/// The answer to a command that an engine need not know.
fn optional_answer(probe: &mut Probe, patience: Duration) -> Checked<String> {
    answer(probe, patience)?.ok_or(Finding::Skipped("no answer".to_owned()))
}

fn started(subject: &Subject, side: u32) -> Checked<Probe> {
    let mut probe = Probe::start(subject)?;
    probe.send(Command::Start(side, None))?;
    let line = required_answer(subject, &mut probe)?;
    require(line.parse() == Ok(Reply::Ok), || format!("START {side} was answered '{line}'"))?;
    probe.send(format_args!("INFO timeout_turn {QUICK}"))?;
    Ok(probe)
}

fn in_game(subject: &Subject) -> Checked<Probe> {
    started(subject, subject.rules.size().width.into())
}

fn first_move(subject: &Subject, probe: &mut Probe) -> Checked<Xy> {
    probe.send(Command::Begin)?;
    let mut line = required_answer(subject, probe)?;
    if let Ok(Reply::Suggest(point)) = line.parse() {
        probe.send(format_args!("PLAY {point}"))?;
        line = required_answer(subject, probe)?;
    }
    match line.parse() {
        Ok(Reply::Move(point)) => Ok(point),
        _ => Err(Finding::Failed(format!("'{line}' came instead of a move"))),
    }
}

fn silent_info(subject: &Subject) -> Checked {
    let mut probe = in_game(subject)?;
    probe.send("INFO timeout_match 0\nINFO game_type 1\nINFO frobnicate 1")?;
    match first_move(subject, &mut probe) {
        Err(Finding::Failed(fault)) => Err(Finding::Failed(format!(
            "{fault}; an INFO line with an unknown key must be ignored whole"
        ))),
        moved => moved.map(drop),
    }
}

fn about(subject: &Subject) -> Checked {
    let mut probe = in_game(subject)?;
    probe.send(Command::About)?;
    let line = optional_answer(&mut probe, subject.slack())?;
    match line.parse() {
        Ok(Reply::About(_)) => Ok(()),
        Ok(Reply::Unknown(_)) => Err(Finding::Skipped("not supported".to_owned())),
        _ => Err(Finding::Failed(format!("'{line}' is not key=\"value\" pairs"))),
    }
}

fn unknown_command(subject: &Subject) -> Checked {
    let mut probe = in_game(subject)?;
    probe.send("FROBNICATE")?;
    let line = optional_answer(&mut probe, subject.slack())?;
    let refused = matches!(line.parse(), Ok(Reply::Unknown(_) | Reply::Error(_)));
    require(refused, || format!("it answered '{line}'"))?;
    first_move(subject, &mut probe).map(drop)
}

/// A command that empties the board after the engine's first move, so that it can begin again.
fn optional(subject: &Subject, command: fn(Xy) -> Command) -> Checked {
    let mut probe = in_game(subject)?;
    let played = first_move(subject, &mut probe)?;
    probe.send(command(played))?;
    let line = optional_answer(&mut probe, subject.slack())?;
    begins_after(subject, probe, &line)
}

/// In place of `START`, since a process hears only one of them. It has as long, to load.
fn rectangle(subject: &Subject) -> Checked {
    let mut probe = Probe::start(subject)?;
    probe.send(Command::RectStart(20, 15))?;
    let line = optional_answer(&mut probe, subject.launch.patience)?;
    begins_after(subject, probe, &line)
}

fn begins_after(subject: &Subject, mut probe: Probe, line: &str) -> Checked {
    match line.parse() {
        Ok(Reply::Ok) => {
            probe.send(format_args!("INFO timeout_turn {QUICK}"))?;
            first_move(subject, &mut probe).map(drop)
        }
        Ok(Reply::Unknown(_) | Reply::Error(_)) => {
            Err(Finding::Skipped("not supported".to_owned()))
        }
        _ => Err(Finding::Failed(format!("it answered '{line}'"))),
    }
}
