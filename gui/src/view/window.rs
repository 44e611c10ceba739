//! What the window says of the engines, and of trouble with them.

use std::path::Path;

use lianzhu_arena::analysis::AnalysisError;
use lianzhu_client::{Exit, Failure, FailureKind, Identity, Protocol};
use lianzhu_rules::{Game, IllegalMove, printable};

use super::{names, words};
use crate::i18n::tr;
use crate::model::{EngineEntry, EngineId, Handshake, Model, Run};

/// An engine, for the dialogs that choose or configure one.
#[derive(Clone, Debug, PartialEq)]
pub struct EngineView {
    pub id: EngineId,
    pub name: String,
    /// Its name among the players.
    pub opponent: String,
    pub entry: EngineEntry,
    pub identity: Option<Identity>,
    pub status: String,
    pub analyses: bool,
}

pub fn engines(model: &Model) -> Vec<EngineView> {
    let engine = |id| {
        let (entry, name) = (model.shared.settings.entry(id), model.shared.engine_name(id));
        let status = match model.shared.engines.handshakes.get(&id) {
            Some(Handshake::Known(identity)) => {
                let said = [identity.name.clone(), identity.author.clone()].into_iter().flatten();
                said.chain([protocol(entry.protocol).to_owned()]).collect::<Vec<_>>().join(" · ")
            }
            Some(Handshake::Failed(cause)) => failure(&name, cause),
            _ => tr!("engine-starting"),
        };
        let identity = model.shared.engines.identity(id).cloned();
        let (opponent, status) = (names::opponent(&model.shared, id), printable(&status).into());
        EngineView {
            id,
            name,
            opponent,
            entry,
            identity,
            status,
            analyses: id == model.shared.settings.analyst,
        }
    };
    model.shared.settings.engine_ids().map(engine).collect()
}

pub fn protocol(protocol: Protocol) -> &'static str {
    match protocol {
        Protocol::Uci => "UCI",
        Protocol::Ugi => "UGI",
        Protocol::Gomocup => "Gomocup",
    }
}

pub fn trouble(model: &Model) -> Option<String> {
    let (engine, error) = model.shared.engines.trouble.as_ref()?;
    Some(fault(&model.shared.engine_name(*engine), error))
}

/// Why a run in the Lab has nothing to show, if there is a reason.
pub fn obstacle(model: &Model, game: &Game, run: &Run) -> Option<String> {
    match run {
        Run::Failed(error) => Some(fault(&model.shared.engine_name(EngineId::OWN), error)),
        _ => game.is_over().then(|| tr!("lab-game-over")),
    }
}

pub fn fault(name: &str, error: &AnalysisError) -> String {
    match error {
        AnalysisError::Engine(cause) => failure(name, cause),
        AnalysisError::Illegal(IllegalMove::Taken(point)) => {
            tr!("engine-played-taken", name = name, point = point.to_string())
        }
        AnalysisError::Illegal(IllegalMove::OffBoard(point, _)) => {
            tr!("engine-played-off-board", name = name, point = point.to_string())
        }
        AnalysisError::Illegal(IllegalMove::Opening(_, fault)) => {
            tr!("engine-broke-opening", name = name, cause = fault.to_string())
        }
        AnalysisError::Illegal(IllegalMove::NoOpeningRule(action)) => {
            tr!("engine-bad-move", name = name, text = action.to_string())
        }
        AnalysisError::Illegal(_) => tr!("engine-passed", name = name),
        AnalysisError::NoScore => tr!("engine-gives-no-score", name = name),
        other => other.to_string(),
    }
}

pub fn failure(name: &str, failure: &Failure) -> String {
    let shown = |path: &Path| path.display().to_string();
    let cause = match &failure.kind {
        FailureKind::NotFound(path) | FailureKind::NoFolder(path) => {
            tr!("engine-not-found", path = shown(path))
        }
        FailureKind::NotExecutable(path) => tr!("engine-not-executable", path = shown(path)),
        FailureKind::CannotStart(path, cause) => {
            tr!("engine-cannot-start", path = shown(path), cause = cause.as_str())
        }
        FailureKind::NoHandshake(spoken, _) => {
            tr!("engine-no-handshake", name = name, protocol = protocol(*spoken))
        }
        FailureKind::Exited(Exit::Status(status)) => {
            tr!("engine-exited", name = name, status = status)
        }
        FailureKind::Exited(Exit::Signal(signal)) => {
            tr!("engine-killed", name = name, signal = signal)
        }
        FailureKind::Silence(time) => {
            tr!("engine-silent", name = name, time = words::duration(*time))
        }
        FailureKind::Exited(Exit::ClosedOutput)
        | FailureKind::NotReading
        | FailureKind::Cancelled => {
            tr!("engine-gone", name = name)
        }
        FailureKind::BadMove(text) | FailureKind::BadSwap2(text) => {
            tr!("engine-bad-move", name = name, text = format!("{text:.40}"))
        }
        FailureKind::Illegal(best, _) => {
            tr!("engine-bad-move", name = name, text = best.to_string())
        }
        FailureKind::CannotPass => tr!("engine-cannot-pass", name = name),
        FailureKind::Refused(text) => {
            tr!("engine-refused", name = name, text = format!("{text:.200}"))
        }
        FailureKind::UnsupportedGame(rules) => {
            tr!("engine-unsupported", name = name, game = words::rules(*rules))
        }
    };
    let told = match (&failure.kind, failure.last_lines.last()) {
        (FailureKind::Exited(Exit::Status(_)), Some(line)) => {
            tr!("last-words", cause = cause, line = format!("{line:.120}"))
        }
        _ => cause,
    };
    printable(&told).into_owned()
}
