//! The commands, each with its keys and its meaning on each page.

use lianzhu_arena::analysis::{tree_to_dot, tree_to_json};
use lianzhu_rules::{Move, NodeId, Transform};

use super::{Command, Input, Task, ToInput, always, task};
use crate::i18n::tr;
use crate::model::{
    AnalysisEvent, Appearance, Ask, Event, FileEvent, LabEvent, LibraryEvent, Model, Page,
};
use crate::model::{LabTab, TreeStep};
use crate::model::{LearnEvent, Section};
use crate::model::{PlayEvent, RecordEvent, ReviewEvent, SetupEvent, Source, Step, Tab, Tool};

fn playing(model: &Model, event: PlayEvent) -> Option<Input> {
    always(event).filter(|_| model.shared.page == Page::Play)
}

fn learning(model: &Model, event: LearnEvent) -> Option<Input> {
    always(event).filter(|_| model.shared.page == Page::Learn)
}

fn section(model: &Model, section: Section) -> Option<Input> {
    learning(model, LearnEvent::Show(section))
}

fn rules(model: &Model) -> Option<Input> {
    let (rules, opening_rule) = crate::view::record::game_in_view(model);
    task(Task::Rules(rules, opening_rule))
}

fn studying(model: &Model, event: impl Into<Event>) -> Option<Input> {
    let on_page = matches!(model.shared.page, Page::Analyse | Page::Lab);
    always(event).filter(|_| on_page && !model.shared.is_setting_up())
}

fn go(model: &Model, step: Step) -> Option<Input> {
    studying(model, AnalysisEvent::Go(step))
}

fn editing(model: &Model, event: AnalysisEvent) -> Option<Input> {
    studying(model, event).filter(|_| model.shared.document.cursor != NodeId::ROOT)
}

/// What only the Analyse page can show.
fn analysing(model: &Model, event: AnalysisEvent) -> Option<Input> {
    studying(model, event).filter(|_| model.shared.page == Page::Analyse)
}

fn in_lab(model: &Model, tab: LabTab) -> Option<Input> {
    always(LabEvent::Show(tab)).filter(|_| model.shared.page == Page::Lab)
}

fn replay(model: &Model, step: TreeStep) -> Option<Input> {
    model.lab.shown_tree(&model.shared).and(always(LabEvent::Step(step)))
}

fn ask(model: &Model, ask: Ask) -> Option<Input> {
    analysing(model, AnalysisEvent::Ask(ask)).filter(|_| !model.shared.document.game().is_over())
}

fn transform(model: &Model, transform: Transform) -> Option<Input> {
    studying(model, RecordEvent::Transform(transform))
}

fn shift(model: &Model, right: i8, up: i8) -> Option<Input> {
    transform(model, Transform::Shift { right, up })
}

fn undo_edit(model: &Model) -> Option<Input> {
    let can_undo = !model.shared.document.history.done.is_empty();
    let record = studying(model, RecordEvent::Undo).filter(|_| can_undo);
    record.or(always(SetupEvent::Undo).filter(|_| model.shared.is_setting_up()))
}

fn redo_edit(model: &Model) -> Option<Input> {
    let can_redo = !model.shared.document.history.undone.is_empty();
    let record = studying(model, RecordEvent::Redo).filter(|_| can_redo);
    record.or(always(SetupEvent::Redo).filter(|_| model.shared.is_setting_up()))
}

fn source(model: &Model) -> Option<&Source> {
    model.shared.document.source.as_ref()
}

fn add_to_library(model: &Model) -> Option<Input> {
    let document = &model.shared.document;
    always(LibraryEvent::AddOpenGames).filter(|_| !document.is_filed() && !document.is_blank())
}

fn pass(model: &Model) -> Option<Input> {
    let pass = playing(model, PlayEvent::Move(Move::Pass));
    let pass = pass.or_else(|| studying(model, AnalysisEvent::Move(Move::Pass)));
    pass.filter(|_| model.shared.shown_game().can_pass())
}

