//! Reading a text, in the format that its content shows.

use std::borrow::Cow;

use crate::reading::Reading;
use crate::{Encoding, Fault, Format, InputFormat, Oddity, Place, ReadError};
use crate::{bdt, c5, encoding, list, playok, psq, puzzles, renjunet, sgf, yixin};

/// `chosen` is the user's word for the format, and `named` that of the file's extension.
pub(crate) fn decode_and_read(
    bytes: &[u8],
    encoding: Option<Encoding>,
    chosen: Option<InputFormat>,
    named: Option<InputFormat>,
    reading: &mut Reading,
) -> Result<Format, ReadError> {
    let decoded = encoding::decode(bytes, encoding);
    // Old Windows programs pad a file with NULs, or end it with Ctrl-Z.
    let text = tidy(decoded.text.trim_end_matches(['\0', '\x1A']));
    if text.contains('\0') || (text.is_empty() && bytes.contains(&0) && bytes.len() > 4) {
        return Err(Fault::Binary.into());
    }
    let first = |wanted: fn(char) -> bool| Place::of(&text, text.find(wanted).unwrap_or(0));
    if decoded.guessed {
        reading.warn(first(|c| !c.is_ascii()), Oddity::GuessedEncoding(decoded.encoding));
    } else if decoded.damaged {
        reading.warn(first(|c| c == '\u{FFFD}'), Oddity::WrongEncoding(decoded.encoding));
    }
    reading.fallible_encoding =
        Some(decoded.encoding).filter(|it| !it.is_unicode() || decoded.damaged);
    read(&text, chosen, named, reading)
        .map_err(|error| ReadError { guessed: reading.guessed(), ..error })
}

/// The text with LF line ends, and without the byte-order marks that joining files leaves inside.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    if !text.contains(['\r', '\u{FEFF}']) {
        return text.into();
    }
    let mut tidied = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\u{FEFF}' => {}
            '\r' if characters.peek() == Some(&'\n') => {}
            '\r' => tidied.push('\n'),
            _ => tidied.push(character),
        }
    }
    tidied.into()
}

/// The format whose opening comes first in the text. A list of moves has none.
pub(crate) fn signature(text: &str) -> Option<InputFormat> {
    let starts = [
        (renjunet::has_signature(text).then_some(0), InputFormat::Rif),
        (puzzles::find_set(text), InputFormat::Json),
        (sgf::find_game(text), InputFormat::Sgf),
        (psq::find_header(text), InputFormat::Psq),
        (c5::find_record(text), InputFormat::C5),
        (playok::find_tag(text), InputFormat::Playok),
        (bdt::find_game(text), InputFormat::Bdt),
    ];
    let found = starts.into_iter().filter_map(|(start, format)| Some((start?, format)));
    found.min_by_key(|&(start, _)| start).map(|(_, format)| format)
}

pub(crate) fn read(
    text: &str,
    chosen: Option<InputFormat>,
    named: Option<InputFormat>,
    reading: &mut Reading,
) -> Result<Format, ReadError> {
    if text.trim().is_empty() {
        return Err(Fault::NoGame.into());
    }
    reading.extent = Some(text.lines().count().max(1));
    match chosen.or_else(|| signature(text)).or(named) {
        Some(InputFormat::Sgf) => return sgf::read(text, reading).map(|()| Format::Sgf),
        Some(InputFormat::Psq) => return psq::read(text, reading).map(|()| Format::Psq),
        Some(InputFormat::C5) => c5::read(text, reading)?,
        Some(InputFormat::Playok) => playok::read(text, reading)?,
        Some(InputFormat::Bdt) => bdt::read(text, reading)?,
        Some(InputFormat::Json) => puzzles::read(text, reading)?,
        Some(InputFormat::Rif) => {
            renjunet::read(text.as_bytes(), None, &Default::default(), reading)?;
        }
        Some(InputFormat::Sav) => {
            let added = yixin::read_sav(text, reading);
            reading.survive(added)?;
        }
        Some(InputFormat::Rec) => {
            let added = psq::read_rec(text, reading);
            reading.survive(added)?;
        }
        _ => return list::read(text, reading),
    }
    Ok(Format::Moves)
}

/// Where the first line that passes a test starts.
pub(crate) fn find_line(text: &str, test: impl Fn(&str) -> bool) -> Option<usize> {
    let mut offset = 0;
    text.split_inclusive('\n').find_map(|line| {
        offset += line.len();
        test(line).then(|| offset - line.len())
    })
}
