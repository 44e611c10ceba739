//! What the player types, from a terminal with line editing or from a pipe.

use std::io::{self, IsTerminal, Stdin, Write};

use lianzhu_protocol::LineReader;
use lianzhu_rules::{Move, Size};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

/// The board whose points also go by the numbers 1 to 9.
pub const NUMBERED: Size = Size::new(3, 3);

/// What a line asks for. Both languages' words work in any locale.
pub enum Wish {
    Move(Move),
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
    pub fn of(line: &str, size: Size) -> Wish {
        let word: String = line.chars().map(narrow).filter(|c| !c.is_whitespace()).collect();
        match word.to_lowercase().as_str() {
            "" => Wish::Blank,
            "u" | "undo" | "悔棋" => Wish::Undo,
            "hint" | "提示" => Wish::Hint,
            "resign" | "认输" => Wish::Resign,
            "?" | "help" | "帮助" => Wish::Help,
            "y" | "yes" | "是" | "好" => Wish::Yes,
            "n" | "no" | "否" | "不" => Wish::No,
            "q" | "quit" | "exit" | "退出" => Wish::Quit,
            "停一手" => Wish::Move(Move::Pass),
            word => match word.as_bytes() {
                [digit @ b'1'..=b'9'] if size == NUMBERED => {
                    Wish::Move(size.point(usize::from(digit - b'1')).into())
                }
                _ => word.parse().map_or(Wish::Unknown, Wish::Move),
            },
        }
    }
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
