//! Rows of names and numbers, in columns.

use lianzhu_rules::printable;
use unicode_width::UnicodeWidthStr;

/// A cell is cut after this many characters.
const LONGEST: usize = 60;

/// A column whose heading starts with `>` is aligned right. One with nothing in it is left out.
pub fn table<const N: usize>(headings: [&str; N], rows: &[[String; N]]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let mut lines = vec![String::new(); rows.len() + 1];
    for (column, heading) in headings.into_iter().enumerate() {
        if rows.iter().all(|row| row[column].is_empty()) {
            continue;
        }
        let mut cells = vec![heading.trim_start_matches('>').to_owned()];
        cells.extend(rows.iter().map(|row| one_line(&row[column])));
        let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(&cells) {
            let padding = " ".repeat(width - cell.width());
            match heading.starts_with('>') {
                true => line.extend([&padding, cell, "  "]),
                false => line.extend([cell, &padding, "  "]),
            }
        }
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn one_line(text: &str) -> String {
    let mut characters = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    let mut line: String = characters.by_ref().take(LONGEST).collect();
    line.extend(characters.next().map(|_| '…'));
    printable(&line).into_owned()
}
