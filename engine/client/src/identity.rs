//! What an engine says of itself, and so which keys it may be sent.

use lianzhu_protocol::{EngineOption, Go, Key, OptionKind};
use lianzhu_rules::OpeningRule;

use crate::{DEFAULT_MOVETIME, Protocol};

/// The contents of a handshake.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    /// What it speaks.
    pub protocol: Protocol,
    /// Its name.
    pub name: Option<String>,
    /// Its author.
    pub author: Option<String>,
    /// The version of our protocol that it claims to speak whole.
    pub version: Option<u32>,
    /// Its options, without `UCI_Variant`. A Gomocup engine lists none, and is given the usual
    /// `INFO` keys here.
    pub options: Vec<EngineOption>,
}

impl Identity {
    /// The option of this name, in either letter case.
    pub fn option(&self, name: &str) -> Option<&EngineOption> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// The names that a combo offers, such as the algorithms of `Algo`; empty if there is none.
    pub fn choices(&self, name: &str) -> &[String] {
        match self.option(name).map(|option| &option.kind) {
            Some(OptionKind::Combo { choices, .. }) => choices,
            _ => &[],
        }
    }

    /// Whether its option `Opening` takes a rule. [`Client::decides`](crate::Client::decides) also
    /// knows of Gomocup engines.
    pub fn lists(&self, rule: OpeningRule) -> bool {
        let choices = self.choices("Opening");
        let is_offered = choices.is_empty() || choices.iter().any(|name| name.parse() == Ok(rule));
        self.option("Opening").is_some() && is_offered
    }

    /// Whether a key reaches this engine: a standard one always does, and one of ours if it has the
    /// matching option. Any Gomocup engine can be asked for several lines, though few give them.
    pub fn takes(&self, key: Key) -> bool {
        key.is_standard()
            || self.option(key.name()).is_some()
            || (self.protocol == Protocol::Gomocup
                && (self.version.is_some() || key == Key::MultiPv))
    }

    /// A search as this engine can be asked it.
    pub fn suit(&self, go: &Go) -> Go {
        let mut suited = go.clone();
        go.pairs().filter(|&(key, _)| !self.takes(key)).for_each(|(key, _)| suited.clear(key));
        // An engine that speaks the whole protocol has a default, which its options may change.
        let has_default = self.version.is_some() && self.protocol != Protocol::Gomocup;
        if !suited.has_limit() && !has_default {
            suited.movetime = Some(DEFAULT_MOVETIME);
        }
        suited
    }
}
