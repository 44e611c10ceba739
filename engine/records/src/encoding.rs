//! From bytes to text.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{GBK, UTF_8, UTF_16BE, UTF_16LE};

/// A character encoding, named by any of its usual labels.
///
/// ```
/// let encoding: lianzhu_records::Encoding = "cp1251".parse().unwrap();
/// assert_eq!(encoding.to_string(), "windows-1251");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Encoding {
    /// The encoding that holds any text.
    pub const UTF_8: Encoding = Encoding(UTF_8);

    pub(crate) fn is_unicode(self) -> bool {
        self.0.output_encoding() == UTF_8
    }
}

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Encoding, &'static str> {
        // Names in common use that the Encoding Standard lacks.
        let label = match label.to_ascii_lowercase().as_str() {
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            "latin-1" => "latin1",
            _ => label,
        };
        let found = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        found
            .map(Encoding)
            .ok_or("expected an encoding such as utf-8, gbk, big5, shift_jis or cp1251")
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

/// The text in a file.
pub(crate) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub encoding: Encoding,
    pub guessed: bool,
    /// Whether some bytes are no text in that encoding, and became U+FFFD.
    pub damaged: bool,
}

/// A file must be decoded before it is parsed: the second byte of a character can be `]` or `\`.
pub(crate) fn decode(bytes: &[u8], chosen: Option<Encoding>) -> Decoded<'_> {
    let known = (chosen.map(|chosen| chosen.0))
        .or_else(|| encoding_rs::Encoding::for_bom(bytes).map(|(marked, _)| marked))
        .or_else(|| unmarked_utf16(bytes))
        .or_else(|| declared(bytes).filter(|declared| fits(declared, bytes)))
        .or_else(|| str::from_utf8(bytes).is_ok().then_some(UTF_8));
    let encoding = known.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    });
    let (text, damaged) = encoding.decode_with_bom_removal(bytes);
    Decoded { text, encoding: Encoding(encoding), guessed: known.is_none(), damaged }
}

/// Every record has some ASCII, which UTF-16 writes with a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let units = bytes.chunks_exact(2).take(2048);
    let ascii = |zero: usize| {
        let is_ascii = |unit: &[u8]| unit[zero] == 0 && (1..0x80).contains(&unit[1 - zero]);
        // In pairs, since one alone may be a Chinese character with its bytes the other way round.
        let pairs = units.clone().zip(units.clone().skip(1));
        pairs.filter(|&(this, next)| this != next && is_ascii(this) && is_ascii(next)).count()
    };
    let (encoding, count) =
        if ascii(1) >= ascii(0) { (UTF_16LE, ascii(1)) } else { (UTF_16BE, ascii(0)) };
    (count > 8 || count * 8 > units.len()).then_some(encoding)
}

/// The encoding that an SGF's `CA` names, or that the C5 format prescribes.
fn declared(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    if bytes.trim_ascii_start().starts_with(b"{[C5]") {
        return Some(GBK);
    }
    let start = bytes.windows(3).position(|window| window.eq_ignore_ascii_case(b"CA["))? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    let Encoding(encoding) = str::from_utf8(label).ok()?.parse().ok()?;
    encoding.is_ascii_compatible().then_some(encoding)
}

/// Whether the bytes are text in this encoding, rather than in UTF-8 or another: editors convert a
/// file and leave its `CA` as it was.
fn fits(encoding: &'static encoding_rs::Encoding, bytes: &[u8]) -> bool {
    // Only a few Chinese or Japanese characters can pass for UTF-8 by chance, and as short ones.
    let is_utf8 = str::from_utf8(bytes)
        .is_ok_and(|text| encoding.is_single_byte() || text.contains(|c: char| c.len_utf8() > 2));
    let is_text = |text: Cow<str>| !text.contains(|c| matches!(c, '\u{80}'..='\u{9F}'));
    !is_utf8
        && encoding.decode_without_bom_handling_and_without_replacement(bytes).is_some_and(is_text)
}
