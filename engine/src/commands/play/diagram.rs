//! The board, drawn in text. Colour helps on a terminal, but nothing depends on it.

use console::style;
use lianzhu_rules::{Area, Point, Side, Step, Turns};

use super::input::NUMBERED;

/// X or O.
pub fn mark(side: Side) -> String {
    side.letter().to_ascii_uppercase().to_string()
}

/// The board, with the last move in brackets.
pub fn draw(turns: &Turns) -> String {
    let game = turns.game();
    let size = game.rules().size();
    let numbered = size == NUMBERED;
    let last = game.moves().last().and_then(|played| played.point());
    let rows = (0..size.height).rev().map(|row| {
        let points = (0..size.width).map(|col| Point::new(col, row));
        let cells = if numbered {
            let cell = |point| match last == Some(point) {
                true => format!("({})", symbol(turns, point)),
                false => format!(" {} ", symbol(turns, point)),
            };
            format!(" {}", points.map(cell).collect::<Vec<_>>().join("|"))
        } else {
            // The brackets take the place of the spaces on both sides of the stone.
            let gap = |col: u8| match last.filter(|last| last.row == row) {
                Some(last) if last.col == col => '(',
                Some(last) if last.col + 1 == col => ')',
                _ => ' ',
            };
            let cells = points.map(|point| format!("{}{}", gap(point.col), symbol(turns, point)));
            format!(" {}{}", cells.collect::<String>(), gap(size.width))
        };
        format!("{:>2}{}\n", row + 1, cells.trim_end())
    });
    let rows = rows.collect::<Vec<_>>().join(if numbered { "   ---+---+---\n" } else { "" });
    let letters: Vec<String> = (b'a'..b'a' + size.width).map(|c| char::from(c).into()).collect();
    let letters = format!("    {}", letters.join(if numbered { "   " } else { " " }));
    if size.height > 9 { format!("{letters}\n{rows}{letters}") } else { rows + &letters }
}

fn symbol(turns: &Turns, point: Point) -> String {
    let game = turns.game();
    let board = game.board();
    let size = game.rules().size();
    let symbol = match board.get(point) {
        Some(side @ Side::Black) => style(mark(side)).bold().red(),
        Some(side @ Side::White) => style(mark(side)).bold().cyan(),
        None if size == NUMBERED => style((size.index(point) + 1).to_string()).dim(),
        None if turns.step() == Step::Choose && turns.offers().contains(&point) => {
            style("?".to_owned()).bold().yellow()
        }
        None if is_in_allowed_square(turns, point) => style("+".to_owned()).green(),
        None if !game.is_over() && board.is_forbidden(point, game.to_move()) => {
            style("#".to_owned()).yellow()
        }
        None => style(".".to_owned()).dim(),
    };
    if game.winning_line().contains(&point) { symbol.reverse() } else { symbol }.to_string()
}

fn is_in_allowed_square(turns: &Turns, point: Point) -> bool {
    match turns.step() {
        Step::Stone(Area::Anywhere) => false,
        Step::Stone(area) => area.contains(turns.game().rules().size(), point),
        _ => false,
    }
}
