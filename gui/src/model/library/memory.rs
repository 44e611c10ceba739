//! Which of an engine's findings the library should remember.

use lianzhu_arena::analysis::Review;
use lianzhu_protocol::Info;
use lianzhu_rules::{Analysis, Game, Score, Verdict};

/// The best line, and the proof against each other move that is shown to lose.
pub fn of_lines(game: &Game, lines: &[Info], engine: &str) -> Vec<(Game, Analysis)> {
    let mut worth_keeping = Vec::new();
    for (rank, line) in lines.iter().enumerate() {
        let Some(score) = line.score else { continue };
        let analysis = Analysis {
            score,
            depth: line.depth.unwrap_or(0),
            nodes: line.nodes.unwrap_or(0),
            line: line.pv.clone(),
            engine: engine.to_owned(),
        };
        let mut after = game.clone();
        if let Score::Loss(plies) = score
            && after.play(line.pv[0]).is_ok()
            && !after.is_over()
        {
            let (score, line) = (Score::Win(plies.saturating_sub(1)), line.pv[1..].to_vec());
            worth_keeping.push((after, Analysis { score, line, ..analysis.clone() }));
        }
        if rank == 0 {
            worth_keeping.push((game.clone(), analysis));
        }
    }
    worth_keeping
}

/// The wins that a review has proven.
pub fn of_review(review: &Review, engine: &str) -> Vec<(Game, Analysis)> {
    let mut game = review.game.start();
    let mut proofs = Vec::new();
    for (outlook, &played) in review.outlooks.iter().zip(review.game.moves()) {
        if outlook.is(Verdict::Win) {
            let plies = outlook.distance.map_or(0, |moves| (2 * moves).saturating_sub(1));
            let (line, engine) = (outlook.line.clone(), engine.to_owned());
            let proof = Analysis { score: Score::Win(plies), depth: 0, nodes: 0, line, engine };
            proofs.push((game.clone(), proof));
        }
        game.play(played).expect("a game's moves are legal");
    }
    proofs
}
