//! Other people's text, made safe to show.

use std::borrow::Cow;

/// The text with U+FFFD for each character that could drive a terminal, break a line or turn the
/// text after it around.
///
/// ```
/// # use lianzhu_rules::printable;
/// assert_eq!(printable("\u{1b}[31m黑\n"), "\u{FFFD}[31m黑\u{FFFD}");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    replace(text, is_command)
}

/// As [`printable`], but it keeps line feeds and tabs.
///
/// ```
/// # use lianzhu_rules::printable_lines;
/// assert_eq!(printable_lines("one\r\n\ttwo\u{9b}"), "one\u{FFFD}\n\ttwo\u{FFFD}");
/// ```
pub fn printable_lines(text: &str) -> Cow<'_, str> {
    replace(text, |c| is_command(c) && !matches!(c, '\n' | '\t'))
}

fn is_command(c: char) -> bool {
    // Unicode's line and paragraph separators, and its embeddings, overrides and isolates.
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn replace(text: &str, unsafe_to_show: fn(char) -> bool) -> Cow<'_, str> {
    if text.contains(unsafe_to_show) {
        text.replace(unsafe_to_show, "\u{FFFD}").into()
    } else {
        text.into()
    }
}
