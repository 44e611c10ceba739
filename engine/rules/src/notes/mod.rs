//! What is written about a position: a comment, and properties named as in SGF.

mod analysis;
mod markup;
mod points;

use indexmap::IndexMap;

pub use analysis::Analysis;
pub use markup::Mark;

/// A library may label every one of a million nodes, so a node's properties share one string: each
/// is its name, then `VALUE` and the text for each value, then `END`.
const VALUE: char = '\u{1F}';
const END: char = '\0';

/// What is written about a position, apart from its stones. `PB` is Black's name, as in SGF.
///
/// ```
/// # use lianzhu_rules::Notes;
/// let mut notes = Notes::default();
/// notes.set("PB", "Ann");
/// assert_eq!((notes.get("PB"), notes.get("PW")), (Some("Ann"), None));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// Free text; empty if there is none.
    pub comment: String,
    properties: String,
}

impl Notes {
    pub(crate) const NONE: &Notes = &Notes { comment: String::new(), properties: String::new() };

    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        self.comment.is_empty() && self.properties.is_empty()
    }

    /// The first value of a property.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.values(name).next()
    }

    /// Every value that a property was given.
    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.entries().filter(move |entry| entry.0 == name).flat_map(|entry| entry.1)
    }

    /// The properties as they were given: a name may come several times.
    pub fn entries(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = &str>)> {
        let entries = self.properties.split_terminator(END);
        entries
            .filter_map(|entry| entry.split_once(VALUE).map(|(name, all)| (name, all.split(VALUE))))
    }

    /// Each property once, in the order first given. One that was given again has the values of
    /// both, unless they are the same.
    ///
    /// ```
    /// # use lianzhu_rules::Notes;
    /// let mut notes = Notes::default();
    /// notes.add("TR", ["aa"]);
    /// notes.add("TR", ["aa"]);
    /// notes.add("TR", ["bb", "cc"]);
    /// assert_eq!(notes.properties()["TR"], ["aa", "bb", "cc"]);
    /// ```
    pub fn properties(&self) -> IndexMap<&str, Vec<&str>> {
        let mut properties: IndexMap<&str, Vec<&str>> = IndexMap::new();
        for (name, values) in self.entries() {
            let values: Vec<&str> = values.collect();
            let known = properties.entry(name).or_default();
            if *known != values {
                known.extend(values);
            }
        }
        properties
    }

    /// Gives a property more values. U+0000 and U+001F in them become spaces.
    pub fn add(&mut self, name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
        self.properties.push_str(name);
        for value in values {
            self.properties.push(VALUE);
            let characters = value.as_ref().chars();
            self.properties
                .extend(characters.map(|c| if c == VALUE || c == END { ' ' } else { c }));
        }
        self.properties.push(END);
    }

    /// Gives a property this one value.
    pub fn set(&mut self, name: &str, value: impl AsRef<str>) {
        self.remove(name);
        self.add(name, [value]);
    }

    /// Gives a property these values, or forgets it if there are none.
    pub fn set_all(&mut self, name: &str, values: &[impl AsRef<str>]) {
        self.remove(name);
        if !values.is_empty() {
            self.add(name, values);
        }
    }

    /// Forgets a property.
    pub fn remove(&mut self, name: &str) {
        let is_other = |entry: &&str| entry.split(VALUE).next() != Some(name);
        self.properties = self.properties.split_inclusive(END).filter(is_other).collect();
    }

    /// Adds a paragraph to the comment.
    pub fn append_comment(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(text);
    }

    /// Adds all that other notes say.
    ///
    /// ```
    /// # use lianzhu_rules::Notes;
    /// let mut more = Notes::default();
    /// more.add("TR", ["aa", "bb"]);
    /// let mut notes = Notes::default();
    /// assert!(notes.is_empty());
    /// notes.append(&more);
    /// assert!(notes.values("TR").eq(["aa", "bb"]));
    /// assert_eq!(notes.entries().count(), 1);
    /// ```
    pub fn append(&mut self, more: &Notes) {
        self.append_comment(&more.comment);
        self.properties.push_str(&more.properties);
    }

    /// All that notes without a comment say, as a key by which equal ones can be shared.
    pub(crate) fn key(&self) -> Option<&str> {
        self.comment.is_empty().then_some(&self.properties)
    }
}

impl PartialEq for Notes {
    fn eq(&self, other: &Notes) -> bool {
        self.comment == other.comment && self.properties() == other.properties()
    }
}

impl Eq for Notes {}
