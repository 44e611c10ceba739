//! What a running match tells whoever watches it.

use std::path::Path;

use lianzhu_client::{Identity, Protocol, Spec};
use lianzhu_protocol::{Key, cutechess};
use lianzhu_rules::Turns;

use super::{Fixture, PlayedGame, Results};

/// News of a running match. `Position` comes from several threads at once; the others take turns.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// A game that an earlier run finished.
    Resumed(&'a PlayedGame),
    /// Something that does not stop an engine from playing, but that its user may not expect.
    Warning {
        /// The engine's place in the list.
        engine: usize,
        /// What it is.
        concern: &'a Concern,
    },
    /// Play begins, with these totals from earlier runs.
    Started(&'a Results),
    /// A game's opening, or the position after one of its moves or decisions.
    Position {
        /// Which game.
        fixture: Fixture,
        /// As it stands.
        turns: &'a Turns,
    },
    /// A game has ended, and is stored.
    Finished {
        /// The game.
        played: &'a PlayedGame,
        /// The totals now.
        results: &'a Results,
        /// The file with what the engines said, if it was forfeited.
        transcript: Option<&'a Path>,
    },
}

/// What a warning says of an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Concern {
    /// It does not advertise this key of its SPEC, and so will not be sent it.
    IgnoredKey(Key),
    /// It does not list this option of its SPEC, which it is sent all the same.
    UnlistedOption(String),
    /// It does not know the opening rule, so our engine will decide for it.
    NoOpeningRule,
    /// Its program is not the one that played the folder's earlier games.
    Changed,
}

impl Concern {
    /// What a SPEC asks for that its engine does not offer.
    pub(crate) fn of_spec(spec: &Spec, identity: &Identity) -> Vec<Concern> {
        let keys = spec.go.pairs().map(|(key, _)| key);
        let mut concerns: Vec<Concern> =
            keys.filter(|&key| !identity.takes(key)).map(Concern::IgnoredKey).collect();
        for (name, _) in &spec.options {
            let is_listed =
                identity.option(name).is_some() || name.eq_ignore_ascii_case(cutechess::OPTION);
            // A Gomocup engine has no list, and no way to be told to ponder.
            let may_take = identity.protocol == Protocol::Gomocup && name != "Ponder";
            if !is_listed && !may_take {
                concerns.push(Concern::UnlistedOption(name.clone()));
            }
        }
        concerns
    }
}
