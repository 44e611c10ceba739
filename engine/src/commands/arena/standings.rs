//! A match's results, as a table or as JSON.

use std::fmt::Write;

use lianzhu_arena::matches::{Results, Shard, SprtState, Standing, Tally};
use lianzhu_arena::referee::ForfeitKind;
use lianzhu_arena::statistics::{Elo, Hypothesis, Model};
use lianzhu_rules::Side;
use serde_json::{Value, json};
use strum::VariantArray;

use super::console;
use super::table::{aligned, heading, milliseconds, or_dash};

pub fn print(results: &Results, as_json: bool) -> anyhow::Result<()> {
    if as_json { console::print_json(&json(results)) } else { console::print_text(&text(results)) }
}

fn text(results: &Results) -> String {
    let Results { rules, seed, shard, games, planned, engines, sprt } = results;
    let of = if games == planned { String::new() } else { format!(" of {planned}") };
    let share = if *shard == Shard::WHOLE { String::new() } else { format!(", shard {shard}") };
    let plural = if *planned == 1 { "" } else { "s" };
    let mut text = format!("{rules}: {games}{of} game{plural}, seed {seed}{share}\n\n");
    let names = "Engine,Wins,Losses,Draws,Forfeits,Score,As Black,As White,ms/move";
    text +=
        &aligned(&[heading(names)].into_iter().chain(engines.iter().map(row)).collect::<Vec<_>>());
    if engines.len() > 2 {
        text += &format!("\n{}", cross_table(engines));
    }
    let Tally { wins, losses, draws } = results.for_black();
    let _ = writeln!(text, "\nBlack won {wins}, White won {losses}, drawn {draws}");
    match &engines[..] {
        [first, second] => {
            let _ = writeln!(text, "Elo of {} against {}: {}", first.name, second.name, elo(first));
            let pairs = first.pairs.0.map(|count| count.to_string()).join(", ");
            let _ = writeln!(text, "Pairs in which it scored 0, 0.5, 1, 1.5, 2: {pairs}");
        }
        _ => text.extend(
            engines.iter().map(|e| format!("Elo of {} against the others: {}\n", e.name, elo(e))),
        ),
    }
    for engine in engines.iter().filter(|engine| engine.forfeits != [0; 4]) {
        let counts =
            ForfeitKind::VARIANTS.iter().zip(engine.forfeits).filter(|&(_, count)| count > 0);
        let counts: Vec<_> = counts.map(|(kind, count)| format!("{count} by {kind}")).collect();
        let _ = writeln!(text, "Forfeits of {}: {}", engine.name, counts.join(", "));
    }
    text.extend(sprt.map(|sprt| sprt_line(&sprt, *shard)));
    text
}

fn row(engine: &Standing) -> Vec<String> {
    let total = engine.total();
    let counts = [total.wins, total.losses, total.draws, engine.forfeits.iter().sum()];
    let mut row = vec![engine.name.clone()];
    row.extend(counts.map(|count| count.to_string()));
    row.push(or_dash(total.score().map(|score| format!("{:.1}%", 100.0 * score))));
    row.extend(engine.by_side.0.map(tally));
    row.push(or_dash(engine.time_per_move().map(|time| format!("{:.2}", milliseconds(time)))));
    row
}

fn cross_table(engines: &[Standing]) -> String {
    let numbers = (1..=engines.len()).map(|number| number.to_string());
    let mut rows = vec![["Against".to_owned()].into_iter().chain(numbers).collect()];
    for (index, engine) in engines.iter().enumerate() {
        let cells = engine.by_opponent.iter().enumerate();
        let cells = cells.map(|(other, &games)| or_dash((other != index).then(|| tally(games))));
        rows.push([format!("{}. {}", index + 1, engine.name)].into_iter().chain(cells).collect());
    }
    aligned(&rows)
}

/// Wins, losses and draws, as in `+12 -3 =5`.
pub fn tally(Tally { wins, losses, draws }: Tally) -> String {
    format!("+{wins} -{losses} ={draws}")
}

fn elo(engine: &Standing) -> String {
    let Some(Elo { estimate, low, high }) = engine.elo() else {
        return "unknown, with no games".to_owned();
    };
    // Adding zero turns a rounded -0 into 0.
    let signed = |elo: f64| format!("{:+}", elo.round() + 0.0);
    let interval = match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("95% interval {} to {}", signed(low), signed(high)),
        (true, false) => format!("95% interval: at least {}", signed(low)),
        (false, true) => format!("95% interval: at most {}", signed(high)),
        (false, false) => "too few games for an interval".to_owned(),
    };
    match estimate {
        _ if estimate.is_finite() => format!("{} ({interval})", signed(estimate)),
        _ if estimate > 0.0 => format!("no estimate, as it won every game ({interval})"),
        _ => format!("no estimate, as it lost every game ({interval})"),
    }
}

fn sprt_line(&SprtState { test, llr, accepted }: &SprtState, shard: Shard) -> String {
    let (lower, upper) = test.bounds();
    let verdict = match accepted {
        Some(Hypothesis::H0) => "H0 accepted",
        Some(Hypothesis::H1) => "H1 accepted",
        None if shard == Shard::WHOLE => "undecided",
        None => "to be decided when the shards are merged",
    };
    format!("SPRT {test}: LLR {llr:.2} (bounds {lower:.2}, {upper:.2}), {verdict}\n")
}

/// JSON has no infinity: an unbounded Elo comes out as `null`.
fn json(results: &Results) -> Value {
    let by_colour = results.for_black();
    let sprt = results.sprt.map(|SprtState { test, llr, accepted }| {
        let mut fields = json!({
            "elo0": test.elo0,
            "elo1": test.elo1,
            "alpha": test.alpha,
            "beta": test.beta,
            "llr": llr,
            "lower": test.bounds().0,
            "upper": test.bounds().1,
            "accepted": accepted.map(|hypothesis| format!("{hypothesis:?}")),
        });
        if test.model != Model::default() {
            fields["model"] = test.model.to_string().into();
        }
        fields
    });
    json!({
        "game": results.rules.to_string(),
        "games": results.games,
        "planned": results.planned,
        "complete": results.is_complete(),
        "seed": results.seed,
        "shard": results.shard.to_string(),
        "black_wins": by_colour.wins,
        "white_wins": by_colour.losses,
        "draws": by_colour.draws,
        "engines": results.engines.iter().map(engine_json).collect::<Value>(),
        "sprt": sprt,
    })
}

fn engine_json(engine: &Standing) -> Value {
    let (total, elo) = (engine.total(), engine.elo());
    let [crash, silence, time, illegal] = engine.forfeits;
    json!({
        "name": engine.name,
        "wins": total.wins,
        "losses": total.losses,
        "draws": total.draws,
        "forfeits": engine.forfeits.iter().sum::<u64>(),
        "forfeits_by": { "crash": crash, "silence": silence, "time": time, "illegal": illegal },
        "as_black": engine.by_side[Side::Black],
        "as_white": engine.by_side[Side::White],
        "against": engine.by_opponent,
        "pairs": engine.pairs.0,
        "score": total.score(),
        "elo": elo.map(|elo| elo.estimate),
        "elo_low": elo.map(|elo| elo.low),
        "elo_high": elo.map(|elo| elo.high),
        "moves": engine.moves,
        "ms_per_move": engine.time_per_move().map(milliseconds),
        "longest_move_ms": milliseconds(engine.longest_move),
    })
}
