//! Rows of text, as aligned columns or as CSV.

use lianzhu_rules::printable;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

/// The first column is aligned left and the others right. Chinese characters take two places.
pub fn aligned(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.width())).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            if column == 0 { format!("{cell}{padding}") } else { format!("  {padding}{cell}") }
        });
        format!("{}\n", cells.collect::<String>().trim_end())
    };
    rows.iter().map(line).collect()
}

/// Some keys of JSON objects, given with commas between them, under a line of those names.
pub fn csv_of(columns: &str, objects: &[Value]) -> String {
    let row = |object: &Value| columns.split(',').map(|key| cell(&object[key])).collect();
    csv(&[heading(columns)].into_iter().chain(objects.iter().map(row)).collect::<Vec<_>>())
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => spreadsheet_text(text),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

pub fn csv(rows: &[Vec<String>]) -> String {
    let quoted = |cell: &String| match cell.contains([',', '"', '\n', '\r']) {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell.clone(),
    };
    rows.iter().map(|row| row.iter().map(quoted).collect::<Vec<_>>().join(",") + "\n").collect()
}

/// Text that a spreadsheet will not run as a formula, nor a terminal as a command.
pub fn spreadsheet_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(text))
}

/// A count with its thousands marked: 549,946.
pub fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// A row from the columns' names, with commas between them.
pub fn heading(names: &str) -> Vec<String> {
    names.split(',').map(str::to_owned).collect()
}

pub fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| value.to_string())
}

pub fn milliseconds(time: std::time::Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
