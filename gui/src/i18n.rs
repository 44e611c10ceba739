//! The program's words, in the language of the locale.

use std::sync::LazyLock;

use i18n_embed::LanguageLoader;
use i18n_embed::fluent::{FluentLanguageLoader, fluent_language_loader};
use rust_embed::RustEmbed;

#[derive(RustEmbed)]
#[folder = "i18n"]
struct Translations;

/// English under test, so that the tests pass in any locale.
pub static LOADER: LazyLock<FluentLanguageLoader> = LazyLock::new(|| {
    let loader = fluent_language_loader!();
    // Only the first choice counts: LC_ALL=C must not fall through to LANG.
    let locale = sys_locale::get_locale().filter(|_| !cfg!(test));
    let wanted: Vec<_> = locale.iter().filter_map(|name| name.parse().ok()).collect();
    i18n_embed::select(&loader, &Translations, &wanted).expect("the translations are embedded");
    // Neither language runs right to left, and some fonts draw the isolation marks.
    loader.set_use_isolating(false);
    loader
});

/// A message as each of the program's languages has it.
pub fn in_every_language(name: &str) -> Vec<String> {
    let loader = fluent_language_loader!();
    let languages = loader.available_languages(&Translations).unwrap_or_default();
    loader.load_languages(&Translations, &languages).expect("the translations are embedded");
    languages.iter().map(|language| loader.select_languages(&[language]).get(name)).collect()
}

/// A message by its name, which is checked at compile time with its arguments.
macro_rules! tr {
    ($($message:tt)*) => {
        i18n_embed_fl::fl!($crate::i18n::LOADER, $($message)*)
    };
}
pub(crate) use tr;

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    /// Each message's name, with the variables that it uses.
    fn messages(source: &str) -> BTreeMap<&str, BTreeSet<&str>> {
        let mut messages = BTreeMap::<_, BTreeSet<_>>::new();
        let mut name = "";
        for line in source.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if !line.starts_with(' ') {
                name = line.split_once(" =").expect("a message has a value").0;
                assert!(!messages.contains_key(name), "{name} is there twice");
            }
            let variables = line.split('$').skip(1).filter_map(|rest| rest.split(' ').next());
            messages.entry(name).or_default().extend(variables);
        }
        messages
    }

    #[test]
    fn both_languages_have_the_same_messages_with_the_same_variables() {
        let english = messages(include_str!("../i18n/en/lianzhu-gui.ftl"));
        let chinese = messages(include_str!("../i18n/zh-CN/lianzhu-gui.ftl"));
        assert!(english.len() > 100);
        for name in english.keys().chain(chinese.keys()) {
            assert_eq!(english.get(name), chinese.get(name), "{name}");
        }
    }
}
