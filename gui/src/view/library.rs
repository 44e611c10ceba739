//! What the library's window shows.

use lianzhu_library::{Filter, Import, Imported, Kind, OpeningResults, Summary};
use lianzhu_rules::{Move, printable, printable_lines};

use super::{record, words};
use crate::i18n::tr;
use crate::model::{Library, LibraryEvent, Listing, Outcome, Shelf, Work};

/// The warnings of an import that are listed.
const WARNINGS: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct LibraryView {
    pub shelf: Shelf,
    pub keeps_to_board: bool,
    /// How much was found, or why nothing was.
    pub summary: String,
    pub rows: Vec<RowView>,
    pub has_more: bool,
    /// What is being done, and its progress from 0 to 1 if it can be cancelled.
    pub work: Option<(String, Option<f64>)>,
    /// How the last work ended, and what undoes it.
    pub outcome: Option<(String, Option<LibraryEvent>)>,
    /// Whether the search has more to it than a player.
    pub is_narrowed: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RowView {
    pub title: String,
    /// At the right of the title.
    pub figure: String,
    pub detail: String,
    pub pick: Option<Pick>,
    pub removal: Option<Removal>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Pick {
    Move(Move),
    Library(LibraryEvent),
}

/// A button that asks before it acts.
#[derive(Clone, Debug, PartialEq)]
pub struct Removal {
    pub name: String,
    pub heading: String,
    pub body: String,
    pub verb: String,
    pub event: LibraryEvent,
}

pub fn library(library: &Library) -> LibraryView {
    let wanted = library.rows_wanted();
    let (summary, rows, total): (_, Vec<_>, _) = match &library.listing {
        None => (tr!("searching"), Vec::new(), 0),
        Some(Err(cause)) => (printable(cause).into_owned(), Vec::new(), 0),
        Some(Ok(Listing::Games(page))) => {
            let rows = page.records.iter().map(|it| removable_row(it, library.keeps_to_board));
            (found(library, page.total), rows.collect(), page.total as usize)
        }
        Some(Ok(Listing::Openings(all))) => {
            let summary = match printable(library.filter.player.trim()) {
                _ if all.is_empty() => found(library, 0),
                player if player.is_empty() => tr!("openings-of-black"),
                player => tr!("openings-of", player = player),
            };
            (summary, all.iter().take(wanted).map(opening_row).collect(), all.len())
        }
        Some(Ok(Listing::Imports(all))) => {
            let summary = tr!("import-count", count = all.len());
            (summary, all.iter().take(wanted).map(import_row).collect(), all.len())
        }
    };
    LibraryView {
        shelf: library.shelf,
        keeps_to_board: library.keeps_to_board,
        summary,
        has_more: rows.len() < total,
        is_narrowed: Filter { player: String::new(), ..library.filter.clone() }
            != Filter::default(),
        rows,
        work: library.work.map(|(work, done)| match work {
            Work::Importing => (tr!("importing"), Some(done)),
            Work::Undoing => (tr!("undoing-import"), None),
            Work::Exporting => (tr!("exporting"), Some(done)),
            Work::Reviewing => (tr!("reviewing-games"), Some(done)),
        }),
        outcome: library.outcome.as_ref().map(|it| outcome(it, library.assumed_renju)),
    }
}

fn found(library: &Library, total: u64) -> String {
    let is_filtered = library.keeps_to_board || library.filter != Filter::default();
    match total {
        0 if library.filter.kind == Kind::Game && !library.filter.comment.is_empty() => {
            tr!("nothing-found-in-games")
        }
        0 if is_filtered => tr!("nothing-found"),
        0 => tr!("library-is-empty"),
        _ => tr!("found-count", count = words::count(total)),
    }
}

pub fn game_row(game: &Summary, at_board: bool) -> RowView {
    let name = |name: &str| if name.is_empty() { "?".to_owned() } else { words::excerpt(name) };
    let title = match (&*game.black, &*game.white, &*game.name) {
        ("", "", "") if game.kind == Kind::Position => tr!("noted-position"),
        ("", "", "") => tr!("game-number", number = game.id.0),
        ("", "", title) => name(title),
        (black, white, _) => format!("{} – {}", name(black), name(white)),
    };
    let mut facts = vec![printable(&game.date).into_owned()];
    facts.extend(game.opening.map(words::named_opening));
    facts.extend((game.kind == Kind::Game).then(|| tr!("move-count", count = game.moves)));
    facts.push(words::game(game.rules, game.opening_rule));
    facts.push(words::excerpt(&game.event));
    facts.retain(|fact| !fact.is_empty());
    RowView {
        title,
        figure: game.outcome.map(|it| words::outcome(game.rules, it)).unwrap_or_default(),
        detail: facts.join(" · "),
        pick: Some(Pick::Library(LibraryEvent::Study { record: Box::new(game.clone()), at_board })),
        removal: None,
    }
}

fn removable_row(game: &Summary, at_board: bool) -> RowView {
    let row = game_row(game, at_board);
    let removal = Removal {
        name: tr!("delete-record", name = row.title.as_str()),
        heading: tr!("delete-record-heading"),
        body: tr!("delete-record-body", name = row.title.as_str()),
        verb: tr!("delete"),
        event: LibraryEvent::Delete(game.id),
    };
    RowView { removal: Some(removal), ..row }
}

fn opening_row(opening: &OpeningResults) -> RowView {
    let (stones, rules) =
        (words::line(opening.position.moves()), words::rules(opening.position.rules()));
    RowView {
        title: opening
            .name
            .map_or(stones.clone(), |name| format!("{} · {stones}", words::named_opening(name))),
        figure: tr!("won-and-lost", won = opening.wins, lost = opening.losses),
        detail: format!("{} · {rules}", words::games(opening.tally.games)),
        pick: Some(Pick::Library(LibraryEvent::StudyOpening(Box::new(opening.position.clone())))),
        removal: None,
    }
}

fn import_row(import: &Import) -> RowView {
    let name = words::excerpt(&import.name);
    let removal = Removal {
        name: tr!("undo-import-of", name = name.as_str()),
        heading: tr!("undo-import-heading"),
        body: tr!("undo-import-body", name = name.as_str()),
        verb: tr!("undo-import"),
        event: LibraryEvent::UndoImport(import.id),
    };
    RowView {
        title: name,
        figure: import.time.clone(),
        detail: amounts(import.games, import.studies, import.positions),
        pick: None,
        removal: Some(removal),
    }
}

fn amounts(games: u64, studies: u64, positions: u64) -> String {
    let mut parts = Vec::new();
    parts.extend((games > 0).then(|| words::games(games)));
    parts.extend((studies > 0).then(|| tr!("study-count", count = studies)));
    parts.extend((positions > 0).then(|| tr!("position-count", count = words::count(positions))));
    parts.join(" · ")
}

fn outcome(outcome: &Outcome, assumed_renju: bool) -> (String, Option<LibraryEvent>) {
    let text = match outcome {
        Outcome::Imported(it) => {
            return (imported(it, assumed_renju), it.id.map(LibraryEvent::UndoImport));
        }
        Outcome::ImportUndone => tr!("import-undone"),
        Outcome::Exported(path) => tr!("exported-to", path = path.display().to_string()),
        Outcome::Reviewed(count) => tr!("games-reviewed", games = words::games(*count as u64)),
        Outcome::Cancelled => tr!("work-cancelled"),
        Outcome::Failed(cause) => tr!("work-failed", cause = cause.as_str()),
    };
    (printable_lines(&text).into_owned(), None)
}

fn imported(imported: &Imported, assumed_renju: bool) -> String {
    let Imported { added, duplicates, skipped, studies, positions, warnings, .. } = imported;
    let mut lines = vec![match imported.id {
        Some(_) => tr!("import-added", what = amounts(*added, *studies, *positions)),
        None => tr!("import-added-nothing"),
    }];
    lines.extend(
        (*duplicates > 0).then(|| tr!("import-duplicates", games = words::games(*duplicates))),
    );
    lines.extend((*skipped > 0).then(|| tr!("import-skipped", games = words::games(*skipped))));
    lines.extend(assumed_renju.then(|| tr!("import-assumed-renju")));
    lines.extend(record::bullets(warnings, WARNINGS));
    printable_lines(&lines.join("\n")).into_owned()
}
