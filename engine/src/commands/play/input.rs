//! What the player types, from a terminal with line editing or from a pipe.

use std::io::{self, IsTerminal, Stdin, Write};

use lianzhu_protocol::LineReader;
use lianzhu_rules::{Action, Move, Offer, Point, Size, Step};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

/// The board whose points also go by the numbers 1 to 9.
pub const NUMBERED: Size = Size::new(3, 3);

/// What a line asks for. Both languages' words work in any locale.
pub enum Wish {
    Act(Action),
    Undo,
    Hint,
    Resign,
    Help,
    Yes,
    No,
    Quit,
    Blank,
    Unknown,
}

impl Wish {
    /// At a step of an opening, a bare number is a declaration, and bare points are an offer.
    pub fn of(line: &str, size: Size, step: Step) -> Wish {
        let line: String = line.chars().map(narrow).collect();
        let word: String = line.split_whitespace().collect();
        let bare = match step {
            Step::Declare(_) => word.parse().ok().map(Action::Declare),
            Step::Offer(_) | Step::SwapOrOffer(_) => offer(&line),
            _ => None,
        };
        if let Some(action) = bare {
            return Wish::Act(action);
        }
        match word.to_lowercase().as_str() {
            "" => Wish::Blank,
            "u" | "undo" | "悔棋" => Wish::Undo,
            "hint" | "提示" => Wish::Hint,
            "resign" | "认输" => Wish::Resign,
            "?" | "help" | "帮助" => Wish::Help,
            "y" | "yes" | "是" | "好" => Wish::Yes,
            "n" | "no" | "否" | "不" => Wish::No,
            "q" | "quit" | "exit" | "退出" => Wish::Quit,
            "停一手" => Wish::Act(Move::Pass.into()),
            "交换" => Wish::Act(Action::Swap),
            "不交换" => Wish::Act(Action::Keep),
            "加两手" => Wish::Act(Action::More),
            word => match word.as_bytes() {
                [digit @ b'1'..=b'9'] if size == NUMBERED => {
                    Wish::Act(size.point(usize::from(digit - b'1')).into())
                }
                _ => word.parse().map_or(Wish::Unknown, Wish::Act),
            },
        }
    }
}

fn offer(line: &str) -> Option<Action> {
    let words = line.split(|c: char| c.is_whitespace() || matches!(c, ',' | '、'));
    let points: Result<Vec<Point>, _> =
        words.filter(|word| !word.is_empty()).map(str::parse).collect();
    Offer::new(&points.ok()?).map(Action::Offer)
}

/// The ASCII form of the full-width letters and digits that Chinese input methods type.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        _ => c,
    }
}

pub enum Input {
    Terminal(Box<DefaultEditor>),
    Pipe(LineReader<Stdin>),
}

impl Input {
    pub fn open() -> Input {
        let interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        match interactive.then(DefaultEditor::new) {
            Some(Ok(editor)) => Input::Terminal(Box::new(editor)),
            _ => Input::Pipe(LineReader::new(io::stdin())),
        }
    }

    /// The answer to a prompt; `None` at the end of the input, or after Ctrl-C.
    pub fn ask(&mut self, prompt: &str) -> anyhow::Result<Option<String>> {
        match self {
            Input::Terminal(editor) => match editor.readline(&format!("{prompt} ")) {
                Ok(line) => Ok(Some(line)),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                // Bytes that are not UTF-8 are a slip of the finger, and no reason to end the game.
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    Ok(Some(String::new()))
                }
                Err(error) => Err(error.into()),
            },
            Input::Pipe(lines) => {
                writeln!(io::stdout(), "{prompt}")?;
                Ok(lines.next().map(|line| line.text))
            }
        }
    }
}
