//! The checks of an engine that lists the option `Ponder`.

use std::thread;
use std::time::Duration;

use lianzhu_protocol::{Command, Go, Reply};

use super::probe::Probe;
use super::{Check, Checked, QUICK, Subject, opened, quick, require};

pub fn checks(subject: &Subject) -> Vec<Check> {
    if subject.identity.option("Ponder").is_none() {
        return Vec::new();
    }
    vec![
        Check::new("go ponder waits for ponderhit", |subject| {
            waits_for(subject, Command::PonderHit)
        }),
        Check::new("go ponder waits for stop", |subject| waits_for(subject, Command::Stop)),
    ]
}

fn waits_for(subject: &Subject, release: Command) -> Checked {
    let game = opened(subject.rules);
    let mut probe = Probe::start(subject)?;
    probe.command(&Command::SetOption { name: "Ponder".to_owned(), value: "true".to_owned() })?;
    probe.position(&game)?;
    probe.command(&Command::Go(Box::new(Go { ponder: true, ..quick() })))?;
    thread::sleep(Duration::from_millis(10 * QUICK));
    let has_moved = probe.sync()?.iter().any(|reply| matches!(reply, Reply::BestMove(_)));
    require(!has_moved, || format!("bestmove came before {release}"))?;
    probe.command(&release)?;
    probe.legal_move(&game).map(drop)
}
