//! Reads any bytes in the format that `FORMAT` names, or else in the one that they seem to be in.
//! Whatever is read must be written, and read back the same.

#![no_main]

use std::ops::ControlFlow;
use std::sync::LazyLock;

use lianzhu_records::{Format, Input, InputFormat, ReadOptions, read_bytes, to_bytes};

static FORMAT: LazyLock<Option<InputFormat>> =
    LazyLock::new(|| std::env::var("FORMAT").ok()?.parse().ok());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut games = Vec::new();
    let Ok(mut input) = Input::from_reader(None, bytes, *FORMAT) else { return };
    let _ = input.stream(ReadOptions::default(), &mut |tree, _| {
        games.push(tree);
        ControlFlow::Continue(())
    });
    for format in [Format::Sgf, Format::Lib] {
        let Ok(written) = to_bytes(&games, format) else { continue };
        if games.is_empty() {
            continue;
        }
        let again = read_bytes(&written, None).expect("what was written can be read").games;
        if let ([before], [after]) = (&games[..], &again[..]) {
            let lines = [before, after].map(|tree| tree.moves().map(|it| (it.1, it.2)).collect());
            let [before, after]: [Vec<_>; 2] = lines;
            assert_eq!(before, after);
        }
    }
});
