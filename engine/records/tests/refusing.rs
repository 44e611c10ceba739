//! A broken file gets the place and the cause, and no file gets a panic.

use lianzhu_records::{Fault, Format, Limit, read_bytes, read_file, read_text, to_text};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn a_broken_record_gets_its_place_and_cause() {
    const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n8,8,0\n";
    for (text, message) in [
        ("", "no game found"),
        ("Dear Ann,\nsee you soon", "no game found"),
        ("h8 i9\nh8 zz", "line 2: expected a point such as h8, found 'zz'"),
        ("h8 i9\nhello\nh8 h9", "line 2: expected a point such as h8, found 'hello'"),
        ("hh8 i9 i7\nh8", "line 1: expected a point such as h8, found 'hh8'"),
        ("h8 9 i7", "line 1: expected a point such as h8, found '9'"),
        ("h8 h9 j10 keep i9", "line 1: 'keep' belongs to an opening rule"),
        ("position game=renju opening=rif startpos moves h8", "line 1: 'opening=rif' belongs to"),
        ("h8 i9 h8", "line 1: move 3: h8 is already taken"),
        ("h8 p1", "line 1: move 2: p1 is off the 15x15 board"),
        ("h8 h99", "line 1: expected a point such as h8, found 'h99'"),
        ("a1 b1 a2 b2 a3 b3 a4 b4 a5 b5", "line 1: move 10: b5 comes after the end"),
        ("0,0, 1", "line 1: expected offsets in pairs"),
        ("0,0\n0,8", "line 2: '0,8' is off the 15x15 board"),
        ("3/1x1/4 o", "line 1: FEN row '4'"),
        ("3/1x1/3", "line 1: FEN '3/1x1/3"),
        ("(;SZ[15]\n;B[hh];W[i", "line 2, column 9: this '[' is never closed"),
        ("(;B[hh]\n(;W[ig]", "line 2, column 1: this '(' is never closed"),
        ("(;B[hh]);W[ig])", "line 1, column 9: expected '(' to start a game"),
        ("(;B[hh];W)", "line 1, column 9: expected a property with a value"),
        ("(;B[hh];W[hh])", "line 1, column 8: move 2: h8 is already taken"),
        ("(;B[hh];B[ig])", "line 1, column 8: move 2: Black plays i9 out of turn"),
        ("(;B[hh];W[ig];B[ii];B[aa])", "line 1, column 20: move 4: Black plays a15 out of turn"),
        ("(;B[hz])", "line 1, column 2: 'hz' is off the 15x15 board"),
        ("(;SZ[big])", "line 1, column 2: expected a size"),
        ("(;SZ[52])", "line 1, column 1: no game on a 52x52 board"),
        ("(;SZ[3]AB[aa:ac]AW[ba:bc])", "line 1, column 1: set-up stones refused"),
        ("Piskvorky 15\n8,8", "line 1: expected a size"),
        (&format!("{PSQ}0,1,0"), "line 3: '0,1' is off the 15x15 board"),
        (&format!("{PSQ}9,x,0\n7,7,0"), "line 3: expected a move"),
        (
            &format!("{PSQ}oops\n7,7,0"),
            "line 3: expected a move as x,y or x,y,milliseconds, found 'oops'",
        ),
        (&format!("{PSQ}9,"), "line 3: expected a move"),
    ] {
        let error = read_text(text, None).expect_err(text).to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
}

#[test]
fn files_that_are_not_text_are_named_as_such() {
    assert_eq!(
        read_bytes(b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR h8", None).unwrap_err().fault,
        Fault::Binary
    );
    assert_eq!(read_bytes(b"\xFFRenLib\xFF\x03\0", None).unwrap_err().fault, Fault::CutShort);
}

#[test]
fn a_huge_file_is_refused_by_name_without_being_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(Limit::Bytes.most() as u64 + 1).unwrap();
    let expected = format!("{}: the file is over the limit of 64 MiB", file.path().display());
    assert_eq!(read_file(file.path(), None).unwrap_err().to_string(), expected);
}

#[test]
fn nesting_is_read_to_its_limit_on_a_small_stack_and_refused_beyond() {
    let nested = |depth| format!("{};B[hh]{}", "(;".repeat(depth), ")".repeat(depth));
    let reader = std::thread::Builder::new().stack_size(128 << 10).spawn(move || {
        let deepest = read_text(&nested(Limit::Nesting.most()), None).unwrap();
        assert_eq!(to_text(&deepest.games, Format::Moves).unwrap(), "h8\n");
        let refusal = read_text(&nested(1_000_000), None).unwrap_err();
        assert_eq!(refusal.fault, Fault::TooLarge(Limit::Nesting));
    });
    reader.unwrap().join().unwrap();
}

#[test]
fn a_flood_of_warnings_is_cut_short() {
    let text = format!("(;B[hh]{})", "(;W[hh])".repeat(5000));
    assert_eq!(read_text(&text, None).unwrap().warnings.len(), 101);
}

const SAMPLES: [&str; 8] = [
    "{[C5][甲][乙][先手胜][2024 成都];B(H,8)MARK[1];W(I,9)}",
    "第1手：黑H8 2.白(i9)\nhttps://a.b/#/h8i9\n黑胜",
    include_str!("samples/version-1.sgf"),
    "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,12\r\n9,9\r\n甲.exe\r\nb.exe\r\n-1\r\n2,Renju\r\n",
    "Title: 连珠\n1. h8 i9\n2. i7, g9 3.pass\nh8i9j10 1-0\n",
    "0,0, 1,-1, -7,7\n-2,-2, 2147483647,3\n",
    "3/1x1/3 o moves a1\nposition game=6x5x4 fen 6/6/2xo2/6/6 x\n",
    "(;SZ[3]AB[aa:ab];W[bb](;AW[cc]PL[B];B[ca])(;B[];B[ac]))(;RU[4];B[hh];W[aa];B[bb];B[cc])",
];

/// A sample cut into pieces, with some of them lost and the rest in any order.
fn mangled() -> impl Strategy<Value = Vec<u8>> {
    (prop::sample::select(&SAMPLES[..]), 1..40_usize, any::<bool>()).prop_flat_map(
        |(sample, size, shuffle)| {
            let pieces: Vec<&[u8]> = sample.as_bytes().chunks(size).collect();
            let count = pieces.len();
            let kept = prop::sample::subsequence(pieces, count.saturating_sub(3)..=count);
            let kept = if shuffle { kept.prop_shuffle().boxed() } else { kept.boxed() };
            kept.prop_map(|pieces| pieces.concat())
        },
    )
}

/// Whatever is read must be worth writing: it reads back as the same games.
fn is_read_or_refused(bytes: &[u8]) {
    if let Ok(read) = read_bytes(bytes, None) {
        let written = to_text(&read.games, Format::Sgf).unwrap();
        let again = read_text(&written, None).unwrap();
        assert_eq!(to_text(&again.games, Format::Sgf).unwrap(), written);
    }
}

#[test]
fn a_sample_cut_at_any_byte_is_read_or_refused() {
    for sample in SAMPLES.map(str::as_bytes) {
        for cut in 0..=sample.len() {
            is_read_or_refused(&sample[..cut]);
            is_read_or_refused(&sample[cut..]);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn shuffled_input_is_read_or_refused(bytes in mangled()) {
        is_read_or_refused(&bytes);
    }

    #[test]
    fn noise_is_read_or_refused(bytes in prop::collection::vec(any::<u8>(), 0..60)) {
        is_read_or_refused(&bytes);
    }
}
