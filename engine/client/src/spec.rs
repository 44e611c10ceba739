//! SPEC: one string that says which engine to run, and how it is to search.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::{Display, EnumString, VariantArray};

use lianzhu_protocol::{Go, SyntaxError, read_value};

/// The protocol that an engine speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Protocol {
    /// Ours.
    #[default]
    Uci,
    /// The Universal Game Interface.
    Ugi,
    /// Gomocup's, also called Piskvork's.
    Gomocup,
}

/// Who says an engine's words while an opening rule is in force.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, Serialize, Deserialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
pub enum Decider {
    /// The engine itself.
    #[default]
    Own,
    /// Our engine.
    Lianzhu,
    /// Chance, among the words that the rule allows.
    Random,
}

/// A match clock: `SECONDS+INCREMENT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The time at the start of a game.
    pub base: Duration,
    /// The time gained with each move.
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<TimeControl, SpecError> {
        /// Keeps every sum of clocks far from overflow.
        const LONGEST: Duration = Duration::from_secs(1 << 30);
        let seconds = |text: &str| {
            Duration::try_from_secs_f64(text.parse().ok()?).ok().filter(|&time| time <= LONGEST)
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (seconds(base), seconds(increment)) {
            (Some(base), Some(increment)) if !(base + increment).is_zero() => {
                Ok(TimeControl { base, increment })
            }
            _ => Err(SpecError::TimeControl(text.to_owned())),
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_nanos() as f64 / 1e9;
        write!(f, "{}+{}", seconds(self.base), seconds(self.increment))
    }
}

/// An engine and its settings. The default is our own engine as it comes. Serde sees the text.
///
/// ```
/// # use lianzhu_client::Spec;
/// let spec: Spec = "iters=1000 cmd='my bot' algo=mcts".parse().unwrap();
/// assert_eq!(spec.go.iters, Some(1000));
/// assert_eq!(spec.to_string(), "cmd='my bot' algo=mcts iters=1000");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spec {
    /// What to call it.
    pub name: Option<String>,
    /// The program, never a command line; `None` for our own engine.
    pub cmd: Option<String>,
    /// The program's arguments.
    pub args: Vec<String>,
    /// The folder to run it in.
    pub dir: Option<String>,
    /// What it speaks.
    pub proto: Protocol,
    /// Options to set after the handshake, as names and values.
    pub options: Vec<(String, String)>,
    /// Its match clock, which the caller keeps.
    pub tc: Option<TimeControl>,
    /// Who decides its opening in a match. By default it does if it can, and else our engine.
    pub opening: Option<Decider>,
    /// The keys for each `go`, which the caller passes to the client.
    pub go: Go,
}

/// Why text is no SPEC.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpecError {
    /// A quotation mark is not closed.
    #[error("a quotation mark is not closed in '{0}'")]
    Quotes(String),
    /// A word has no key.
    #[error("'{0}' should be key=value (cmd= names a program; give each argument as arg=)")]
    Word(String),
    /// A key that needs a value has none.
    #[error("{0}= needs a value")]
    Empty(String),
    /// A word would not stay on one line of the protocol.
    #[error("{0}= must not hold a line break")]
    LineBreak(String),
    /// The clock cannot be read.
    #[error("tc needs SECONDS+INCREMENT, such as 10+0.1, not '{0}'")]
    TimeControl(String),
    /// A value does not suit its key.
    #[error(transparent)]
    Value(#[from] SyntaxError),
}

