//! The options to tune: as the user names them, and with what the engine says of them.

use std::fmt;
use std::str::FromStr;

use lianzhu_client::{Identity, Spec};
use lianzhu_protocol::{Key, OptionKind};

/// An option's step is this share of its range, unless one is given.
const USUAL_STEP: f64 = 0.05;

/// A whole-number option to tune.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// The option's name.
    pub name: String,
    /// Its first value.
    pub start: i64,
    /// Its least value.
    pub min: i64,
    /// Its greatest value.
    pub max: i64,
    /// How far it is varied either way, by the end of the run.
    pub step: f64,
}

/// `NAME=START,MIN,MAX` with perhaps `,STEP`; or a name alone, which may end in `*`.
#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    /// The engine lists the start and the range.
    Listed(String),
    /// The user gave them.
    Given(Parameter),
}

impl Parameter {
    fn new(
        name: &str,
        [start, min, max]: [i64; 3],
        step: Option<f64>,
    ) -> Result<Parameter, String> {
        let width = max as f64 - min as f64;
        let step = step.unwrap_or((USUAL_STEP * width).max(0.5));
        if min >= max || !(min..=max).contains(&start) {
            Err(format!("{name} cannot be tuned from {start} between {min} and {max}"))
        } else if !(step > 0.0 && step <= width) {
            Err(format!("the step of {name} must be above 0 and at most its range, {width}"))
        } else {
            Ok(Parameter { name: name.to_owned(), start, min, max, step })
        }
    }
}

impl Wanted {
    /// The parameters that it stands for in this engine.
    pub(super) fn resolve(&self, spec: &Spec, engine: &Identity) -> Result<Vec<Parameter>, String> {
        let parameters = match self {
            Wanted::Listed(pattern) => listed(pattern, spec, engine)?,
            Wanted::Given(parameter) => vec![parameter.clone()],
        };
        for Parameter { name, min, max, .. } in &parameters {
            if let Some((key, _)) = spec.go.pairs().find(|&(key, _)| Key::named(name) == Some(key))
            {
                let key = key.name();
                return Err(format!(
                    "{name} would have no effect, as {key}= in the SPEC overrides it"
                ));
            }
            if let Some([_, least, most]) = spin(engine, name)
                && (*min < least || *max > most)
            {
                return Err(format!(
                    "the engine takes {name} from {least} to {most}, not from {min} to {max}"
                ));
            }
        }
        Ok(parameters)
    }
}

/// The options that fit a pattern. Each starts from its value in the SPEC, or else its default.
fn listed(pattern: &str, spec: &Spec, engine: &Identity) -> Result<Vec<Parameter>, String> {
    let matches = |name: &str| match pattern.strip_suffix('*') {
        Some(prefix) => name.to_lowercase().starts_with(&prefix.to_lowercase()),
        None => name.eq_ignore_ascii_case(pattern),
    };
    let mut found = Vec::new();
    for name in engine.options.iter().map(|option| &option.name).filter(|name| matches(name)) {
        let Some([default, min, max]) = spin(engine, name) else { continue };
        let start = spec.option(name).and_then(|value| value.parse().ok()).unwrap_or(default);
        let parameter = Parameter::new(name, [start, min, max], None)
            .map_err(|cause| format!("{cause}: give {name}=START,MIN,MAX"))?;
        found.push(parameter);
    }
    if found.is_empty() {
        return Err(format!(
            "the engine lists no whole-number option '{pattern}': give NAME=START,MIN,MAX for one that it takes unlisted"
        ));
    }
    Ok(found)
}

/// The default, least and greatest value of a whole-number option that the engine lists.
fn spin(engine: &Identity, name: &str) -> Option<[i64; 3]> {
    let OptionKind::Spin { default, min, max } = engine.option(name)?.kind else { return None };
    // In our protocol 0 is no value of a key's option: it unsets it.
    let zero_unsets = engine.version.is_some() && Key::named(name).is_some();
    Some([default, if zero_unsets { min.max(1) } else { min }, max])
}

impl FromStr for Wanted {
    type Err = String;

    fn from_str(text: &str) -> Result<Wanted, String> {
        let malformed = || "expected NAME, or NAME=START,MIN,MAX with perhaps ,STEP".to_owned();
        if text.contains(char::is_control) || text.starts_with('=') {
            return Err(malformed());
        }
        let Some((name, numbers)) = text.split_once('=') else {
            return Ok(Wanted::Listed(text.to_owned()));
        };
        let mut numbers = numbers.splitn(4, ',').map(str::trim);
        let mut whole = || numbers.next().and_then(|word| word.parse().ok()).ok_or_else(malformed);
        let range = [whole()?, whole()?, whole()?];
        let step = numbers.next().map(str::parse).transpose().map_err(|_| malformed())?;
        Parameter::new(name.trim(), range, step).map(Wanted::Given)
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={},{},{},{}", self.name, self.start, self.min, self.max, self.step)
    }
}
