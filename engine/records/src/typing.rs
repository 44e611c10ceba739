//! Characters as keyboards and word processors give them.

/// The ASCII character that a full-width form, a typographic dash or a Chinese stop stands for.
pub(crate) fn half_width(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        '−' | '–' | '—' => '-',
        '。' | '、' | '·' | '・' | '…' => '.',
        '【' => '[',
        '】' => ']',
        _ => c,
    }
}
