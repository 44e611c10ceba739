//! What the window shows around its pages: its title, its notices, and trouble with an engine.

use std::path::Path;

use lianzhu_arena::analysis::AnalysisError;
use lianzhu_client::{Exit, Failure, FailureKind, Identity, Protocol};
use lianzhu_rules::{Game, IllegalMove};

use super::words;
use crate::i18n::tr;
use crate::model::{EngineEntry, EngineId, Handshake, Model, Notice, Run};

/// An engine, for the dialogs that choose or configure one.
#[derive(Clone, Debug, PartialEq)]
pub struct EngineView {
    pub id: EngineId,
    pub name: String,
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
        EngineView {
            id,
            name,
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

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn title(model: &Model) -> String {
    let document = &model.shared.document;
    let name = document.file.as_deref().map_or_else(|| words::rules(document.rules()), file_name);
    format!("{}{name} – {}", if document.unsaved { "• " } else { "" }, tr!("app-name"))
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
        FailureKind::BadMove(text) => {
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
    match (&failure.kind, failure.last_lines.last()) {
        (FailureKind::Exited(Exit::Status(_)), Some(line)) => {
            tr!("last-words", cause = cause, line = format!("{line:.120}"))
        }
        _ => cause,
    }
}

/// A passing remark, or a matter that needs a heading and an explanation.
pub fn notice(notice: &Notice) -> (String, Option<String>) {
    match notice {
        Notice::Copied => (tr!("copied"), None),
        Notice::Saved(path) => (tr!("saved", name = file_name(path)), None),
        Notice::Foul(point, foul) => (words::foul(*point, *foul), None),
        Notice::TwoWinners => (tr!("two-winners"), None),
        Notice::SavedMainLine(path) => {
            (tr!("saved-in-part"), Some(tr!("saved-in-part-body", name = file_name(path))))
        }
        Notice::PartlyRead(first, count) => (
            tr!("partly-read"),
            Some(tr!("partly-read-body", first = first.as_str(), count = count)),
        ),
        Notice::CannotOpen(cause) => (tr!("cannot-open"), Some(cause.clone())),
        Notice::CannotPaste(cause) => (tr!("cannot-paste"), Some(cause.clone())),
        Notice::CannotWrite(cause) => (tr!("cannot-write"), Some(cause.clone())),
        Notice::SetAside(path) => {
            (tr!("set-aside"), Some(tr!("set-aside-body", path = path.display().to_string())))
        }
        Notice::FromNewerRelease(path) => (
            tr!("newer-release"),
            Some(tr!("newer-release-body", path = path.display().to_string())),
        ),
    }
}
