//! An experiment's results as CSV.

use super::{Measurement, Scored};

/// A heading, and a row for each measurement. They must all be of one kind.
pub fn to_csv(measurements: &[Measurement]) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for (place, measurement) in measurements.iter().enumerate() {
        let (headings, cells): (Vec<_>, Vec<_>) = columns(measurement).into_iter().unzip();
        if place == 0 {
            writer.write_record(headings).expect("memory takes a row");
        }
        writer.write_record(cells).expect("every row has the same columns");
    }
    writer.into_inner().expect("memory takes the rows")
}

fn columns(measurement: &Measurement) -> Vec<(&'static str, String)> {
    match measurement {
        Measurement::Nodes { search, depth, nodes, time } => vec![
            ("search", as_text(search)),
            ("depth", depth.to_string()),
            ("nodes", nodes.to_string()),
            ("milliseconds", format!("{:.1}", time.as_secs_f64() * 1000.0)),
        ],
        Measurement::Strength { search, iterations, scored } => {
            let player = vec![("search", as_text(search)), ("iterations", iterations.to_string())];
            [player, match_columns(scored)].concat()
        }
        Measurement::Generation { number, fit, scored, .. } => {
            let network = vec![
                ("generation", number.to_string()),
                ("positions", or_blank(fit.map(|fit| fit.positions))),
                ("value_loss", or_blank(fit.map(|fit| fit.value_loss))),
                ("move_loss", or_blank(fit.map(|fit| fit.move_loss))),
                ("promoted", or_blank(fit.map(|fit| fit.promoted))),
            ];
            [network, match_columns(scored)].concat()
        }
    }
}

fn match_columns(
    &Scored { tally, score, interval: [low, high] }: &Scored,
) -> Vec<(&'static str, String)> {
    vec![
        ("wins", tally.wins.to_string()),
        ("draws", tally.draws.to_string()),
        ("losses", tally.losses.to_string()),
        ("score", format!("{score:.4}")),
        ("score_low", format!("{low:.4}")),
        ("score_high", format!("{high:.4}")),
    ]
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A name comes from an engine, and a spreadsheet must not take it for a formula or a number.
fn as_text(name: &str) -> String {
    if name.starts_with(char::is_alphabetic) { name.to_owned() } else { format!("'{name}") }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn names_stay_text() {
        let rows = ["minimax", "=HYPERLINK(\"a\",\"b\")", "-1", "@x", "\t+1", "极小"].map(|name| {
            let time = Duration::from_micros(1500);
            Measurement::Nodes { search: name.to_owned(), depth: 2, nodes: 82, time }
        });
        let cells =
            ["minimax", "\"'=HYPERLINK(\"\"a\"\",\"\"b\"\")\"", "'-1", "'@x", "'\t+1", "极小"];
        let expected = cells.map(|cell| format!("{cell},2,82,1.5\n")).concat();
        assert_eq!(
            to_csv(&rows),
            format!("search,depth,nodes,milliseconds\n{expected}").into_bytes()
        );
    }
}
