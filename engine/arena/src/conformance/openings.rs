//! The checks of an engine that lists the option `Opening`.

use lianzhu_protocol::{Command, Go, Position, Reply};
use lianzhu_rules::{Action, NamedOpening, OpeningRule, Player, Role, Rules, Side, Turns};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::probe::Probe;
use super::{Check, Checked, Finding, Subject, quick, require};

pub fn checks(subject: &Subject) -> Vec<Check> {
    let rules = OpeningRule::ALL.iter().copied().filter(|&rule| rule != OpeningRule::None);
    let mut checks = Vec::new();
    for rule in rules.filter(|&rule| subject.identity.lists(rule)) {
        checks.push(Check::new(format!("Opening {rule}"), move |subject| plays(subject, rule)));
        if subject.identity.version.is_some() {
            let name = format!("Opening {rule}: queries, and a word out of turn");
            checks.push(Check::new(name, move |subject| referees(subject, rule)));
        }
    }
    checks
}

/// The empty board of the game under test, or else of one that the rule fits and the engine claims.
fn start(subject: &Subject, rule: OpeningRule) -> Checked<Turns> {
    let listed = subject.identity.choices("Game");
    let claims = |rules: &Rules| {
        subject.identity.option("Game").is_some()
            && (listed.is_empty() || listed.iter().any(|name| name.parse() == Ok(*rules)))
    };
    let others = [Rules::GOMOKU, Rules::STANDARD, Rules::RENJU].into_iter().filter(claims);
    let own = Some(subject.rules).filter(|rules| rules.k() == 5 || others.clone().count() == 0);
    let mut games = own.into_iter().chain(others);
    let turns = games.find_map(|rules| Turns::under(rules, rule, Player::First).ok());
    turns.ok_or_else(|| Finding::Skipped(format!("it does not fit {}", subject.rules)))
}

/// The engine says every word of one opening, and the move after it.
fn plays(subject: &Subject, rule: OpeningRule) -> Checked {
    let mut turns = start(subject, rule)?;
    let mut client = subject.client()?;
    let go: Go = quick().or(&subject.spec.go);
    loop {
        let is_last = !turns.in_opening();
        let answer = client.ask_turn(&turns, &go, subject.launch.patience, subject.slack())?;
        turns.act(answer.best).expect("the client checked it");
        if is_last || turns.game().is_over() {
            return Ok(());
        }
    }
}

/// At each step of some random openings, the engine agrees with the rules.
fn referees(subject: &Subject, rule: OpeningRule) -> Checked {
    let mut probe = Probe::start(subject)?;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..4 {
        let mut turns = start(subject, rule)?;
        while turns.in_opening() {
            refuses_a_word_out_of_turn(&mut probe, &turns)?;
            let word = turns.random_action(&mut rng).expect("the game is not over");
            turns.act(word).expect("the word is allowed");
            probe.command(&Command::Position(Position::of_turns(&turns)))?;
            answers_queries(&mut probe, &turns)?;
        }
    }
    Ok(())
}

fn refuses_a_word_out_of_turn(probe: &mut Probe, turns: &Turns) -> Checked {
    let wrong = if turns.check(Action::Keep).is_ok() { Action::Declare(1) } else { Action::Keep };
    let mut position = Position::of_turns(turns);
    position.moves.push(wrong);
    probe.command(&Command::Position(position))?;
    let refused = probe.sync()?.iter().any(|reply| matches!(reply, Reply::Error(_)));
    require(refused, || format!("'{wrong}' out of turn got no error"))
}

fn answers_queries(probe: &mut Probe, turns: &Turns) -> Checked {
    let role = |player| if turns.role_of(player) == Role::Opener { "opener" } else { "responder" };
    let points: Vec<String> = turns.allowed_points().iter().map(ToString::to_string).collect();
    let expected = [
        ("actor", role(turns.to_act()).to_owned()),
        ("black", role(turns.player_of(Side::Black)).to_owned()),
        ("step", turns.step().kinds().join(" ")),
        ("moves", points.join(" ")),
        ("opening", NamedOpening::of(turns.game()).map_or("", NamedOpening::code).to_owned()),
    ];
    for (query, due) in expected {
        let due = if due.is_empty() { "none" } else { &due };
        let response = probe.query(query)?;
        require(sorted(&response) == sorted(due), || {
            format!("query {query} was answered '{response}', not '{due}'")
        })?;
    }
    Ok(())
}

fn sorted(words: &str) -> Vec<&str> {
    let mut words: Vec<&str> = words.split_whitespace().collect();
    words.sort_unstable();
    words
}