fn restyle(model: &Model, change: fn(&mut Appearance)) -> Option<Input> {
    let mut appearance = model.shared.settings.appearance;
    change(&mut appearance);
    always(Event::Appearance(appearance))
}

/// The commands, under their headings in the shortcuts window.
#[rustfmt::skip]
pub fn groups() -> [(String, Vec<Command>); 8] {
    let command = |name, keys, title, to_input: ToInput| Command { name, keys, title, to_input };
    [
        (tr!("page-play"), vec![
            command("new-game", "<Control>n", tr!("new-game"), |_| task(Task::NewGame)),
            command("again", "<Control>r", tr!("play-again"), |_| always(PlayEvent::Again)),
            command("undo", "<Control>z", tr!("undo"), |m| playing(m, PlayEvent::Undo).or_else(|| undo_edit(m)).or_else(|| go(m, Step::Back)).or_else(|| learning(m, LearnEvent::Retry))),
            command("redo", "<Control><Shift>z", tr!("redo"), |m| playing(m, PlayEvent::Redo).or_else(|| redo_edit(m)).or_else(|| go(m, Step::Forward))),
            command("hint", "<Control>h", tr!("hint"), |m| playing(m, PlayEvent::Hint).or_else(|| learning(m, LearnEvent::Hint))),
            command("pass", "<Control><Shift>p", tr!("pass-turn"), pass),
            command("pause", "<Control>p", tr!("pause"), |m| playing(m, PlayEvent::TogglePause)),
            command("step", "<Control>period", tr!("step"), |m| playing(m, PlayEvent::Step)),
            command("rules", "F1", tr!("rules-of-game"), rules),
            command("coach", "", tr!("coach"), |m| always(LearnEvent::Coach(!m.shared.settings.coach))),
        ]),
        (tr!("page-learn"), vec![
            command("lessons", "<Control>1", tr!("lessons"), |m| section(m, Section::Lessons)),
            command("puzzles", "<Control>2", tr!("puzzles"), |m| section(m, Section::Puzzles)),
            command("progress", "<Control>3", tr!("your-progress"), |m| section(m, Section::Progress)),
            command("learn-forward", "Page_Down", tr!("learn-forward"), |m| learning(m, LearnEvent::Next)),
            command("learn-back", "Page_Up", tr!("learn-back"), |m| learning(m, LearnEvent::Previous)),
            command("all-lessons", "Escape", tr!("all-lessons"), |m| learning(m, LearnEvent::Leave).filter(|_| m.learn.section == Section::Lessons)),
            command("open-puzzles", "", tr!("open-puzzles"), |_| task(Task::OpenPuzzles)),
            command("solve", "", tr!("solve-as-puzzle"), |m| studying(m, LearnEvent::SolveOpenGames)),
        ]),
        (tr!("page-analyse"), vec![
            command("back", "Page_Up <Alt>Left", tr!("go-back"), |m| go(m, Step::Back)),
            command("forward", "Page_Down <Alt>Right", tr!("go-forward"), |m| go(m, Step::Forward)),
            command("start", "Home", tr!("go-start"), |m| go(m, Step::Start)),
            command("end", "End", tr!("go-end"), |m| go(m, Step::End)),
            command("previous-variation", "<Alt>Up", tr!("previous-variation"), |m| go(m, Step::PreviousVariation)),
            command("next-variation", "<Alt>Down", tr!("next-variation"), |m| go(m, Step::NextVariation)),
            command("tab-moves", "<Control>1", tr!("moves"), |m| analysing(m, AnalysisEvent::Show(Tab::Moves))),
            command("tab-tree", "<Control>2", tr!("variations"), |m| analysing(m, AnalysisEvent::Show(Tab::Tree))),
            command("tab-library", "<Control>3", tr!("library-of-position"), |m| analysing(m, AnalysisEvent::Show(Tab::Library))),
            command("dismiss", "Escape", tr!("close-bar"), |m| m.analysis.mode.as_ref().and(analysing(m, AnalysisEvent::Dismiss))),
            command("promote", "", tr!("promote"), |m| editing(m, AnalysisEvent::Promote)),
            command("delete", "<Control>Delete", tr!("delete-move"), |m| editing(m, AnalysisEvent::Delete)),
            command("undo-edit", "", tr!("undo-edit"), undo_edit),
            command("redo-edit", "", tr!("redo-edit"), redo_edit),
            command("analyse", "<Control>e", tr!("engine-analysis"), |m| studying(m, AnalysisEvent::ToggleEngine)),
            command("review", "<Control><Shift>r", tr!("review-game"), |_| always(ReviewEvent::Start)),
            command("play-from-here", "<Control>Return", tr!("play-from-here"), |m| studying(m, PlayEvent::From(m.shared.document.cursor))),
            command("set-up", "<Control>b", tr!("set-up"), |_| always(SetupEvent::Begin)),
        ]),
        (tr!("ask-engine"), vec![
            command("threat", "<Control>t", tr!("ask-threat"), |m| ask(m, Ask::Threat)),
            command("defences", "<Control>d", tr!("ask-defences"), |m| ask(m, Ask::Defences)),
            command("fours", "<Control>u", tr!("ask-fours"), |m| ask(m, Ask::Fours)),
            command("balance-one", "", tr!("ask-balance-one"), |m| ask(m, Ask::Balance(1))),
            command("balance-two", "", tr!("ask-balance-two"), |m| ask(m, Ask::Balance(2))),
            command("exclude", "<Control>minus", tr!("ask-without"), |m| ask(m, Ask::Without)),
            command("choose", "<Control>equal", tr!("ask-among"), |m| ask(m, Ask::Among)),
            command("add-line", "Insert", tr!("add-best-line"), |m| analysing(m, AnalysisEvent::AddLine(0))),
            command("analysis-settings", "", tr!("analysis-settings-item"), |_| task(Task::AnalysisSettings)),
        ]),
        (tr!("editing"), vec![
            command("markup", "<Control><Shift>m", tr!("markup"), |m| analysing(m, AnalysisEvent::Use(Tool::Label(String::new())))),
            command("find", "<Control>f", tr!("find-in-comments"), |m| analysing(m, AnalysisEvent::Find(String::new()))),
            command("game-info", "<Control>i", tr!("game-info-item"), |m| task(Task::GameInfo).filter(|_| m.shared.page != Page::Match)),
            command("rotate-right", "<Control>bracketright", tr!("rotate-right"), |m| transform(m, Transform::RotateRight)),
            command("rotate-left", "<Control>bracketleft", tr!("rotate-left"), |m| transform(m, Transform::RotateLeft)),
            command("mirror-across", "<Control>backslash", tr!("mirror-across"), |m| transform(m, Transform::MirrorLeftRight)),
            command("mirror-down", "", tr!("mirror-down"), |m| transform(m, Transform::MirrorTopBottom)),
            command("shift-left", "<Alt><Shift>Left", tr!("shift-left"), |m| shift(m, -1, 0)),
            command("shift-right", "<Alt><Shift>Right", tr!("shift-right"), |m| shift(m, 1, 0)),
            command("shift-up", "<Alt><Shift>Up", tr!("shift-up"), |m| shift(m, 0, 1)),
            command("shift-down", "<Alt><Shift>Down", tr!("shift-down"), |m| shift(m, 0, -1)),
        ]),
        (tr!("page-lab"), vec![
            command("lab-comparison", "<Control>1", tr!("comparison"), |m| in_lab(m, LabTab::Comparison)),
            command("lab-tree", "<Control>2", tr!("search-tree"), |m| in_lab(m, LabTab::Tree)),
            command("lab-evaluators", "<Control>3", tr!("evaluators-tab"), |m| in_lab(m, LabTab::Evaluators)),
            command("lab-experiments", "<Control>4", tr!("experiments"), |m| in_lab(m, LabTab::Experiments)),
            command("first-step", "bracketleft", tr!("first-step"), |m| replay(m, TreeStep::First)),
            command("previous-step", "comma", tr!("previous-step"), |m| replay(m, TreeStep::Previous)),
            command("next-step", "period", tr!("next-step"), |m| replay(m, TreeStep::Next)),
            command("step-over", "slash", tr!("skip-ahead"), |m| replay(m, TreeStep::Over)),
            command("whole-search", "bracketright", tr!("whole-search"), |m| replay(m, TreeStep::Last)),
        ]),
        (tr!("files"), vec![
            command("open", "<Control>o", tr!("open"), |_| task(Task::Open)),
            command("save", "<Control>s", tr!("save"), |_| always(FileEvent::Save)),
            command("save-as", "<Control><Shift>s", tr!("save-as"), |_| task(Task::SaveAs)),
            command("library", "<Control>g", tr!("library"), |_| task(Task::Library)),
            command("import", "<Control><Shift>i", tr!("import-item"), |_| task(Task::Import)),
            command("add-to-library", "", tr!("add-to-library"), add_to_library),
            command("encoding", "", tr!("choose-encoding"), |m| source(m).and(task(Task::Encoding))),
            command("warnings", "", tr!("show-warnings"), |m| source(m)?.warnings.first().and(task(Task::Warnings))),
            command("export", "<Control><Shift>e", tr!("export-image"), |_| task(Task::ExportImage)),
            command("export-svg", "", tr!("export-svg"), |_| task(Task::ExportSvg)),
            command("export-dot", "", tr!("export-dot"), |m| m.lab.findings.tree.as_ref().and(always(LabEvent::Export("tree.dot", tree_to_dot)))),
            command("export-json", "", tr!("export-json"), |m| m.lab.findings.tree.as_ref().and(always(LabEvent::Export("tree.json", tree_to_json)))),
            command("copy", "<Control>c", tr!("copy-position"), |_| always(FileEvent::Copy)),
            command("paste", "<Control>v", tr!("paste-position"), |_| task(Task::Paste)),
        ]),
        (tr!("general"), vec![
            command("page-play", "<Alt>1", tr!("page-play"), |_| always(Event::Show(Page::Play))),
            command("page-analyse", "<Alt>2", tr!("page-analyse"), |_| always(Event::Show(Page::Analyse))),
            command("page-lab", "<Alt>3", tr!("page-lab"), |_| always(Event::Show(Page::Lab))),
            command("page-match", "<Alt>4", tr!("page-match"), |_| always(Event::Show(Page::Match))),
            command("page-learn", "<Alt>5", tr!("page-learn"), |_| always(Event::Show(Page::Learn))),
            command("coordinates", "<Control>k", tr!("coordinates"), |m| restyle(m, |it| it.coordinates ^= true)),
            command("numbers", "<Control>m", tr!("move-numbers"), |m| restyle(m, |it| it.move_numbers ^= true)),
            command("new-window", "", tr!("open-it"), |_| task(Task::NewWindow)),
            command("new-match", "", tr!("new-match"), |_| task(Task::NewMatch)),
            command("engines", "<Control>comma", tr!("engines"), |_| task(Task::Engines)),
            command("log", "<Control>l", tr!("protocol-log"), |_| task(Task::Log)),
            command("full-screen", "F11", tr!("full-screen"), |_| task(Task::FullScreen)),
            command("shortcuts", "<Control>question", tr!("shortcuts"), |_| task(Task::Shortcuts)),
            command("about", "", tr!("about"), |_| task(Task::About)),
            command("quit", "<Control>q <Control>w", tr!("quit"), |_| task(Task::Quit)),
        ]),
    ]
}
