//! The text in square brackets, and where it ends.
//!
//! In GBK, Big5 and Shift JIS the second byte of a character can be `]` or `\`. Text that was
//! decoded in the wrong encoding may therefore have lost a closing bracket, or gained a bracket or
//! an escape, right after a character that is not ASCII. What follows shows which, so that no move
//! disappears into a comment.

pub(super) struct Value<'a> {
    /// With its escapes undone.
    pub text: String,
    pub rest: &'a str,
    /// Whether it ends elsewhere than its brackets say.
    pub mended: bool,
}

pub(super) fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The value after an opening bracket; `None` if it is never closed. `wary` says that the encoding
/// may have been the wrong one.
pub(super) fn read_value(inside: &str, wary: bool) -> Option<Value<'_>> {
    let mut text = String::new();
    let mut mended = false;
    let mut characters = inside.chars();
    loop {
        match characters.next()? {
            ']' => return Some(Value { text, rest: characters.as_str(), mended }),
            '\\' => text.extend(characters.next().filter(|&escaped| escaped != '\n')),
            other => text.push(other),
        }
        if wary && text.ends_with(|c: char| !c.is_ascii()) {
            let rest = characters.as_str();
            let past_escape = rest.strip_prefix("\\]").unwrap_or(rest);
            if surely_follows_value(past_escape) {
                return Some(Value { text, rest: past_escape, mended: true });
            }
            if rest.strip_prefix(']').is_some_and(|after| !may_follow_value(after)) {
                text.extend(characters.next());
                mended = true;
            }
        }
    }
}

/// Whether the text goes on with a property, perhaps of a later node, or with the game's end.
fn surely_follows_value(text: &str) -> bool {
    let next = text.trim_start_matches(|c: char| c.is_ascii_whitespace() || ";()".contains(c));
    if next.is_empty() {
        return text.contains(')');
    }
    let past_name = next.trim_start_matches(|c: char| c.is_ascii_uppercase());
    let Some(value) = past_name.strip_prefix('[').filter(|_| past_name.len() < next.len()) else {
        return false;
    };
    // A comment that only quotes a property escapes its bracket.
    let quoted = value.split(['[', ']']).next().and_then(|value| value.strip_suffix('\\'));
    !quoted.is_some_and(|quoted| quoted.ends_with(|c: char| c.is_ascii()))
}

fn may_follow_value(text: &str) -> bool {
    let next = text.trim_start();
    let past_name = next.trim_start_matches(is_name_character).trim_start();
    next.is_empty() || next.starts_with([';', '(', ')']) || past_name.starts_with('[')
}
