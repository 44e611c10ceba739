//! The board of the Analyse page.

use lianzhu_protocol::Info;
use lianzhu_rules::Game;

use super::{Mark, Scene, Tone, explorer, opening, words};
use crate::model::{Ask, Inquiry, Mode, Model, Tab};

/// A candidate that gives up more of the expected result than this is shown as a bad one.
const COSTLY: f64 = 0.15;

pub fn study_scene(model: &Model, game: &Game) -> Scene {
    let (document, appearance) = (&model.shared.document, model.shared.settings.appearance);
    if let Some(draft) = &document.draft {
        let bare = Scene::bare(draft.position.board.clone());
        return Scene { coordinates: appearance.coordinates, hover: draft.brush, ..bare };
    }
    let mut scene = recorded(model, game);
    let inquiry = model.analysis.inquiry();
    let is_marking = matches!(model.analysis.mode, Some(Mode::Markup(_)))
        || inquiry.is_some_and(Inquiry::takes_marks);
    scene.hover = (!game.is_over() && !is_marking).then_some(game.to_move());
    opening::mark(&mut scene, &document.turns_at(document.cursor), &[]);
    let lines = model.analysis.lines(document.cursor);
    if let Some(known) = model.library.explorer.known().filter(|_| inquiry.is_none() && !is_marking)
    {
        // The engine's own proofs come first, and its estimates last.
        candidates(
            &mut scene,
            &lines[..lines.iter().take_while(|it| words::proof(it).is_some()).count()],
        );
        explorer::mark_proofs(&mut scene, known);
        if model.analysis.tab == Tab::Library {
            explorer::mark_moves(&mut scene, known);
        }
    }
    if !matches!(model.analysis.mode, Some(Mode::Markup(_))) {
        candidates(&mut scene, lines);
    }
    let hovered = model.analysis.hovered.filter(|_| !is_marking);
    let mut shown = lines.iter().find(|line| hovered.is_some() && line.pv[0].point() == hovered);
    if let Some(Inquiry { ask, points, .. }) = inquiry {
        let mark = if *ask == Ask::Without { Mark::Excluded } else { Mark::Chosen };
        points.iter().for_each(|&point| scene.mark(point, mark.clone()));
        if matches!(ask, Ask::Fours | Ask::Balance(_)) {
            shown = lines.first();
        }
    }
    if let Some(line) = shown {
        scene.show_line(inquiry.map_or(game, |inquiry| &inquiry.game), &line.pv);
    }
    scene
}

/// The position with what the record says of it, and nothing of the engine's.
fn recorded(model: &Model, game: &Game) -> Scene {
    let (tree, cursor) = (model.shared.document.tree(), model.shared.document.cursor);
    let (notes, size) = (tree.notes(cursor), game.rules().size());
    let appearance = model.shared.settings.appearance;
    // The path may be longer than the game, which starts afresh after a move that the rules refuse.
    let stones = tree.path(cursor).into_iter().zip(0..);
    let stones: Vec<_> =
        stones.filter_map(|(node, number)| Some((tree.move_at(node)?.point()?, number))).collect();
    Scene {
        last: tree.move_at(cursor).and_then(|played| played.point()),
        numbers: if appearance.move_numbers { stones } else { Vec::new() },
        continuations: tree.children(cursor).filter_map(|it| tree.move_at(it)?.point()).collect(),
        labels: notes.labels(size),
        shapes: notes.marks(size),
        ..Scene::of(game, appearance)
    }
}

fn candidates(scene: &mut Scene, lines: &[Info]) {
    let best = lines.first().and_then(Info::win_rate);
    for (rank, line) in lines.iter().enumerate() {
        let Some(point) = line.pv[0].point() else { continue };
        let tone = match best.zip(line.win_rate()) {
            _ if rank == 0 => Tone::Best,
            Some((_, 0.0)) => Tone::Bad,
            Some((best, rate)) if best - rate > COSTLY => Tone::Bad,
            _ => Tone::Good,
        };
        let text = words::short_worth(line).unwrap_or_else(|| (rank + 1).to_string());
        scene.mark(point, Mark::Disc { tone, text });
    }
}
