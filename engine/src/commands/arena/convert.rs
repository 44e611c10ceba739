//! `lianzhu convert`: rewrites games in another format.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use lianzhu_records::{Fault, Format, Limit, Loss, ReadError, WriteError};
use lianzhu_rules::{GameTree, IllegalMove, Rules};

use super::console;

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
    /// SGF, PSQ, move lists, FENs or Gomocup openings, told by content; - for stdin
    pub file: PathBuf,
    /// The size and rule of a record that names none [default: gomoku]
    #[arg(long)]
    game: Option<Rules>,
    /// Take only the file's Nth game, counting from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    index: Option<u32>,
}

impl Source {
    /// The games asked for, of which there is at least one. Warnings go to stderr.
    pub fn read(&self) -> anyhow::Result<Vec<GameTree>> {
        let name = self.file.display();
        let mut collection = if self.file == Path::new("-") {
            let (mut bytes, most) = (Vec::new(), Limit::Bytes.most() as u64);
            std::io::stdin().take(most + 1).read_to_end(&mut bytes).context("cannot read stdin")?;
            lianzhu_records::read_bytes(&bytes, self.game)
                .map_err(|error| ReadError { path: Some("stdin".into()), ..error })?
        } else {
            lianzhu_records::read_file(&self.file, self.game).map_err(|error| self.advise(error))?
        };
        collection
            .warnings
            .iter()
            .for_each(|warning| console::warn(format_args!("{name}: {warning}")));
        let count = collection.games.len();
        match self.index.map(|index| index as usize) {
            None => Ok(collection.games),
            Some(index) if index <= count => Ok(vec![collection.games.swap_remove(index - 1)]),
            Some(index) => bail!("{name} has no game {index}: its last is game {count}"),
        }
    }

    /// Refuses to replace a file with just one of its games.
    pub fn guard(&self, out: Option<&Path>) {
        let real = |path: &Path| path.canonicalize().ok();
        if self.index.is_some()
            && out.and_then(real).is_some_and(|out| Some(out) == real(&self.file))
        {
            console::wrong_usage(
                "--out would replace the file with the one game that --index picks",
            );
        }
    }

    /// Lists of moves name no size, so a point off the board usually means that `--game` is needed.
    fn advise(&self, error: ReadError) -> anyhow::Error {
        match error.fault {
            Fault::OffBoard(..) | Fault::Illegal { cause: IllegalMove::OffBoard(..), .. }
                if self.game.is_none() =>
            {
                anyhow!("{error}; if the record names no size, give one as in --game gomoku:20x20")
            }
            _ => error.into(),
        }
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    args.source.guard(args.out.as_deref());
    let (games, name) = (args.source.read()?, args.source.file.display());
    let text = match lianzhu_records::to_text(&games, args.to) {
        Err(error @ WriteError::Several(_)) => bail!("{name}: {error}: choose one with --index"),
        text => text.with_context(|| name.to_string())?,
    };
    // The other formats are asked for to get the main line alone.
    if args.to == Format::Psq {
        for loss in lianzhu_records::losses(&games, args.to) {
            let lost = if loss == Loss::Variations { "variations" } else { "comments" };
            console::warn(format_args!("{name}: psq cannot hold the {lost}"));
        }
    }
    match &args.out {
        Some(path) => lianzhu_records::write_atomically(path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display())),
        None => console::print(&text),
    }
}
