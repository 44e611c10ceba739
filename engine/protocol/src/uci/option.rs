//! The `option` line: a setting that an engine offers.

use std::fmt;

use nom::Parser;
use nom::combinator::opt;
use nom::multi::many0;
use nom::sequence::preceded;

use crate::words::{Parsed, SyntaxError, fatal, keyword, text_until, word};

/// A setting that an engine offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineOption {
    /// Its name, which may hold spaces.
    pub name: String,
    /// The values that it takes.
    pub kind: OptionKind,
}

/// The values that an option takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionKind {
    /// `true` or `false`.
    Check {
        /// Its value until it is set.
        default: bool,
    },
    /// A whole number.
    Spin {
        /// Its value until it is set.
        default: i64,
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
    },
    /// One of some names.
    Combo {
        /// Its value until it is set.
        default: String,
        /// The names.
        choices: Vec<String>,
    },
    /// Any text.
    String {
        /// Its value until it is set.
        default: String,
    },
    /// No value: setting it does something.
    Button,
}

impl EngineOption {
    /// Its value until it is set, as `setoption` would send it.
    pub fn default_value(&self) -> String {
        match &self.kind {
            OptionKind::Check { default } => default.to_string(),
            OptionKind::Spin { default, .. } => default.to_string(),
            OptionKind::Combo { default, .. } | OptionKind::String { default } => default.clone(),
            OptionKind::Button => String::new(),
        }
    }

    /// What follows the word `option`.
    pub(super) fn parse(input: &str) -> Parsed<'_, EngineOption> {
        let (input, name) = preceded(keyword("name"), text_until(&["type"])).parse(input)?;
        let (input, kind) = preceded(keyword("type"), word).parse(input)?;
        let kind = kind.to_ascii_lowercase();
        let (input, kind) = if kind == "string" {
            let (input, text) = opt(preceded(keyword("default"), text_until(&[]))).parse(input)?;
            let default = text.filter(|&text| text != "<empty>").unwrap_or_default().to_owned();
            (input, OptionKind::String { default })
        } else {
            // A combo's choices may well be called `default` or `max`.
            let value =
                text_until(if kind == "combo" { &["var"] } else { &["default", "min", "max"] });
            let (input, fields) = many0((word, value)).parse(input)?;
            (input, OptionKind::from_fields(&kind, &fields).map_err(fatal)?)
        };
        Ok((input, EngineOption { name: name.to_owned(), kind }))
    }
}

impl OptionKind {
    fn from_fields(kind: &str, fields: &[(&str, &str)]) -> Result<OptionKind, SyntaxError> {
        let all = |key: &'static str| {
            fields.iter().filter(move |field| field.0.eq_ignore_ascii_case(key)).map(|f| f.1)
        };
        let default = all("default").next().unwrap_or_default();
        let number = |key| all(key).next().and_then(|text| text.parse::<i64>().ok());
        Ok(match kind {
            "check" => OptionKind::Check { default: default.eq_ignore_ascii_case("true") },
            "spin" => {
                // A form is built from these, so they are put in order whatever was sent.
                let min = number("min").unwrap_or(i64::MIN);
                let max = number("max").unwrap_or(i64::MAX).max(min);
                let default = number("default").unwrap_or(0).clamp(min, max);
                OptionKind::Spin { default, min, max }
            }
            "combo" => OptionKind::Combo {
                default: default.to_owned(),
                choices: all("var").map(str::to_owned).collect(),
            },
            "button" => OptionKind::Button,
            _ => return Err(SyntaxError::Unexpected(kind.to_owned())),
        })
    }
}

impl fmt::Display for EngineOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type ", self.name)?;
        match &self.kind {
            OptionKind::Check { default } => write!(f, "check default {default}"),
            OptionKind::Spin { default, min, max } => {
                write!(f, "spin default {default} min {min} max {max}")
            }
            OptionKind::Combo { default, choices } => {
                write!(f, "combo default {default}")?;
                choices.iter().try_for_each(|choice| write!(f, " var {choice}"))
            }
            OptionKind::String { default } if default.is_empty() => {
                f.write_str("string default <empty>")
            }
            OptionKind::String { default } => write!(f, "string default {default}"),
            OptionKind::Button => f.write_str("button"),
        }
    }
}
