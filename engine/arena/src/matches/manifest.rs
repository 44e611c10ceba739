//! How a match's folder remembers its settings.

use std::str::FromStr;

use lianzhu_records::journal::{Kind, Manifest};
use lianzhu_rules::OpeningRule;

use super::{Adjudication, Openings, Settings};

/// The format of a match's folder. One that needs no setting of version 2 is still marked 1, so
/// that its shards can be shared with the first release.
pub const MATCH_KIND: Kind = Kind { name: "lianzhu-match", version: 2 };

impl Settings {
    pub(super) fn manifest(&self) -> Manifest {
        let has_rule = self.opening_rule != OpeningRule::None;
        let openings = if has_rule { &Openings::None } else { &self.openings };
        let mut manifest = Manifest { shard: self.shard, ..Manifest::new(MATCH_KIND) }
            .with("game", self.rules)
            .with("games", self.games)
            .with("openings", openings.fingerprint())
            .with("seed", self.seed);
        for (number, spec) in (1..).zip(&self.engines) {
            manifest = manifest.with(&format!("engine {number}"), spec);
        }
        let of_version_1 = [
            ("sprt", self.sprt.map(|sprt| sprt.to_string())),
            ("margin", self.margin.map(|margin| margin.as_millis().to_string())),
            ("timeout", self.timeout.map(|timeout| timeout.as_secs_f64().to_string())),
        ];
        let [resign, draw, max_moves] = self.adjudication.settings();
        let split: Vec<String> = self.split_rounds.iter().map(u64::to_string).collect();
        let of_version_2 = [
            ("opening rule", has_rule.then(|| self.opening_rule.to_string())),
            ("gauntlet", self.gauntlet.then(|| true.to_string())),
            resign,
            draw,
            max_moves,
            ("split rounds", (!split.is_empty()).then(|| split.join(" "))),
        ];
        if of_version_2.iter().all(|(_, value)| value.is_none()) {
            manifest.kind.version = 1;
        }
        manifest.with_optional(of_version_1).with_optional(of_version_2)
    }

    /// Enough of a folder's settings to read and count its games, though not to play more.
    pub(super) fn for_reading(manifest: &Manifest) -> Option<Settings> {
        let engines = (1..).map_while(|number| manifest.get(&format!("engine {number}")));
        let engines = engines.map(|spec| spec.parse().ok()).collect::<Option<_>>()?;
        let split = manifest.get("split rounds").unwrap_or_default().split_whitespace();
        let settings = Settings {
            opening_rule: optional(manifest, "opening rule")?.unwrap_or_default(),
            gauntlet: optional(manifest, "gauntlet")?.unwrap_or_default(),
            seed: manifest.get("seed")?.parse().ok()?,
            shard: manifest.shard,
            sprt: optional(manifest, "sprt")?,
            adjudication: Adjudication {
                resign: optional(manifest, "resign")?,
                draw: optional(manifest, "draw")?,
                max_moves: optional(manifest, "max moves")?,
            },
            split_rounds: split.map(|round| round.parse().ok()).collect::<Option<_>>()?,
            ..Settings::new(manifest.get("game")?.parse().ok()?, engines, manifest.games()?)
        };
        settings.check().ok().map(|()| settings)
    }

    /// These settings, for going on with a folder whose games must keep their numbers.
    pub(super) fn after(&self, stored: &Settings) -> Settings {
        let mut split_rounds = stored.split_rounds.clone();
        // With one meeting, a split round is numbered as any other.
        if stored.games < self.games && stored.games % 2 == 1 && self.engines.len() > 2 {
            split_rounds.push(stored.games / 2);
        }
        Settings { split_rounds, ..self.clone() }
    }
}

/// A setting that may be missing; `None` if it cannot be read.
fn optional<T: FromStr>(manifest: &Manifest, name: &str) -> Option<Option<T>> {
    manifest.get(name).map(str::parse).transpose().ok()
}
