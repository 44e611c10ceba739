//! PlayOK's games: tags as in chess's PGN, then numbered moves among which `white` or `black` is
//! the colour chosen in Swap2.
//!
//! The tags `Black`, `White` and `Result` name the opener and the responder, whatever colours those
//! ended up with.

use lianzhu_rules::{Action, GameTree, NodeId, OpeningRule, Outcome, Rules, Side};

use crate::played::{self, describe, read_move};
use crate::reading::Reading;
use crate::sgf::result_value;
use crate::{Fault, Limit, Place, ReadError};

/// The first part of `GameType` for gomoku, without and with Swap2.
const PLAIN: &str = "60";
const SWAP2: &str = "61";
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];
/// Far more than PlayOK writes.
const MOST_TAGS: usize = 100;

/// Where the first tag that only PlayOK has is.
pub(crate) fn find_tag(text: &str) -> Option<usize> {
    crate::text::find_line(text, |line| {
        tag(line).is_some_and(|(name, value)| {
            name.eq_ignore_ascii_case("GameType") || value.eq_ignore_ascii_case("PlayOK")
        })
    })
}

fn tag(line: &str) -> Option<(&str, &str)> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix(']')?.split_once(QUOTES)?;
    Some((name.trim(), value.trim_end().strip_suffix(QUOTES)?))
}

/// Where files were joined with no line break, a game's first tag follows the last one's result.
fn parts(line: &str) -> impl Iterator<Item = &str> {
    let joint = line.find('[').filter(|&at| {
        let has_result = RESULTS.iter().any(|result| line[..at].trim_end().ends_with(result));
        has_result && tag(&line[at..]).is_some()
    });
    let (game, next) = line.split_at(joint.unwrap_or(line.len()));
    [game, next].into_iter().filter(|part| !part.is_empty())
}

#[derive(Default)]
struct Record<'a> {
    place: Place,
    tags: Vec<(&'a str, &'a str)>,
    stones: Vec<&'a str>,
    /// The colour that was chosen, and the number of stones at the time.
    choice: Option<(Side, usize)>,
    closing: Option<&'a str>,
    has_moves: bool,
    fault: Option<Fault>,
}

pub(crate) fn read(text: &str, reading: &mut Reading) -> Result<(), ReadError> {
    let mut current: Option<Record> = None;
    let lines = (1..).map(Place::Line).zip(text.lines());
    for (place, line) in lines.flat_map(|(place, line)| parts(line).map(move |it| (place, it))) {
        if let Some((name, value)) = tag(line) {
            if let Some(record) = current.take_if(|it| it.has_moves || it.get(name).is_some()) {
                record.finish(reading)?;
            }
            let record = current.get_or_insert_with(|| Record { place, ..Record::default() });
            record.tags.truncate(MOST_TAGS);
            record.tags.push((name, value));
        } else if line.trim_start().starts_with("1.")
            && current.as_ref().is_none_or(|record| record.closing.is_some())
        {
            // A game that was copied without its tags.
            let mut record = Record { place, ..Record::default() };
            record.read_line(line);
            current.replace(record).map_or(Ok(()), |record| record.finish(reading))?;
        } else if let Some(record) = &mut current {
            record.read_line(line);
        }
    }
    current.map_or(Ok(()), |record| record.finish(reading))
}

