//! A proof as text. docs/solving.md describes it.

use std::fmt;
use std::str::FromStr;

use super::{Advice, Proof, Situation, Strategy};
use crate::{Outcome, Point, Rules, Side};

const NAME: &str = "lianzhu-proof";
const VERSION: &str = "1";
const AFTER_PASS: &str = " after-pass";
const RESULTS: [(&str, Outcome); 3] = [
    ("p1win", Outcome::Win(Side::Black)),
    ("p2win", Outcome::Win(Side::White)),
    ("draw", Outcome::Draw),
];

/// Why text is no proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProofError {
    /// It is some other text.
    #[error("not a proof: it should begin with '{NAME} {VERSION}'")]
    Foreign,
    /// A later release wrote it.
    #[error("the proof is of version {0}, and this program reads version {VERSION}")]
    Version(String),
    /// A line is not what is due there.
    #[error("line {0}: expected {1}")]
    Line(usize, &'static str),
    /// It has no `end`.
    #[error("the proof is cut short: expected {0}")]
    Cut(&'static str),
}

impl fmt::Display for Situation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.fen, if self.after_pass { AFTER_PASS } else { "" })
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{NAME} {VERSION}\ngame {}\nstart {}", self.start.rules, self.start)?;
        writeln!(f, "result {}", self.result_word())?;
        for strategy in &self.strategies {
            writeln!(f, "strategy {} {}", strategy.side.letter(), strategy.goal)?;
            for (situation, advice) in &strategy.advice {
                match advice {
                    Advice::Play(next) => writeln!(f, "{situation}: play {next}")?,
                    Advice::Pair(pairs) => {
                        write!(f, "{situation}: pair")?;
                        pairs.iter().try_for_each(|[one, other]| write!(f, " {one}-{other}"))?;
                        writeln!(f)?;
                    }
                }
            }
        }
        writeln!(f, "end")
    }
}

impl Proof {
    /// The result as `query result` gives it.
    pub fn result_word(&self) -> &'static str {
        let found = RESULTS.iter().find(|&&(_, result)| result == self.result);
        found.expect("every outcome has a word").0
    }
}

/// The lines that are not blank, with their numbers.
struct Lines<I>(I);

impl<'a, I: Iterator<Item = (usize, &'a str)>> Lines<I> {
    fn read<T>(
        &mut self,
        expected: &'static str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, ProofError> {
        let (number, line) = self.0.next().ok_or(ProofError::Cut(expected))?;
        read(line).ok_or(ProofError::Line(number, expected))
    }
}

impl FromStr for Proof {
    type Err = ProofError;

    fn from_str(text: &str) -> Result<Proof, ProofError> {
        let numbered = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        let mut lines = Lines(numbered.filter(|(_, line)| !line.is_empty()));
        match lines.read("", |line| line.strip_prefix(NAME)).map(str::trim) {
            Ok(VERSION) => {}
            Ok(version) => return Err(ProofError::Version(format!("{version:.20}"))),
            Err(_) => return Err(ProofError::Foreign),
        }
        let rules = lines.read("'game GAME'", |line| line.strip_prefix("game ")?.parse().ok())?;
        let start = lines.read("'start FEN'", |line| line.strip_prefix("start "))?;
        let result = lines.read("'result' and p1win, p2win or draw", |line| {
            let word = line.strip_prefix("result ")?;
            RESULTS.iter().find(|(known, _)| *known == word).map(|&(_, result)| result)
        })?;
        let mut proof = Proof { start: situation(rules, start), result, strategies: Vec::new() };
        let expected = "'strategy SIDE GOAL', 'FEN: play MOVE', 'FEN: pair P-P...' or 'end'";
        while lines.read(expected, |line| proof.take(line))? {}
        match lines.0.next() {
            Some((number, _)) => Err(ProofError::Line(number, "nothing after 'end'")),
            None => Ok(proof),
        }
    }
}

impl Proof {
    /// Takes in a line of the strategies, and says whether more follow.
    fn take(&mut self, line: &str) -> Option<bool> {
        if line == "end" {
            return Some(false);
        }
        if let Some(heading) = line.strip_prefix("strategy ") {
            let (letter, goal) = heading.split_once(' ')?;
            let side = Side::BOTH.into_iter().find(|side| side.letter().to_string() == letter)?;
            self.strategies.push(Strategy { side, goal: goal.parse().ok()?, advice: Vec::new() });
            return Some(true);
        }
        let (position, advice) = line.split_once(':')?;
        let advice = match advice.split_whitespace().collect::<Vec<_>>()[..] {
            ["play", next] => Advice::Play(next.parse().ok()?),
            ["pair", ref pairs @ ..] => {
                Advice::Pair(pairs.iter().copied().map(pair).collect::<Option<_>>()?)
            }
            _ => return None,
        };
        self.strategies.last_mut()?.advice.push((situation(self.start.rules, position), advice));
        Some(true)
    }
}

fn situation(rules: Rules, text: &str) -> Situation {
    let before_pass = text.strip_suffix(AFTER_PASS);
    Situation {
        rules,
        fen: before_pass.unwrap_or(text).to_owned(),
        after_pass: before_pass.is_some(),
    }
}

fn pair(text: &str) -> Option<[Point; 2]> {
    let (one, other) = text.split_once('-')?;
    Some([one.parse().ok()?, other.parse().ok()?])
}
