//! From bytes to text. What a file says of its encoding is often false, so the bytes decide.

use std::borrow::Cow;

use encoding_rs::{Encoding, GB18030, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::Fault;

/// The text in a file. It must be decoded before it is parsed: the second byte of a GBK character
/// can be `]` or `\`.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Fault> {
    if bytes.starts_with(b"\xFFRenLib") {
        return Err(Fault::RenLib);
    }
    let text = match utf16(bytes) {
        Some(encoding) => encoding.decode_with_bom_removal(bytes).0.into_owned(),
        None => decode_bytes(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)),
    };
    // Old Windows programs pad a file with NULs, or end it with Ctrl-Z.
    let text = text.trim_end_matches(['\0', '\x1A']);
    if text.contains('\0') || (text.is_empty() && bytes.contains(&0) && bytes.len() > 4) {
        return Err(Fault::Binary);
    }
    Ok(text.to_owned())
}

/// The text with LF line ends, and without the byte-order marks that joining files leaves inside.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    if text.contains(['\r', '\u{FEFF}']) {
        text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{FEFF}', "").into()
    } else {
        text.into()
    }
}

/// Records are mostly ASCII, so UTF-16 without a mark shows as a zero in every other byte.
fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return (encoding != UTF_8).then_some(encoding);
    }
    let units = bytes.chunks_exact(2).take(2048);
    let mostly = |zero: usize| {
        let ascii = units.clone().filter(|unit| unit[zero] == 0 && unit[1 - zero] != 0);
        ascii.count() * 3 > units.len()
    };
    [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|&(zero, _)| mostly(zero)).map(|pair| pair.1)
}

fn decode_bytes(bytes: &[u8]) -> String {
    let claimed = claimed_encoding(bytes);
    if let Ok(text) = str::from_utf8(bytes) {
        // A few GBK characters can pass for two-byte UTF-8, in which no Chinese is written.
        let may_be_gbk = claimed == Some(GBK) && !text.chars().any(|c| c.len_utf8() > 2);
        let as_gbk = may_be_gbk.then(|| strictly(GBK, bytes)).flatten();
        return as_gbk.map_or_else(|| text.to_owned(), Cow::into_owned);
    }
    // Games joined into one file may differ in encoding, so each line is judged by itself.
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
    let legacy: Vec<u8> = lines().filter(|line| !is_utf8(line)).flatten().copied().collect();
    let chinese = looks_like_gbk(&legacy);
    let encoding = claimed
        .filter(|&claim| !(claim == WINDOWS_1252 && chinese) && strictly(claim, &legacy).is_some())
        .unwrap_or(if chinese { GB18030 } else { WINDOWS_1252 });
    lines()
        .map(|line| {
            if is_utf8(line) { UTF_8 } else { encoding }.decode_without_bom_handling(line).0
        })
        .collect()
}

fn strictly<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Option<Cow<'a, str>> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes)
}

/// Whether a line has far more long UTF-8 characters than faults. Chance makes few of them.
fn is_utf8(line: &[u8]) -> bool {
    let (mut long, mut faults) = (0, 0);
    for chunk in line.utf8_chunks() {
        long += chunk.valid().chars().filter(|c| c.len_utf8() > 2).count();
        faults += usize::from(!chunk.invalid().is_empty());
    }
    long > 3 * faults
}

/// Common Chinese characters are two high bytes. A Western accent is one, between plain letters.
fn looks_like_gbk(bytes: &[u8]) -> bool {
    let (mut pairs, mut singles) = (0, 0);
    for run in bytes.split(u8::is_ascii) {
        pairs += run.len() / 2;
        singles += run.len() % 2;
    }
    pairs >= singles
}

/// The legacy encoding that an SGF's `CA` names.
fn claimed_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window.eq_ignore_ascii_case(b"CA["))? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|&claim| claim != UTF_8 && claim.is_ascii_compatible())
}
