//! A match's results, as a table or as JSON.

use std::fmt::Write;

use lianzhu_arena::matches::{Results, Shard, SprtState, Standing, Tally};
use lianzhu_arena::referee::ForfeitKind;
use lianzhu_arena::statistics::{Elo, Hypothesis, Model};
use lianzhu_client::Decider;
use lianzhu_rules::{OpeningRule, Side};
use serde_json::{Value, json};
use strum::VariantArray;

use super::console;
use super::table::{aligned, heading, milliseconds, or_dash};

pub fn print(results: &Results, as_json: bool) -> anyhow::Result<()> {
    if as_json { console::print_json(&json(results)) } else { console::print_text(&text(results)) }
}

fn text(results: &Results) -> String {
    let Results { rules, opening_rule, seed, shard, games, planned, engines, sprt, .. } = results;
    let has_rule = *opening_rule != OpeningRule::None;
    let rule = if has_rule { format!(", {}", opening_rule.title()) } else { String::new() };
    let of = if games == planned { String::new() } else { format!(" of {planned}") };
    let share = if *shard == Shard::WHOLE { String::new() } else { format!(", shard {shard}") };
    let plural = if *planned == 1 { "" } else { "s" };
    let mut text = format!("{rules}{rule}: {games}{of} game{plural}, seed {seed}{share}\n\n");
    let roles = if has_rule { "As opener,As responder," } else { "" };
    let names = format!("Engine,Wins,Losses,Draws,Forfeits,Score,{roles}As Black,As White,ms/move");
    let mut rows = vec![heading(&names)];
    rows.extend(engines.iter().map(|engine| row(engine, has_rule)));
    text += &aligned(&rows);
    if engines.len() > 2 {
        let rows: Vec<_> = engines.iter().map(|it| (&*it.name, &*it.by_opponent)).collect();
        let meet = |one: usize, other| one != other && (!results.gauntlet || one.min(other) == 0);
        text += &format!("\n{}", cross_table(&rows, meet));
    }
    let Tally { wins, losses, draws } = results.for_black();
    let _ = writeln!(text, "\nBlack won {wins}, White won {losses}, drawn {draws}");
    if has_rule {
        text += &openings(results);
    }
    if results.adjudicated > 0 {
        let _ = writeln!(text, "Adjudicated: {} of {games}", results.adjudicated);
    }
    if let [first, second] = &engines[..] {
        let _ = writeln!(text, "Elo of {} against {}: {}", first.name, second.name, elo(first));
        let pairs = first.pairs.0.map(|count| count.to_string()).join(", ");
        let _ = writeln!(text, "Pairs in which it scored 0, 0.5, 1, 1.5, 2: {pairs}");
    } else {
        for (index, engine) in engines.iter().enumerate() {
            let met = if results.gauntlet && index > 0 { &engines[0].name } else { "the others" };
            let _ = writeln!(text, "Elo of {} against {met}: {}", engine.name, elo(engine));
        }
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

/// The results by role, and who decided for an engine that did not itself.
fn openings(results: &Results) -> String {
    let for_opener @ Tally { wins, losses, .. } = results.for_opener();
    let score = percentage(for_opener);
    let mut text =
        format!("The opener won {wins}, the responder {losses}: {score} for the opener\n");
    for Standing { name, decider, .. } in &results.engines {
        match decider {
            Decider::Own => {}
            Decider::Lianzhu => text += &format!("Lianzhu decided the openings for {name}\n"),
            Decider::Random => text += &format!("The openings of {name} were decided at random\n"),
        }
    }
    text
}

fn row(engine: &Standing, has_rule: bool) -> Vec<String> {
    let total = engine.total();
    let counts = [total.wins, total.losses, total.draws, engine.forfeits.iter().sum()];
    let mut row = vec![engine.name.clone()];
    row.extend(counts.map(|count| count.to_string()));
    row.push(percentage(total));
    if has_rule {
        row.extend([engine.as_opener, engine.as_responder].map(tally));
    }
    row.extend(engine.by_side.0.map(tally));
    row.push(or_dash(engine.time_per_move().map(|time| format!("{:.2}", milliseconds(time)))));
    row
}

/// Each engine's games against each, given their names and which of them meet.
pub fn cross_table(engines: &[(&str, &[Tally])], meet: impl Fn(usize, usize) -> bool) -> String {
    let numbers = (1..=engines.len()).map(|number| number.to_string());
    let mut rows = vec![["Against".to_owned()].into_iter().chain(numbers).collect()];
    for (index, (name, by_opponent)) in engines.iter().enumerate() {
        let cells = by_opponent.iter().enumerate();
        let cells = cells.map(|(other, &games)| or_dash(meet(index, other).then(|| tally(games))));
        rows.push([format!("{}. {name}", index + 1)].into_iter().chain(cells).collect());
    }
    aligned(&rows)
}

pub fn percentage(games: Tally) -> String {
    or_dash(games.score().map(|score| format!("{:.1}%", 100.0 * score)))
}

/// A whole number of Elo points, with its sign.
pub fn signed(elo: f64) -> String {
    // Adding zero turns a rounded -0 into 0.
    format!("{:+}", elo.round() + 0.0)
}

/// Wins, losses and draws, as in `+12 -3 =5`.
pub fn tally(Tally { wins, losses, draws }: Tally) -> String {
    format!("+{wins} -{losses} ={draws}")
}

fn elo(engine: &Standing) -> String {
    let Some(Elo { estimate, low, high }) = engine.elo() else {
        return "unknown, with no games".to_owned();
    };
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
    let mut document = json!({
        "game": results.rules.to_string(),
        "games": results.games,
        "adjudicated": results.adjudicated,
        "planned": results.planned,
        "complete": results.is_complete(),
        "seed": results.seed,
        "shard": results.shard.to_string(),
        "black_wins": by_colour.wins,
        "white_wins": by_colour.losses,
        "draws": by_colour.draws,
        "engines": results.engines.iter().map(engine_json).collect::<Value>(),
        "sprt": sprt,
    });
    if results.opening_rule != OpeningRule::None {
        document["opening_rule"] = results.opening_rule.to_string().into();
        document["opener_wins"] = results.for_opener().wins.into();
        document["responder_wins"] = results.for_opener().losses.into();
        for (index, engine) in results.engines.iter().enumerate() {
            let fields = &mut document["engines"][index];
            fields["as_opener"] = json!(engine.as_opener);
            fields["as_responder"] = json!(engine.as_responder);
            fields["opening"] = json!(engine.decider);
        }
    }
    document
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
