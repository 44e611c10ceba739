//! The handshake, and the options that are not keys of `go`.

use anyhow::{Context, Result, bail};
use lianzhu_protocol::{Dialect, EngineOption, OptionKind, Reply, VERSION, cutechess, read_value};
use lianzhu_rules::{OpeningRule, Rules};
use lianzhu_search::{Engine, Parameter};

use super::Uci;
use crate::output::Output;
use crate::settings::{EVAL_FILE, Settings};
use crate::{AUTHOR, NAME, RELEASE};

/// The greatest `Hash`, in MiB.
const MAX_HASH: usize = 1 << 16;
const DEFAULT_HASH: usize = Engine::DEFAULT_MEMORY >> 20;

/// Whether this option selects the game.
pub fn names_game(name: &str) -> bool {
    name.eq_ignore_ascii_case("Game") || name.eq_ignore_ascii_case(cutechess::OPTION)
}

impl Uci {
    pub(super) fn hello(&mut self, dialect: Dialect, out: &mut Output) {
        self.dialect = dialect;
        let ids = [
            ("name", format!("{NAME} {RELEASE}")),
            ("author", AUTHOR.to_owned()),
            ("protocol", VERSION.to_string()),
        ];
        for (key, value) in ids {
            self.say(Reply::Id { key: key.to_owned(), value }, out);
        }
        let option = |name: &str, kind| EngineOption { name: name.to_owned(), kind };
        let spin = |default: usize, max: usize| OptionKind::Spin {
            default: default as i64,
            min: 1,
            max: max as i64,
        };
        let first = Rules::TICTACTOE.to_string();
        let mut options = vec![option("Game", OptionKind::String { default: first.clone() })];
        options.extend(Settings::options());
        options.push(option("Threads", spin(1, Engine::MAX_THREADS)));
        options.push(option("Hash", spin(DEFAULT_HASH, MAX_HASH)));
        options.push(option(EVAL_FILE, OptionKind::String { default: String::new() }));
        let choices: Vec<String> = OpeningRule::ALL.iter().map(OpeningRule::to_string).collect();
        options.push(option("Opening", OptionKind::Combo { default: choices[0].clone(), choices }));
        options.push(option("Ponder", OptionKind::Check { default: false }));
        options.extend(Parameter::all().iter().map(|parameter| {
            let [default, min, max] =
                [parameter.default, *parameter.range.start(), *parameter.range.end()]
                    .map(i64::from);
            option(parameter.name, OptionKind::Spin { default, min, max })
        }));
        if dialect == Dialect::Uci {
            let choices = cutechess::VARIANTS.map(|(name, _)| name.to_owned()).into();
            options.push(option(cutechess::OPTION, OptionKind::Combo { default: first, choices }));
        }
        options.into_iter().for_each(|option| self.say(Reply::Option(option), out));
        self.say(Reply::HelloOk, out);
    }

    pub(super) fn set_option(
        &mut self,
        name: &str,
        value: &str,
        engine: &mut Engine,
    ) -> Result<()> {
        let amount = |default: usize, max: usize| match value.parse() {
            _ if value.eq_ignore_ascii_case("default") => Ok(default),
            Ok(0) => Ok(default),
            Ok(amount) if amount <= max => Ok(amount),
            _ => bail!("{name} needs a whole number from 1 to {max}, not '{value}'"),
        };
        match name.to_ascii_lowercase().as_str() {
            "game" => {
                self.board.set_rules(None);
                self.set_game(value.parse()?);
            }
            "uci_variant" if self.dialect != Dialect::Ugi => {
                self.board.set_rules(None);
                self.set_game(variant(value)?);
                self.dialect = Dialect::CuteChess;
            }
            "ponder" if value.eq_ignore_ascii_case("default") => self.names_reply = false,
            "ponder" => self.names_reply = read_value(name, "true or false", value)?,
            "opening" => self.set_opening(value)?,
            "threads" => {
                engine.set_threads(amount(1, Engine::MAX_THREADS)?);
                self.configured = true;
            }
            "hash" => {
                engine.set_memory(amount(DEFAULT_HASH, MAX_HASH)?.saturating_mul(1 << 20));
                self.configured = true;
            }
            "evalfile" => {
                let game = self.board.rules().filter(|_| self.game_chosen);
                self.settings.set_network(value, game, engine)?;
            }
            _ if Settings::has(name) => self.settings.set(name, value)?,
            _ => set_parameter(name, value)?,
        }
        Ok(())
    }

    /// Options often come before the game, so a rule is held only against one that was chosen.
    fn set_opening(&mut self, name: &str) -> Result<()> {
        self.board.set_opening(None);
        let is_default = name.eq_ignore_ascii_case("default");
        let rule = if is_default { OpeningRule::None } else { name.parse()? };
        self.board.set_opening(Some(rule));
        let game = self.board.rules().filter(|_| self.game_chosen);
        Ok(game.map_or(Ok(()), |rules| rule.fits(rules))?)
    }
}

/// Only a build for tuning has parameters. For them 0 is a value like any other.
fn set_parameter(name: &str, value: &str) -> Result<()> {
    let found = Parameter::all().iter().find(|parameter| parameter.name.eq_ignore_ascii_case(name));
    let parameter = found.with_context(|| format!("unknown option '{name}'"))?;
    let number =
        if value.eq_ignore_ascii_case("default") { Ok(parameter.default) } else { value.parse() };
    if !number.is_ok_and(|number| parameter.set(number)) {
        let (min, max) = parameter.range.clone().into_inner();
        bail!("{name} needs a whole number from {min} to {max}, not '{value}'");
    }
    Ok(())
}

fn variant(name: &str) -> Result<Rules> {
    let found = cutechess::VARIANTS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|&(_, rules)| rules).with_context(|| {
        let known = cutechess::VARIANTS.map(|(known, _)| known).join(", ");
        format!("unknown {} '{name}': expected one of {known}", cutechess::OPTION)
    })
}
