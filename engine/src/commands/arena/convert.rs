//! `lianzhu convert`: rewrites games in another format.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use lianzhu_records::{
    Encoding, Fault, Format, Limit, Loss, Oddity, ReadError, ReadOptions, WriteError,
};
use lianzhu_rules::{GameTree, IllegalMove, Rules, printable_lines};

use super::console;

const ENCODING_ADVICE: &str = "; --encoding names the right one";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// moves, sgf, psq, fen, or offsets for a Gomocup opening file
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    /// Write to this file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

/// A file of games on the command line.
#[derive(clap::Args)]
pub struct Source {
    /// SGF, PSQ, C5, move lists, FENs or Gomocup openings, told by content; - for stdin
    pub file: PathBuf,
    /// The size and rule of a record that names none [default: gomoku]
    #[arg(long)]
    game: Option<Rules>,
    /// The file's text encoding, such as gbk, big5, shift_jis or cp1251 [default: as the file says, or a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Take only the file's Nth game, counting from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    index: Option<u32>,
}

impl Source {
    /// The games asked for, of which there is at least one. Warnings go to stderr.
    ///
    /// `out` is where they will be written. It may be the same file, unless part of that would be lost.
    pub fn read(&self, out: Option<&Path>) -> anyhow::Result<Vec<GameTree>> {
        let replaces_file = out.is_some_and(|out| self.is(out));
        if replaces_file && self.index.is_some() {
            console::wrong_usage(
                "--out would replace the file with the one game that --index picks",
            );
        }
        let is_stdin = self.file == Path::new("-");
        let name = if is_stdin { Path::new("stdin") } else { &self.file }.display();
        let options = ReadOptions { rules: self.game, encoding: self.encoding };
        let read = if is_stdin {
            let mut bytes = Vec::new();
            let mut stdin = io::stdin().take(Limit::Bytes.most() as u64 + 1);
            stdin.read_to_end(&mut bytes).context("cannot read stdin")?;
            lianzhu_records::read_bytes(&bytes, options)
                .map_err(|error| ReadError { path: Some("stdin".into()), ..error })
        } else {
            lianzhu_records::read_file(&self.file, options)
        };
        let mut collection = read.map_err(|error| self.advise(error))?;
        for warning in &collection.warnings {
            let is_encoding =
                matches!(warning.oddity, Oddity::GuessedEncoding(_) | Oddity::WrongEncoding(_));
            let advice = if is_encoding { ENCODING_ADVICE } else { "" };
            console::warn(format_args!("{name}: {warning}{advice}"));
        }
        if let Some(encoding) = collection.guessed.filter(|_| replaces_file) {
            bail!(
                "{name} would be replaced by text that may not be in {encoding}: name its encoding with --encoding, or write to another file"
            );
        }
        if replaces_file && collection.warnings.iter().any(|warning| drops_part(&warning.oddity)) {
            bail!("{name} would be replaced by the part that could be read: write to another file");
        }
        let count = collection.games.len();
        match self.index.map(|index| index as usize) {
            None => Ok(collection.games),
            Some(index) if index <= count => Ok(vec![collection.games.swap_remove(index - 1)]),
            Some(index) => bail!("{name} has no game {index}: its last is game {count}"),
        }
    }

    fn is(&self, path: &Path) -> bool {
        let file = if self.file == Path::new("-") { Path::new("/dev/stdin") } else { &self.file };
        path.is_file()
            && path
                .canonicalize()
                .is_ok_and(|path| file.canonicalize().is_ok_and(|file| file == path))
    }

    /// Lists of moves name no size, so a point off the board usually means that `--game` is needed.
    fn advise(&self, error: ReadError) -> anyhow::Error {
        match error.fault {
            Fault::OffBoard(..) | Fault::Illegal { cause: IllegalMove::OffBoard(..), .. }
                if self.game.is_none() =>
            {
                anyhow!("{error}; if the record names no size, give one as in --game gomoku:20x20")
            }
            _ if error.guessed.is_some() => anyhow!("{error}{ENCODING_ADVICE}"),
            _ => error.into(),
        }
    }
}

fn drops_part(oddity: &Oddity) -> bool {
    use Oddity::{AfterTheEnd, DroppedVariation, More, OtherGame};
    matches!(oddity, DroppedVariation(_) | AfterTheEnd(_) | OtherGame(_) | More)
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    // Replacing the file behind stdout would lose what `>>` means to keep.
    let out = args.out.as_deref().filter(|&out| out != Path::new("/dev/stdout"));
    let replaces_file = out.is_some_and(|out| args.source.is(out));
    let games = args.source.read(out)?;
    let name = args.source.file.display();
    let text = match lianzhu_records::to_text(&games, args.to) {
        Err(error @ WriteError::Several(_)) => bail!("{name}: {error}: choose one with --index"),
        text => text.with_context(|| name.to_string())?,
    };
    for loss in lianzhu_records::losses(&games, args.to) {
        let lost = format!("{name}: {} cannot hold the {loss}", args.to);
        match loss {
            Loss::Variations | Loss::Comments if replaces_file => {
                bail!("{lost}: write to another file");
            }
            Loss::Properties | Loss::Moves if replaces_file => console::warn(lost),
            // The other formats are asked for to get the main line alone.
            Loss::Variations | Loss::Comments if args.to == Format::Psq => console::warn(lost),
            Loss::Size | Loss::Rule if out.is_some() => {
                let other = games.iter().map(GameTree::rules).find(|&rules| rules != Rules::GOMOKU);
                let game = other.unwrap_or(Rules::GOMOKU);
                console::warn(format_args!("{lost}: read it back with --game {game}"));
            }
            _ => {}
        }
    }
    match out {
        Some(path) => lianzhu_records::write_atomically(path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display())),
        None if io::stdout().is_terminal() => console::print(&printable_lines(&text)),
        None => console::print(&text),
    }
}