impl<'a> Record<'a> {
    fn get(&self, name: &str) -> Option<&'a str> {
        self.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1)
    }

    fn text(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().replace("\\\"", "\"")
    }

    fn read_line(&mut self, line: &'a str) {
        // Prose may follow a game, but moves that follow it have lost their tags.
        if self.closing.is_some() && !line.contains(|c: char| c.is_ascii_digit()) {
            return;
        }
        if line.trim_start().starts_with('[') {
            self.fault.get_or_insert(Fault::unexpected("a tag such as [Black \"name\"]", line));
            return;
        }
        for word in line.split_whitespace() {
            self.has_moves = true;
            if self.fault.is_none() {
                self.fault = self.read_word(word).err();
            }
        }
    }

    fn read_word(&mut self, word: &'a str) -> Result<(), Fault> {
        let word = match word.split_once('.') {
            Some((number, rest)) if number.parse::<u32>().is_ok() => rest.trim_start_matches('.'),
            _ => word,
        };
        let colours = [("black", Side::Black), ("white", Side::White)];
        let colour = colours.into_iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
        match (colour, self.stones.len()) {
            _ if self.closing.is_some() => return Err(Fault::unexpected("another game", word)),
            (Some((_, side)), stones @ (3 | 5)) if self.choice.is_none() => {
                self.choice = Some((side, stones));
            }
            (Some(_), _) => {
                return Err(Fault::unexpected("a colour only after 3 or 5 stones", word));
            }
            _ if RESULTS.contains(&word) => self.closing = Some(word),
            _ if word.chars().all(|c| "-–—".contains(c)) => {}
            (None, stones) => {
                Limit::Moves.check(stones)?;
                self.stones.push(word);
            }
        }
        Ok(())
    }

    fn finish(mut self, reading: &mut Reading) -> Result<(), ReadError> {
        match self.fault.take().map_or_else(|| self.tree(reading), Err) {
            Ok((tree, rule_named)) => reading.add_game(self.place, tree, rule_named),
            Err(fault) => {
                let number = reading.added + reading.skipped + 1;
                let name = || played::name(number, &self.text("Black"), &self.text("White"));
                reading.skip(name, fault.at(self.place));
                Ok(())
            }
        }
    }

    /// The game, and whether its record names the rule.
    fn tree(&self, reading: &mut Reading) -> Result<(GameTree, bool), Fault> {
        let game_type = self.get("GameType").unwrap_or_default();
        let (kind, side) = game_type.split_once(',').unwrap_or((game_type, ""));
        let side: u32 = side.trim().parse().unwrap_or(15);
        let is_named = [PLAIN, SWAP2].contains(&kind);
        let rule = (is_named || reading.expected.is_none()).then_some(Rules::STANDARD);
        let rules = reading.rules(self.place, Some((side, side)), rule).map_err(|it| it.fault)?;
        let mut tree = played::replay(rules, self.stones.iter().map(|word| read_move(word)))?;
        if self.choice.is_some() || (kind == SWAP2 && self.stones.len() <= 5) {
            self.add_decisions(&mut tree);
        }

        let opener = if self.is_swapped() { Side::White } else { Side::Black };
        let mut results = [self.get("Result"), self.closing].into_iter().flatten();
        let outcome = results.find_map(|result| match result {
            "1-0" => Some(Outcome::Win(opener)),
            "0-1" => Some(Outcome::Win(!opener)),
            "1/2-1/2" | "½-½" => Some(Outcome::Draw),
            _ => None,
        });
        let [black, white] =
            if self.is_swapped() { ["White", "Black"] } else { ["Black", "White"] };
        let facts = [
            ("PB", self.text(black)),
            ("PW", self.text(white)),
            ("BR", self.text(&format!("{black}Elo"))),
            ("WR", self.text(&format!("{white}Elo"))),
            ("RE", outcome.map(result_value).unwrap_or_default().to_owned()),
            ("EV", self.text("Event")),
            ("RO", self.text("Round")),
            ("PC", self.text("Site")),
            ("DT", self.text("Date").replace(".??", "").replace('.', "-").replace('?', "")),
            ("TI", self.text("Time")),
            ("TM", self.text("TimeControl")),
        ];
        describe(tree.notes_mut(NodeId::ROOT), facts.iter().map(|(name, value)| (*name, &**value)));
        Ok((tree, is_named))
    }

    /// After three stones it is the responder who chooses, and after five the opener.
    fn is_swapped(&self) -> bool {
        matches!(self.choice, Some((Side::Black, 3) | (Side::White, 5)))
    }

    fn add_decisions(&self, tree: &mut GameTree) {
        let path = tree.path(tree.main_end());
        tree.set_opening_rule(OpeningRule::Swap2);
        if self.stones.len() > 3 && !matches!(self.choice, Some((_, 3))) {
            tree.set_decisions(path[3], &[Action::More]);
        }
        if let Some((_, stones)) = self.choice {
            let decision = if self.is_swapped() { Action::Swap } else { Action::Keep };
            tree.set_decisions(path[stones], &[decision]);
        }
    }
}
