//! A cut or damaged file gets an error or a warning, and never a panic.

use lianzhu_records::{Format, InputFormat, read_text, to_text};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{read_as, sample};

const SAMPLES: [(&str, InputFormat); 11] = [
    ("study.lib", InputFormat::Lib),
    ("plain.db", InputFormat::Db),
    ("packed.db", InputFormat::Db),
    ("games.rif", InputFormat::Rif),
    ("games.rif.gz", InputFormat::Rif),
    ("game.pos", InputFormat::Pos),
    ("puzzles.json", InputFormat::Json),
    ("game.sav", InputFormat::Sav),
    ("games.bdt", InputFormat::Bdt),
    ("playok.txt", InputFormat::Playok),
    ("game.rec", InputFormat::Rec),
];

/// Whatever is read must be worth writing: it reads back as the same games.
fn is_read_or_refused(format: InputFormat, bytes: &[u8]) {
    if let Ok(read) = read_as(format, bytes) {
        let again = read_text(&to_text(&read.games, Format::Sgf).unwrap(), None).unwrap();
        assert_eq!(crate::lines(&again.games), crate::lines(&read.games));
    }
}

#[test]
fn a_cut_is_noticed_wherever_the_format_can_show_it() {
    // In the last four, a file may end after any move or any line.
    for (number, (name, format)) in SAMPLES.into_iter().enumerate() {
        let bytes = std::fs::read(sample(name)).unwrap();
        let whole = read_as(format, &bytes).unwrap();
        for cut in 0..bytes.len() {
            is_read_or_refused(format, &bytes[..cut]);
            is_read_or_refused(format, &bytes[cut..]);
            let Ok(read) = read_as(format, &bytes[..cut]) else { continue };
            let is_noticed = read.warnings.iter().any(|it| !whole.warnings.contains(it));
            assert!(number > 7 || is_noticed || read.games == whole.games, "{name} cut at {cut}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(3000))]

    #[test]
    fn a_damaged_file_is_read_or_refused(
        (name, format) in prop::sample::select(&SAMPLES[..]),
        damage in prop::collection::vec((any::<Index>(), any::<Index>(), any::<u8>(), 0..4), 1..5),
    ) {
        let mut bytes = std::fs::read(sample(name))?;
        for (at, from, byte, kind) in damage {
            let (at, from) = (at.index(bytes.len()), from.index(bytes.len()));
            match kind {
                0 => bytes[at] = byte,
                1 => bytes[at] ^= 1 << (byte % 8),
                2 => drop(bytes.remove(at)),
                _ => {
                    let copied: Vec<u8> = bytes[from..].iter().copied().take(byte.into()).collect();
                    bytes.splice(at..at, copied);
                }
            }
        }
        is_read_or_refused(format, &bytes);
    }
}
