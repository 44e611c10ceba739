//! `lianzhu convert`: rewrites games in another format.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use lianzhu_records::{
    Collection, Encoding, Fault, Format, Input, InputFormat, Loss, Oddity, ReadError, ReadOptions,
    WriteError,
};
use lianzhu_rules::{GameTree, IllegalMove, Rules};

use super::console;

const ENCODING_ADVICE: &str = "; --encoding names the right one";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// moves, sgf, psq, fen, lib for RenLib, or offsets for a Gomocup opening file
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    /// Write to this file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The encoding of a RenLib library's text, which RenLib takes for Windows' own, such as gbk
    /// [default: that of the library being read, or utf-8]
    #[arg(long, value_name = "NAME")]
    out_encoding: Option<Encoding>,
}

/// A file of games on the command line.
#[derive(clap::Args)]
pub struct Source {
    /// SGF, PSQ, a list of moves, RenLib, RenjuNet, PlayOK or any other format of --from; - for stdin
    pub file: PathBuf,
    /// sgf, psq, c5, moves, lib, db, rif, playok, bdt, pos, sav, rec or json [default: by the
    /// content, or else the extension]
    #[arg(long, value_name = "FORMAT")]
    from: Option<InputFormat>,
    /// The size and rule of a record that names none [default: gomoku, and renju for .lib and .bdt]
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
    /// The whole of one among several files.
    pub fn new(
        file: PathBuf,
        from: Option<InputFormat>,
        game: Option<Rules>,
        encoding: Option<Encoding>,
    ) -> Source {
        Source { file, from, game, encoding, index: None }
    }

    /// The games asked for, of which there is at least one. Warnings go to stderr.
    ///
    /// `out` is where they will be written. It may be the same file, unless part of that would be lost.
    pub fn read(&self, out: Option<&Path>) -> anyhow::Result<Vec<GameTree>> {
        Ok(self.collect(out)?.games)
    }

    /// The place in the file of the first game that is read, from 1.
    pub fn first_number(&self) -> usize {
        self.index.map_or(1, |index| index as usize)
    }

    fn collect(&self, out: Option<&Path>) -> anyhow::Result<Collection> {
        let replaces_file = out.is_some_and(|out| self.is(out));
        if replaces_file && self.index.is_some() {
            console::wrong_usage(
                "--out would replace the file with the one game that --index picks",
            );
        }
        let is_stdin = self.file == Path::new("-");
        let name = if is_stdin { Path::new("stdin") } else { &self.file }.display();
        let options = ReadOptions { rules: self.game, encoding: self.encoding };
        let input = if is_stdin {
            Input::from_reader(Some(Path::new("stdin")), io::stdin(), self.from)
        } else {
            Input::open(&self.file, self.from)
        };
        let read = input.and_then(|input| input.collect(options));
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
        if replaces_file && collection.warnings.iter().any(|warning| warning.oddity.drops_part()) {
            bail!("{name} would be replaced by the part that could be read: write to another file");
        }
        let count = collection.games.len();
        match self.index.map(|index| index as usize) {
            None => {}
            Some(index) if index <= count => {
                collection.games = vec![collection.games.swap_remove(index - 1)];
            }
            Some(index) => bail!("{name} has no game {index}: its last is game {count}"),
        }
        Ok(collection)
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
        let is_unnamed = self.file.extension().is_none();
        match error.fault {
            Fault::OffBoard(..) | Fault::Illegal { cause: IllegalMove::OffBoard(..), .. }
                if self.game.is_none() =>
            {
                anyhow!("{error}; if the record names no size, give one as in --game gomoku:20x20")
            }
            Fault::Binary | Fault::NoGame if self.from.is_none() && is_unnamed => {
                anyhow!("{error}; --from names a format that its content does not show")
            }
            _ if error.guessed.is_some() => anyhow!("{error}{ENCODING_ADVICE}"),
            _ => error.into(),
        }
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    // Replacing the file behind stdout would lose what `>>` means to keep.
    let out = args.out.as_deref().filter(|&out| out != Path::new("/dev/stdout"));
    let replaces_file = out.is_some_and(|out| args.source.is(out));
    if args.to != Format::Lib && args.out_encoding.is_some() {
        console::wrong_usage("--out-encoding is for --to lib: every other format is in UTF-8");
    }
    if args.to == Format::Lib && out.is_none() && io::stdout().is_terminal() {
        console::wrong_usage("a RenLib library is not text: name a file with --out");
    }
    let collection = args.source.collect(out)?;
    let name = args.source.file.display();
    let written = match args.to {
        Format::Lib => to_lib(args, &collection),
        format => lianzhu_records::to_bytes(&collection.games, format),
    };
    let games = collection.games;
    let bytes = match written {
        Err(error @ WriteError::Several(_)) => bail!("{name}: {error}: choose one with --index"),
        bytes => bytes.with_context(|| name.to_string())?,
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
                let usual = if args.to == Format::Lib { Rules::RENJU } else { Rules::GOMOKU };
                let other = games.iter().map(GameTree::rules).find(|&rules| rules != usual);
                let game = other.unwrap_or(usual);
                console::warn(format_args!("{lost}: read it back with --game {game}"));
            }
            _ => {}
        }
    }
    match out {
        Some(path) => lianzhu_records::write_atomically(path, &bytes)
            .with_context(|| format!("cannot write {}", path.display())),
        None if io::stdout().is_terminal() => console::print_text(&String::from_utf8_lossy(&bytes)),
        None => {
            let mut stdout = io::stdout().lock();
            stdout
                .write_all(&bytes)
                .and_then(|()| stdout.flush())
                .context("cannot write the result")
        }
    }
}

/// A library that is written again stays in its code page, so that its owner's RenLib can read it.
fn to_lib(args: &Args, read: &Collection) -> Result<Vec<u8>, WriteError> {
    let own = args.source.encoding.or(read.guessed).filter(|_| read.format == Format::Lib);
    if let Some(encoding) = args.out_encoding.or(own) {
        return lianzhu_records::to_lib(&read.games, encoding);
    }
    let bytes = lianzhu_records::to_lib(&read.games, Encoding::UTF_8)?;
    let is_ascii = |tree: &GameTree| tree.nodes().all(|node| tree.notes(node).comment.is_ascii());
    if !read.games.iter().all(is_ascii) {
        console::warn(
            "the comments are in UTF-8: for RenLib, name a code page with --out-encoding",
        );
    }
    Ok(bytes)
}
