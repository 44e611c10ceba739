//! What is written about a position: a comment, and properties named as in SGF.

/// Something that a file says of a node, named as in SGF: `PB` is Black's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Property {
    /// Capital letters.
    pub name: String,
    /// Never empty.
    pub values: Vec<String>,
}

/// What is written about a position, apart from its stones.
///
/// ```
/// # use lianzhu_rules::Notes;
/// let mut notes = Notes::default();
/// notes.set("PB", "Ann");
/// assert_eq!((notes.get("PB"), notes.get("PW")), (Some("Ann"), None));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Free text; empty if there is none.
    pub comment: String,
    /// Each name at most once, in the order first given.
    pub properties: Vec<Property>,
}

impl Notes {
    pub(crate) const NONE: &Notes = &Notes { comment: String::new(), properties: Vec::new() };

    /// The first value of a property.
    pub fn get(&self, name: &str) -> Option<&str> {
        let property = self.properties.iter().find(|property| property.name == name)?;
        property.values.first().map(String::as_str)
    }

    /// Gives a property this one value.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        let values = vec![value.into()];
        match self.properties.iter_mut().find(|property| property.name == name) {
            Some(property) => property.values = values,
            None => self.properties.push(Property { name: name.to_owned(), values }),
        }
    }

    /// Forgets a property.
    pub fn remove(&mut self, name: &str) {
        self.properties.retain(|property| property.name != name);
    }

    /// Adds a paragraph to the comment.
    pub fn append_comment(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(text);
    }
}
