//! Writes self-play games as NumPy arrays, one row for each searched position.
//!
//! The format is described in docs/training.md. Rows go straight to disk, a game at a time.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use lianzhu_rules::{Game, Move, Rules, Size};
use npyz::{AutoSerialize, NpyWriter, WriteOptions, WriterBuilder};

use crate::data::Data;
use crate::record::{LAMBDA, Record};

/// Goes up when an array is removed or changes its meaning, but not when one is added.
const VERSION: u32 = 1;
/// Stands for a pass among the points' indices.
const PASS: i16 = -1;

/// Fills a new or empty folder with the arrays, and calls `progress` after each game.
pub fn export(data: &Data, folder: &Path, mut progress: impl FnMut()) -> anyhow::Result<()> {
    let rules = data.rules()?;
    if let [first, second, ..] = data.boards()[..] {
        bail!("an array has one board size: export the {first} and the {second} games separately");
    }
    ensure!(data.positions() > 0, "no positions to export: play games with 'lianzhu selfplay'");
    let name = || folder.display().to_string();
    fs::create_dir_all(folder).with_context(name)?;
    let is_empty = fs::read_dir(folder).with_context(name)?.next().is_none();
    ensure!(is_empty, "{}: the folder is not empty", name());

    let mut arrays = Arrays::create(folder, data.positions(), rules.size()).with_context(name)?;
    for (number, place) in (0..).zip(data.places()) {
        let (_, record) = data.game(place)?;
        arrays.add(number, rules, &record).with_context(name)?;
        progress();
    }
    arrays.finish().with_context(name)?;

    // It comes last, so a folder that has it is whole.
    let manifest = serde_json::json!({
        "format": "arrays",
        "version": VERSION,
        "game": rules.to_string(),
        "games": data.games(),
        "positions": data.positions(),
    });
    let text = format!("{manifest:#}\n");
    lianzhu_records::write_atomically(&folder.join("manifest.json"), text.as_bytes())
        .with_context(name)
}

struct Arrays {
    board: Array<i8>,
    legal: Array<bool>,
    side: Array<u8>,
    best: Array<i16>,
    played: Array<i16>,
    value: Array<f32>,
    proven: Array<bool>,
    target: Array<f32>,
    game: Array<u32>,
}

impl Arrays {
    fn create(folder: &Path, positions: usize, size: Size) -> io::Result<Arrays> {
        let column = [positions as u64];
        let planes = [positions as u64, size.height.into(), size.width.into()];
        Ok(Arrays {
            board: Array::create(folder, "board", &planes)?,
            legal: Array::create(folder, "legal", &planes)?,
            side: Array::create(folder, "side", &column)?,
            best: Array::create(folder, "best", &column)?,
            played: Array::create(folder, "played", &column)?,
            value: Array::create(folder, "value", &column)?,
            proven: Array::create(folder, "proven", &column)?,
            target: Array::create(folder, "target", &column)?,
            game: Array::create(folder, "game", &column)?,
        })
    }

    fn add(&mut self, number: u32, rules: Rules, record: &Record) -> anyhow::Result<()> {
        let size = rules.size();
        let index = |chosen: Move| chosen.point().map_or(PASS, |point| size.index(point) as i16);
        let mut game = Game::from_moves(rules, record.opening.iter().copied())?;
        for (ply, target) in record.plies.iter().zip(record.targets(LAMBDA)) {
            let mut board = vec![0; size.area()];
            for (point, side) in game.board().stones() {
                board[size.index(point)] = if side == game.to_move() { 1 } else { -1 };
            }
            let mut legal = vec![false; size.area()];
            for point in game.safe_points() {
                legal[size.index(point)] = true;
            }
            self.board.writer.extend(board)?;
            self.legal.writer.extend(legal)?;
            self.side.writer.push(&(game.to_move().index() as u8))?;
            self.best.writer.push(&index(ply.best))?;
            self.played.writer.push(&index(ply.played))?;
            self.value.writer.push(&(ply.score.win_rate() as f32))?;
            self.proven.writer.push(&ply.score.verdict().is_some())?;
            self.target.writer.push(&target)?;
            self.game.writer.push(&number)?;
            game.play(ply.played)?;
        }
        Ok(())
    }

    fn finish(self) -> io::Result<()> {
        let files = [
            self.board.finish()?,
            self.legal.finish()?,
            self.side.finish()?,
            self.best.finish()?,
            self.played.finish()?,
            self.value.finish()?,
            self.proven.finish()?,
            self.target.finish()?,
            self.game.finish()?,
        ];
        files.into_iter().try_for_each(AtomicWriteFile::commit)
    }
}

/// A `.npy` file, which gets its name only when it is committed.
struct Array<T: AutoSerialize> {
    writer: NpyWriter<T, BufWriter<File>>,
    file: AtomicWriteFile,
}

impl<T: AutoSerialize> Array<T> {
    fn create(folder: &Path, name: &str, shape: &[u64]) -> io::Result<Array<T>> {
        let file = AtomicWriteFile::open(folder.join(name).with_extension("npy"))?;
        let buffer = BufWriter::new(file.as_file().try_clone()?);
        let writer = WriteOptions::new().default_dtype().shape(shape).writer(buffer).begin_nd()?;
        Ok(Array { writer, file })
    }

    fn finish(self) -> io::Result<AtomicWriteFile> {
        self.writer.finish()?;
        Ok(self.file)
    }
}
