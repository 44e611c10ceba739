//! The terminal game's words, in the language of the locale.

use std::sync::LazyLock;

use i18n_embed::LanguageLoader;
use i18n_embed::fluent::{FluentLanguageLoader, fluent_language_loader};
use lianzhu_client::{Failure, FailureKind};
use lianzhu_rules::{Rules, Variant};
use rust_embed::RustEmbed;

#[derive(RustEmbed)]
#[folder = "i18n"]
struct Translations;

pub static LOADER: LazyLock<FluentLanguageLoader> = LazyLock::new(|| {
    let loader = fluent_language_loader!();
    // The first choice alone counts, so that `LC_ALL=C` overrules `LANG`.
    let chinese = sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh"));
    let language = if chinese { "zh-CN" } else { "en" }.parse().expect("it is a language tag");
    loader.load_languages(&Translations, &[language]).expect("the translations are embedded");
    // Terminals draw the isolation marks.
    loader.set_use_isolating(false);
    loader
});

/// A message by its name, which is checked at compile time with its arguments.
macro_rules! tr {
    ($($message:tt)*) => {
        i18n_embed_fl::fl!($crate::commands::play::words::LOADER, $($message)*)
    };
}
pub(super) use tr;

/// A game's name. Chinese players know those of five in a row by whether they have fouls.
pub fn game(rules: Rules) -> String {
    let rule = match rules.variant() {
        _ if rules.k() != 5 => "other",
        Variant::Freestyle => "freestyle",
        Variant::Standard => "standard",
        Variant::Renju => "renju",
        Variant::Caro | Variant::CaroOverline => "other",
    };
    tr!("game", name = rules.to_string(), rule = rule)
}

/// Points or words, with spaces between.
pub fn joined(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// An engine's failure in the player's language, with the details that its author will want.
pub fn failure(failure: Failure) -> anyhow::Error {
    let path = |path: &std::path::Path| path.display().to_string();
    let summary = match &failure.kind {
        FailureKind::Illegal(best, _) => {
            return anyhow::Error::msg(tr!("engine-illegal", point = best.to_string()));
        }
        _ if LOADER.current_language() == *LOADER.fallback_language() => return failure.into(),
        FailureKind::NotFound(file) => tr!("engine-not-found", path = path(file)),
        FailureKind::NotExecutable(file) => tr!("engine-not-executable", path = path(file)),
        FailureKind::NoHandshake(name, _) => {
            tr!("engine-no-handshake", protocol = name.to_string())
        }
        FailureKind::Exited(_) => tr!("engine-exited"),
        FailureKind::Silence(_) | FailureKind::NotReading => tr!("engine-silent"),
        FailureKind::UnsupportedGame(rules) => tr!("engine-unsupported", game = game(*rules)),
        FailureKind::CannotPass => tr!("engine-cannot-pass"),
        _ => tr!("engine-failed"),
    };
    anyhow::Error::new(failure).context(summary)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_message_is_translated() {
        let names = |source: &'static str| -> Vec<_> {
            source.lines().filter_map(|line| Some(line.split_once(" =")?.0)).collect()
        };
        let english = names(include_str!("../../../i18n/en/lianzhu.ftl"));
        assert!(english.contains(&"prompt"));
        assert_eq!(english, names(include_str!("../../../i18n/zh-CN/lianzhu.ftl")));
    }
}
