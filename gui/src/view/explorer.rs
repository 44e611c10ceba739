//! What the library knows of the position: beside the board, and on it.

use lianzhu_library::{Known, KnownMove, Tally};
use lianzhu_protocol::Info;
use lianzhu_rules::{Game, Point, Score, Side, Verdict, printable_lines};

use super::library::game_row;
use super::{CommentView, Mark, Pick, RowView, Scene, Tone, words};
use crate::i18n::tr;
use crate::model::{Findings, Model};

/// The known moves that are listed. The board shows them all.
const LISTED: usize = 24;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExplorerView {
    pub summary: String,
    /// The comments of the records.
    pub remarks: String,
    pub moves: Vec<RowView>,
    /// The best analysis so far. It comes and goes as the engine works, so it is below the moves.
    pub analysis: String,
    pub games: Vec<RowView>,
    pub note: CommentView,
}

pub fn explorer(model: &Model, game: &Game) -> ExplorerView {
    let Findings { known, games } = match &model.library.explorer.findings {
        Some(Ok(findings)) => findings,
        Some(Err(cause)) => {
            return ExplorerView { remarks: cause.clone(), ..ExplorerView::default() };
        }
        None => return ExplorerView::default(),
    };
    let analysis = known.analysis.as_ref().map(|analysis| {
        let line = words::line(&analysis.line[..analysis.line.len().min(8)]);
        let (engine, depth) = (words::excerpt(&analysis.engine), analysis.depth);
        match analysis.score.verdict() {
            Some(_) => tr!("known-proof", worth = worth(analysis.score), line = line),
            None => tr!(
                "known-analysis",
                engine = engine,
                depth = depth,
                worth = worth(analysis.score),
                line = line
            ),
        }
    });
    let mut moves: Vec<_> =
        known.moves.iter().take(LISTED).map(|it| move_row(it, game.to_move())).collect();
    let unlisted = known.moves.len() - moves.len();
    moves.extend(
        (unlisted > 0).then(|| RowView {
            title: tr!("more-on-board", count = unlisted),
            ..RowView::default()
        }),
    );
    let note = (model.shared.document.cursor, known.own.comment.clone());
    ExplorerView {
        summary: summary(known, game),
        remarks: printable_lines(&format!("{:.2000}", known.comment)).into_owned(),
        moves,
        analysis: analysis.unwrap_or_default(),
        games: games.iter().flat_map(|page| &page.records).map(|it| game_row(it, true)).collect(),
        note: CommentView { text: Some(note), was_typed: true },
    }
}

fn summary(known: &Known, game: &Game) -> String {
    let side = words::side(game.rules(), game.to_move());
    match known.tally.games {
        0 if known.moves.is_empty() => tr!("position-unknown"),
        0 => tr!("no-games-here"),
        _ => tr!("results-for", side = side, results = results(known.tally, game.to_move())),
    }
}

fn results(tally: Tally, side: Side) -> String {
    let Tally { games, black_wins, white_wins, draws } = tally;
    let (won, lost) =
        if side == Side::Black { (black_wins, white_wins) } else { (white_wins, black_wins) };
    let unfinished = games - won - draws - lost;
    let [won, drawn, lost] = [won, draws, lost].map(words::count);
    let results =
        tr!("results", games = words::games(games), won = won, drawn = drawn, lost = lost);
    match unfinished {
        0 => results,
        _ => tr!("results-and-unfinished", results = results, count = words::count(unfinished)),
    }
}

/// A proof whose length is not known has no number.
fn as_line(score: Score) -> Info {
    match score {
        Score::Win(0) | Score::Loss(0) => Info { proven: score.verdict(), ..Info::default() },
        _ => Info { score: Some(score), ..Info::default() },
    }
}

fn worth(score: Score) -> String {
    words::worth(&as_line(score))
}

fn move_row(known: &KnownMove, mover: Side) -> RowView {
    let label = known.label.as_deref().map(words::excerpt).unwrap_or_default();
    let mut facts = Vec::new();
    facts.extend((known.tally.games > 0).then(|| results(known.tally, mover)));
    facts.extend(known.comment.iter().map(|it| words::excerpt(it)));
    RowView {
        title: format!("{}  {label}", words::turn(known.played)).trim_end().to_owned(),
        figure: known.score.map(worth).unwrap_or_default(),
        detail: facts.join(" · "),
        pick: Some(Pick::Move(known.played)),
        removal: None,
    }
}

fn points(known: &KnownMove) -> impl Iterator<Item = Point> {
    known.played.point().into_iter().chain(known.twins.iter().copied())
}

/// Marks the moves that are known to win or to lose.
pub fn mark_proofs(scene: &mut Scene, known: &Known) {
    for known in &known.moves {
        let Some(line) = known.score.map(as_line) else { continue };
        let (tone, verdict, moves) = match words::proof(&line) {
            Some((Verdict::Win, moves)) => (Tone::Best, Verdict::Win, moves),
            Some((Verdict::Loss, moves)) => (Tone::Bad, Verdict::Loss, moves),
            _ => continue,
        };
        let text = words::short_verdict(verdict, moves);
        points(known).for_each(|point| scene.mark(point, Mark::Disc { tone, text: text.clone() }));
    }
}

/// Marks each known move with its number of games, if it has any, and adds the library's labels to the record's.
pub fn mark_moves(scene: &mut Scene, known: &Known) {
    let on_moves = known.moves.iter().filter_map(|it| it.played.point().zip(it.label.clone()));
    for (point, text) in known.labels.iter().cloned().chain(on_moves) {
        if scene.label_at(point).is_none() {
            scene.labels.push((point, text));
        }
    }
    for &(point, shape) in &known.marks {
        if scene.shapes.iter().all(|(marked, _)| *marked != point) {
            scene.shapes.push((point, shape));
        }
    }
    for known in &known.moves {
        let Some(point) = known.played.point() else { continue };
        let text = match known.tally.games {
            0 => {
                scene
                    .continuations
                    .extend((!scene.continuations.contains(&point)).then_some(point));
                continue;
            }
            games @ ..10_000 => games.to_string(),
            games => format!("{}k", games / 1000),
        };
        scene.mark(point, Mark::Disc { tone: Tone::Neutral, text });
    }
}
