//! What a Gomocup engine's `ABOUT` says of it.

use lianzhu_protocol::{EngineOption, OptionKind};

use crate::{Identity, Protocol};

/// What an engine knows beyond the protocol.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Family {
    #[default]
    Plain,
    /// Rapfi, or an engine that has given its `INFO PV` blocks: it takes a pass and `YXNBEST`.
    Rapfi,
    /// It gave `protocol` in `ABOUT`: it takes a pass and our keys, and gives no move after `ERROR`.
    Ours,
}

impl Family {
    pub fn of(identity: &Identity) -> Family {
        match &identity.name {
            _ if identity.version.is_some() => Family::Ours,
            Some(name) if name.to_lowercase().contains("rapfi") => Family::Rapfi,
            _ => Family::Plain,
        }
    }
}

pub(super) fn identity(about: &[(String, String)]) -> Identity {
    let get = |key| about.iter().find(|pair| pair.0 == key).map(|pair| pair.1.clone());
    let spin = |name: &str, default, min, max| EngineOption {
        name: name.to_owned(),
        kind: OptionKind::Spin { default, min, max },
    };
    let version = get("version").map(|version| format!(" {version}")).unwrap_or_default();
    Identity {
        protocol: Protocol::Gomocup,
        name: get("name").map(|name| name + &version),
        author: get("author"),
        version: get("protocol").and_then(|version| version.parse().ok()),
        options: vec![spin("max_memory", 0, 0, 1 << 40), spin("thread_num", 1, 1, 256)],
    }
}
