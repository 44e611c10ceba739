//! What is always in view of the open record, and what is said and asked about its file.

use std::path::Path;

use lianzhu_rules::{
    NamedOpening, OpeningRule, RuleChangeError, Rules, TransformError, printable, printable_lines,
};

use super::words;
use crate::i18n::tr;
use crate::model::{Choice, Contest, Model, Notice, Objection, Page, Question, Shared};

/// The reader's warnings that a dialog lists.
const WARNINGS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RecordView {
    /// The file's name and the mark of unsaved work, if there is either.
    pub name: Option<String>,
    /// The rule in force, and a guessed encoding.
    pub facts: String,
    /// Whether there is anything about it to change.
    pub has_menu: bool,
}

/// Something to tell the user.
#[derive(Debug, PartialEq)]
pub enum Message {
    /// A passing remark.
    Toast(String),
    /// A remark with a button for a command. With 0 seconds it stays until it is closed.
    Offer { remark: String, label: String, command: &'static str, seconds: u32 },
    /// A heading and an explanation.
    Dialog(String, String),
}

#[derive(Debug, PartialEq)]
pub struct QuestionView {
    pub heading: String,
    pub body: String,
    /// The answer that loses something.
    pub risky: Option<(String, Choice)>,
    pub suggested: Option<(String, Choice)>,
}

fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy()).into_owned()
}

/// The name of the open file or study.
fn given_name(Shared { document, .. }: &Shared) -> Option<String> {
    let file = document.source.as_ref().map(|source| file_name(&source.path));
    file.or_else(|| document.study.as_ref().map(|study| words::excerpt(&study.name)))
}

/// That, or else the game's.
pub fn name(shared: &Shared) -> String {
    given_name(shared).unwrap_or_else(|| words::rules(shared.document.rules()))
}

pub fn title(Model { shared, .. }: &Model) -> String {
    let mark = if shared.document.is_unsaved() { "• " } else { "" };
    format!("{mark}{} – {}", name(shared), tr!("app-name"))
}

/// The game that the page shows, with its opening rule.
pub fn game_in_view(model @ Model { shared, .. }: &Model) -> (Rules, OpeningRule) {
    let exercise = (shared.page == Page::Learn).then(|| super::learn::learn(model).scene());
    match exercise.flatten() {
        Some(scene) => (scene.board.rules(), OpeningRule::None),
        None if shared.page == Page::Match => Contest::game(shared),
        None => (shared.document.rules(), shared.document.tree().opening_rule()),
    }
}

pub fn record(Model { shared, .. }: &Model) -> RecordView {
    if shared.page == Page::Match {
        let (rules, opening_rule) = Contest::game(shared);
        return RecordView { facts: words::game(rules, opening_rule), ..RecordView::default() };
    }
    let (document, source) = (&shared.document, shared.document.source.as_ref());
    let name = given_name(shared);
    let marked = |name: Option<String>| format!("• {}", name.unwrap_or_else(|| tr!("not-saved")));
    let rules = words::game(document.rules(), document.tree().opening_rule());
    let has_variants = document.rules().k() == 5;
    let is_assumed = has_variants && document.is_rule_assumed();
    let mut facts = vec![if is_assumed { tr!("rule-assumed", rule = rules) } else { rules }];
    let opening = NamedOpening::of(&shared.shown_game()).filter(|_| !shared.is_setting_up());
    facts.extend(opening.map(words::named_opening));
    let guessed = source.and_then(|source| source.guessed.as_deref());
    facts.extend(guessed.map(|encoding| tr!("encoding-guessed", encoding = encoding)));
    RecordView {
        name: if document.is_unsaved() { Some(marked(name)) } else { name },
        facts: facts.join(" · "),
        has_menu: has_variants || source.is_some(),
    }
}

pub fn question(question: &Question) -> QuestionView {
    match question {
        Question::SaveFirst => QuestionView {
            heading: tr!("unsaved"),
            body: tr!("unsaved-body"),
            risky: Some((tr!("discard"), Choice::Discard)),
            suggested: Some((tr!("save"), Choice::Save)),
        },
        Question::DiscardDraft => QuestionView {
            heading: tr!("discard-draft"),
            body: tr!("discard-draft-body"),
            risky: Some((tr!("discard"), Choice::DiscardDraft)),
            suggested: None,
        },
        Question::Replace(path, objection) => {
            let (heading, body) = objection_to(&file_name(path), objection);
            let replace = (tr!("replace"), Choice::Replace(objection.clone()));
            let risky = (*objection != Objection::ReadOnly).then_some(replace);
            QuestionView { heading, body, risky, suggested: Some((tr!("save-as"), Choice::SaveAs)) }
        }
    }
}