impl Spec {
    /// The value that it last gives an option, whose name may be in either letter case.
    pub fn option(&self, name: &str) -> Option<&str> {
        let found = self.options.iter().rfind(|option| option.0.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// Whether it is to think on its opponent's time.
    pub fn ponders(&self) -> bool {
        self.option("Ponder").is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// The SPEC in `text`, with this one's value for each key that it lacks.
    pub fn overridden_by(&self, text: &str) -> Result<Spec, SpecError> {
        let own: Spec = text.parse()?;
        let mut kept = self.clone();
        kept.args.retain(|_| own.args.is_empty());
        kept.options.retain(|(name, _)| own.option(name).is_none());
        kept.go.other.retain(|(key, _)| own.go.other.iter().all(|(other, _)| other != key));
        kept.with_words(text)
    }

    fn with_words(mut self, text: &str) -> Result<Spec, SpecError> {
        let words = shlex::split(&quote_windows_paths(text));
        for word in words.ok_or_else(|| SpecError::Quotes(text.to_owned()))? {
            let (key, value) = word.split_once('=').ok_or_else(|| SpecError::Word(word.clone()))?;
            self.set(key, value)?;
        }
        Ok(self)
    }

    /// Applies one `key=value`.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SpecError> {
        let lower = key.to_ascii_lowercase();
        let owned = value.to_owned();
        match lower.as_str() {
            "arg" => self.args.push(owned),
            _ if [key, value].iter().any(|text| text.contains(['\n', '\r'])) => {
                return Err(SpecError::LineBreak(key.trim().to_owned()));
            }
            "" | "option." => return Err(SpecError::Word(format!("{key}={value}"))),
            _ if lower.starts_with("option.") => {
                self.options.push((key["option.".len()..].to_owned(), owned));
            }
            _ if value.is_empty() => return Err(SpecError::Empty(key.to_owned())),
            "name" => self.name = Some(owned),
            "cmd" => self.cmd = Some(owned),
            "dir" => self.dir = Some(owned),
            "proto" => self.proto = read_value(key, "uci, ugi or gomocup", value)?,
            "opening" => self.opening = Some(read_value(key, "own, lianzhu or random", value)?),
            "ponder" => {
                let ponders: bool = read_value(key, "true or false", value)?;
                self.options.push(("Ponder".to_owned(), ponders.to_string()));
            }
            "tc" => self.tc = Some(value.parse()?),
            _ => match self.go.set(key, value) {
                Err(SyntaxError::UnknownKey(_)) => self.go.other.push((key.to_owned(), owned)),
                result => result?,
            },
        }
        Ok(())
    }
}

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Spec, SpecError> {
        Spec::default().with_words(text)
    }
}

/// The text with the backslashes of each bare Windows path doubled, so that they escape nothing.
fn quote_windows_paths(text: &str) -> String {
    let mut quoted = String::new();
    for word in text.split_inclusive(char::is_whitespace) {
        let outside_quotes = || shlex::split(&quoted).is_some();
        match word.trim_end().split_once('=') {
            Some((_, value)) if is_bare_windows_path(value) && outside_quotes() => {
                quoted += &word.replace('\\', r"\\");
            }
            _ => quoted += word,
        }
    }
    quoted
}

/// Whether a value starts or ends as only a Windows path does, and has no quoting of its own.
fn is_bare_windows_path(value: &str) -> bool {
    let Some((root, _)) = value.split_once('\\') else { return false };
    let rooted = matches!(root.as_bytes(), b"." | b".." | [b'a'..=b'z' | b'A'..=b'Z', b':']);
    let program = [".exe", ".bat", ".cmd"].iter().any(|end| value.to_lowercase().ends_with(end));
    (rooted || program) && !value.contains(['\'', '"']) && !value.contains(r"\\")
}

/// The words in a fixed order, so that equal settings give equal text.
impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoter = shlex::Quoter::new().allow_nul(true);
        let quote = |text: &str| match text.chars().all(|c| c.is_alphanumeric() || c == ',') {
            true => text.to_owned(),
            false => quoter.quote(text).unwrap_or_default().into_owned(),
        };
        let mut words = Vec::new();
        let mut add =
            |key: &str, value: &str| words.push(format!("{}={}", quote(key), quote(value)));
        self.name.iter().for_each(|name| add("name", name));
        self.cmd.iter().for_each(|cmd| add("cmd", cmd));
        self.args.iter().for_each(|arg| add("arg", arg));
        self.dir.iter().for_each(|dir| add("dir", dir));
        if self.proto != Protocol::Uci {
            add("proto", &self.proto.to_string());
        }
        self.options.iter().for_each(|(name, value)| add(&format!("option.{name}"), value));
        self.tc.iter().for_each(|tc| add("tc", &tc.to_string()));
        self.opening.iter().for_each(|decider| add("opening", &decider.to_string()));
        self.go.pairs().for_each(|(key, value)| add(key.name(), &value));
        if !self.go.searchmoves.is_empty() {
            let moves: Vec<_> = self.go.searchmoves.iter().map(ToString::to_string).collect();
            add("searchmoves", &moves.join(","));
        }
        self.go.other.iter().for_each(|(key, value)| add(key, value));
        f.pad(&words.join(" "))
    }
}

impl Serialize for Spec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Spec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Spec, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
