//! The texts inside a binary file. They are in their author's Windows code page, which the file
//! does not name, and a few of them may be in another.

use std::borrow::Cow;
use std::collections::BTreeSet;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{GBK, UTF_8, WINDOWS_1252};

use crate::reading::Reading;
use crate::{Encoding, Oddity, Place};

/// Far more than the detector needs.
const MOST_SAMPLED: usize = 1 << 18;

/// The different texts of a file that are not ASCII, and the place of the first.
#[derive(Default)]
pub(crate) struct Sample {
    texts: BTreeSet<Vec<u8>>,
    bytes: usize,
    first: Option<Place>,
}

impl Sample {
    pub fn add(&mut self, place: Place, text: &[u8]) {
        if self.bytes < MOST_SAMPLED && !text.is_ascii() && self.texts.insert(text.to_owned()) {
            self.bytes += text.len();
            self.first.get_or_insert(place);
        }
    }

    /// The file's encoding, with a warning unless it is UTF-8.
    pub fn guess(&self, reading: &mut Reading) -> Encoding {
        let valid_in = |encoding| -> Vec<&Vec<u8>> {
            self.texts.iter().filter(|text| strictly(encoding, text).is_some()).collect()
        };
        let count = self.texts.len();
        let Some(first) = self.first.filter(|_| valid_in(UTF_8).len() * 10 < count * 9) else {
            return Encoding::UTF_8;
        };
        // One stray text would rule out its file's code page. Whatever is valid in the other
        // two-byte code pages is nearly always valid in GBK.
        let mut texts = valid_in(GBK);
        if texts.len() * 2 <= count {
            texts = self.texts.iter().collect();
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        for text in texts {
            detector.feed(text, false);
            detector.feed(b"\n", false);
        }
        let encoding = Encoding(detector.guess(None, Utf8Detection::Deny));
        reading.warn(first, Oddity::GuessedEncoding(encoding));
        encoding
    }
}

fn strictly<'a>(encoding: &'static encoding_rs::Encoding, text: &'a [u8]) -> Option<Cow<'a, str>> {
    encoding.decode_without_bom_handling_and_without_replacement(text)
}

/// A text that is not valid in the file's encoding is read as Western, which loses no byte.
pub(crate) fn decode<'a>(
    text: &'a [u8],
    encoding: Encoding,
    place: Place,
    reading: &mut Reading,
) -> Cow<'a, str> {
    strictly(encoding.0.output_encoding(), text).unwrap_or_else(|| {
        reading.warn(place, Oddity::StrayText(encoding));
        WINDOWS_1252.decode_without_bom_handling(text).0
    })
}

/// The bytes that [`decode`] reads as this text, if there are any.
pub(crate) fn encode(text: &str, encoding: Encoding) -> Option<Cow<'_, [u8]>> {
    let (bytes, written_in, is_damaged) = encoding.0.encode(text);
    if !is_damaged {
        return Some(bytes);
    }
    let (bytes, _, is_damaged) = WINDOWS_1252.encode(text);
    (!is_damaged && strictly(written_in, &bytes).is_none()).then_some(bytes)
}
