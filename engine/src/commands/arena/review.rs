//! `lianzhu review`: finds the mistakes in a game.

use std::path::PathBuf;

use lianzhu_arena::analysis::{
    Cause, Mistake, Outlook, Review, Win, WinKind, opening_stones, review_turns,
};
use lianzhu_client::Spec;
use lianzhu_records::Format;
use lianzhu_rules::{Rules, Threat, Verdict};
use serde_json::{Value, json};

use super::analyse::last_position;
use super::console;
use super::convert::Source;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The engine that judges, with its limit for each position [default: movetime=200]
    #[arg(short, long, value_name = "SPEC")]
    engine: Option<Spec>,
    /// Also write the game as SGF, with a comment and the better line at each mistake
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut games = args.source.read(args.out.as_deref())?;
    if games.len() > 1 {
        let (name, count) = (args.source.file.display(), games.len());
        console::warn(format_args!(
            "{name} holds {count} games: reviewing the first; --index picks another"
        ));
    }
    let turns = last_position(&games[0]);
    let game = turns.game();
    let bar = console::progress_bar("positions");
    let review = review_turns(
        &turns,
        &args.engine.unwrap_or_default(),
        &console::launch()?,
        |done, total| {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        },
    )?;
    bar.finish_and_clear();
    if args.json {
        console::print_json(&json(&review))
    } else {
        console::print(&text(&review, opening_stones(&turns)))
    }?;
    if let Some(path) = &args.out {
        let losing = review.losing_move();
        review.annotate(&mut games[0], |mistake| {
            let verdict = if Some(mistake) == losing { " This move lost the game." } else { "" };
            format!("{}.{verdict}", describe(mistake, game.rules()))
        });
        lianzhu_records::write_file(path, &games, Format::Sgf)?;
    }
    Ok(())
}

fn text(review: &Review, opening: usize) -> String {
    let (rules, count) = (review.game.rules(), review.game.moves().len());
    let line = |mistake: &Mistake| {
        format!("{:>3}. {:?} {}\n", mistake.index + 1, mistake.side, describe(mistake, rules))
    };
    let lines: String = review.mistakes.iter().map(line).collect();
    let conclusion = match (review.losing_move(), review.loser()) {
        (Some(Mistake { index, side, played, better, before, .. }), _) => {
            let instead = match before.verdict {
                Some(Verdict::Win) => "would have won",
                _ => "was the best defence",
            };
            format!(
                "The losing move was {side:?}'s {played}, move {}; {better} {instead}.",
                index + 1
            )
        }
        (None, Some(side)) if opening > 0 && review.outlooks[opening].verdict.is_some() => {
            format!("{side:?} was lost when the opening ended, after move {opening}.")
        }
        (None, Some(side)) if review.outlooks[0].verdict.is_some() => {
            format!("{side:?} was lost from the start.")
        }
        (None, Some(side)) => format!("{side:?} lost, but the engine found no defence to show."),
        (None, None) if review.game.is_over() => "The game was drawn.".to_owned(),
        (None, None) => "The game is unfinished, and neither side is proven lost.".to_owned(),
    };
    let found = if lines.is_empty() { "No mistakes found.\n" } else { &lines };
    format!("{rules}, {count} move{}\n\n{found}\n{conclusion}\n", if count == 1 { "" } else { "s" })
}

/// `a15 leaves a four unblocked (48% -> lost); better was h4`
fn describe(mistake: &Mistake, rules: Rules) -> String {
    let Mistake { played, better, before, after, cause, .. } = mistake;
    let (before, after) = match before.distance.zip(after.distance) {
        Some((far, near)) if before.verdict == after.verdict => {
            (format!("{} in {far}", outlook(before)), format!("{} in {near}", outlook(after)))
        }
        _ => (outlook(before), outlook(after)),
    };
    format!("{played} {} ({before} -> {after}); better was {better}", reason(*cause, rules))
}

fn outlook(outlook: &Outlook) -> String {
    match outlook.verdict {
        Some(Verdict::Win) => "won".to_owned(),
        Some(Verdict::Draw) => "drawn".to_owned(),
        Some(Verdict::Loss) => "lost".to_owned(),
        None => format!("{:.0}%", (100.0 * outlook.win_rate).clamp(1.0, 99.0)),
    }
}

/// Fours and threes are named only in games of five in a row.
fn reason(cause: Cause, rules: Rules) -> String {
    let five = rules.k() == 5;
    let win = |Win { moves, kind }| {
        let how = match kind {
            WinKind::AtOnce => return "a win at once".to_owned(),
            WinKind::Fours if five => "a win by fours",
            WinKind::Fours | WinKind::Threats => "a win by threats",
            WinKind::Other => "a forced win",
        };
        moves.map_or(how.to_owned(), |moves| format!("{how} in {moves}"))
    };
    let threat = |threat| match threat {
        Threat::DoubleThree if five => "a double three",
        Threat::FourThree if five => "a four-three",
        Threat::DoubleFour if five => "a double four",
        Threat::OpenFour if five => "an open four",
        _ => "a double threat",
    };
    match cause {
        Cause::Foul(foul) => format!("is forbidden: {foul}"),
        Cause::MissesWin(missed) => format!("misses {}", win(missed)),
        Cause::AllowsWin(Win { kind: WinKind::AtOnce, .. }) if five => {
            "leaves a four unblocked".to_owned()
        }
        Cause::IgnoresOpenThree(allowed) if five => {
            format!("ignores an open three and allows {}", win(allowed))
        }
        Cause::AllowsWin(allowed) | Cause::IgnoresOpenThree(allowed) => {
            format!("allows {}", win(allowed))
        }
        Cause::Allows(allowed) => format!("allows {}", threat(allowed)),
        Cause::Misses(missed) => format!("misses {}", threat(missed)),
        Cause::Positional => "gives up ground".to_owned(),
    }
}

fn json(review: &Review) -> Value {
    let words = |moves: &[_]| moves.iter().map(ToString::to_string).collect::<Value>();
    let outlook = |outlook: &Outlook| {
        json!({
            "win_rate": outlook.win_rate,
            "proven": outlook.verdict.map(|verdict| verdict.to_string()),
            "distance": outlook.distance,
            "line": words(&outlook.line),
        })
    };
    let mistake = |mistake: &Mistake| {
        let cause = match mistake.cause {
            Cause::Foul(_) => "foul",
            Cause::MissesWin(_) => "misses_win",
            Cause::IgnoresOpenThree(_) | Cause::AllowsWin(_) => "allows_win",
            Cause::Allows(_) => "allows_threat",
            Cause::Misses(_) => "misses_threat",
            Cause::Positional => "positional",
        };
        json!({
            "number": mistake.index + 1,
            "side": format!("{:?}", mistake.side).to_lowercase(),
            "played": mistake.played.to_string(),
            "better": mistake.better.to_string(),
            "before": outlook(&mistake.before),
            "after": outlook(&mistake.after),
            "cause": cause,
            "reason": reason(mistake.cause, review.game.rules()),
        })
    };
    json!({
        "game": review.game.rules().to_string(),
        "moves": words(review.game.moves()),
        "black_win_rates": review.black_win_rates(),
        "mistakes": review.mistakes.iter().map(mistake).collect::<Value>(),
        "losing_move": review.losing_move().map(mistake),
    })
}