fn objection_to(name: &str, objection: &Objection) -> (String, String) {
    match objection {
        Objection::ReadOnly => (tr!("read-only"), tr!("read-only-body", name = name)),
        Objection::Changed => (tr!("file-changed"), tr!("file-changed-body", name = name)),
        Objection::Guessed(encoding) => {
            (tr!("replace-original"), tr!("replace-guessed-body", name = name, encoding = encoding))
        }
        Objection::PartlyRead => {
            (tr!("replace-original"), tr!("replace-partial-body", name = name))
        }
    }
}

pub fn notice(notice: &Notice) -> Message {
    let shown = |path: &Path| path.display().to_string();
    let (heading, body) = match notice {
        Notice::Copied => return Message::Toast(tr!("copied")),
        Notice::Saved(path) => return Message::Toast(tr!("saved", name = file_name(path))),
        Notice::Foul(point, foul) => return Message::Toast(words::foul(*point, *foul)),
        Notice::CannotTransform(error) => {
            return Message::Toast(match error {
                TransformError::NotSquare => tr!("not-square"),
                TransformError::OffBoard(point) => {
                    tr!("would-leave-board", point = point.to_string())
                }
                TransformError::OpeningRule => tr!("would-break-opening"),
                TransformError::Illegal(..) => tr!("would-break-rules"),
            });
        }
        Notice::TwoWinners => return Message::Toast(tr!("two-winners")),
        Notice::GuessedEncoding(encoding) => {
            let remark = tr!("read-by-guess", encoding = encoding);
            return Message::Offer {
                remark,
                label: tr!("change"),
                command: "encoding",
                seconds: 10,
            };
        }
        Notice::Filed => return to_library(tr!("game-filed")),
        Notice::LibraryFinished => return to_library(tr!("library-finished")),
        Notice::KeptAsPlayed => return Message::Toast(tr!("kept-as-played")),
        Notice::StudyUpdated => return Message::Toast(tr!("study-updated")),
        Notice::LibraryBusy => return Message::Toast(tr!("library-busy")),
        Notice::NotFiled(cause) => {
            (tr!("not-filed"), tr!("not-filed-body", cause = cause.as_str()))
        }
        Notice::OtherWindow => {
            let (remark, label) = (tr!("other-window"), tr!("open-it"));
            return Message::Offer { remark, label, command: "new-window", seconds: 0 };
        }
        Notice::SavedMainLine(path) => {
            (tr!("saved-in-part"), tr!("saved-in-part-body", name = file_name(path)))
        }
        Notice::RuleDoesNotFit(rules, error) => (tr!("rule-unchanged"), misfit(*rules, error)),
        Notice::PartlyRead(warnings) => (tr!("partly-read"), listed(warnings)),
        Notice::CannotOpen(cause) => (tr!("cannot-open"), cause.clone()),
        Notice::NoPuzzles(name) => {
            (tr!("nothing-to-solve"), tr!("nothing-to-solve-body", name = name.as_str()))
        }
        Notice::CannotPaste(cause) => (tr!("cannot-paste"), cause.clone()),
        Notice::CannotWrite(cause) => (tr!("cannot-write"), cause.clone()),
        Notice::SetAside(path) => (tr!("set-aside"), tr!("set-aside-body", path = shown(path))),
        Notice::FromNewerRelease(path) => {
            (tr!("newer-release"), tr!("newer-release-body", path = shown(path)))
        }
    };
    Message::Dialog(heading, printable_lines(&body).into_owned())
}

fn to_library(remark: String) -> Message {
    Message::Offer { remark, label: tr!("show"), command: "library", seconds: 4 }
}

fn misfit(rules: Rules, error: &RuleChangeError) -> String {
    match error {
        RuleChangeError::Move { number, .. } => {
            tr!("rule-refuses-move", rule = words::rules(rules), number = number)
        }
        _ => tr!("rule-refuses-stones", rule = words::rules(rules)),
    }
}

fn listed(warnings: &[String]) -> String {
    let mut lines = vec![tr!("partly-read-body")];
    lines.extend(bullets(warnings, WARNINGS));
    lines.join("\n")
}

pub fn bullets(warnings: &[String], most: usize) -> impl Iterator<Item = String> {
    let listed = warnings.iter().take(most).map(|warning| format!("• {warning:.200}"));
    let more = warnings.len().saturating_sub(most);
    listed.chain((more > 0).then(|| tr!("more-warnings", count = more)))
}
