//! `SWAP2BOARD`: finds out whether and how an engine takes it, and reads its reply as our words.

use std::time::Duration;

use lianzhu_protocol::gomocup::{Command, Reply, Xy};
use lianzhu_rules::{Action, Game, OpeningRule, Player, Rules, Side, Step, Turns};

use super::link::Link;
use super::stones;
use crate::stopwatch::Stopwatch;
use crate::{Failure, FailureKind, Process, lines};

/// The milliseconds for the reply to a trial question.
const TRIAL_TIME: &str = "50";

/// How the stones are listed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// `x,y`, as the protocol has it.
    Bare,
    /// `x,y,f` as after `BOARD`, which Rapfi wants.
    Owned,
}

/// A reply: `SWAP`, or stones to add.
pub(super) enum Choice {
    TakeBlack,
    Place(Vec<Xy>),
}

impl Choice {
    pub fn read(line: &str) -> Option<Choice> {
        if line.trim().eq_ignore_ascii_case("swap") {
            return Some(Choice::TakeBlack);
        }
        let line = line.split(',').map(str::trim).collect::<Vec<_>>().join(",");
        let point = |word: &str| match word.parse() {
            Ok(Reply::Move(point)) => Some(point),
            _ => None,
        };
        let points: Vec<Xy> = line.split_whitespace().map(point).collect::<Option<_>>()?;
        (!points.is_empty()).then_some(Choice::Place(points))
    }

    /// Our words for it; `None` if it is no reply to this position. The protocol's `SWAP` always
    /// takes Black, which for the opener, after five stones, is to keep the colours.
    pub fn words(&self, turns: &Turns) -> Option<Vec<Action>> {
        let take = |side| match turns.side_of(turns.to_act()) == side {
            true => Action::Keep,
            false => Action::Swap,
        };
        let is_choice = !matches!(turns.step(), Step::Stone(_));
        let Choice::Place(points) = self else { return is_choice.then(|| vec![take(Side::Black)]) };
        let mut words = match (points.len(), turns.step()) {
            (3, Step::Stone(_)) => Vec::new(),
            (2, Step::SwapOrMore) => vec![Action::More],
            (1, Step::SwapOrMore | Step::Swap) => vec![take(Side::White)],
            _ => return None,
        };
        for point in points {
            words.push(point.on(turns.game().rules().size())?.into());
        }
        Some(words)
    }
}

/// Whether this is one of the three positions that the command is for.
pub(super) fn is_due(turns: &Turns) -> bool {
    turns.opening_rule() == OpeningRule::Swap2
        && (turns.history().is_empty() || matches!(turns.step(), Step::SwapOrMore | Step::Swap))
}

pub(super) fn request(game: &Game, form: Form) -> Vec<Command> {
    let stone = |(point, owner)| Command::Stone(point, (form == Form::Owned).then_some(owner));
    let stones = stones::in_turn(game).into_iter().map(stone);
    [Command::Swap2Board].into_iter().chain(stones).chain([Command::Done]).collect()
}

/// The form that an engine takes, if it knows the command. Nothing advertises that, so it is asked
/// some trial questions, and leaves with a board that must be cleared.
pub(super) fn discover(
    link: &mut Link,
    process: &mut Process,
    rules: Rules,
) -> Result<Option<Form>, Failure> {
    let mut turns = Turns::under(rules, OpeningRule::Swap2, Player::First)
        .expect("the caller has a game under this rule");
    // An engine that passes over the command may take `DONE` for a request to move. Only here
    // does that differ from a proper reply.
    if !replies_well(link, process, &turns, Form::Bare)? {
        return Ok(None);
    }
    for _ in 0..3 {
        let points = turns.allowed_points();
        turns.act(points[points.len() / 2].into()).expect("the point is allowed");
    }
    for form in [Form::Bare, Form::Owned] {
        if replies_well(link, process, &turns, form)? {
            return Ok(Some(form));
        }
    }
    Ok(None)
}

/// An engine that does not is left to be started again, since more complaints may be on their way.
fn replies_well(
    link: &mut Link,
    process: &mut Process,
    turns: &Turns,
    form: Form,
) -> Result<bool, Failure> {
    link.clear_board(process, turns.game().rules())?;
    let limit = Command::Info("timeout_turn".to_owned(), TRIAL_TIME.to_owned());
    process.send(&lines([limit].into_iter().chain(request(turns.game(), form))))?;
    let choice = match await_choice(process, link.trial_wait()) {
        Err(Failure { kind: FailureKind::Exited(_), .. }) => None,
        choice => choice?,
    };
    let is_proper = choice.is_some_and(|choice| choice.words(turns).is_some());
    if is_proper {
        link.note_move()
    } else {
        link.retire()
    }
    Ok(is_proper)
}

fn await_choice(process: &mut Process, wait: Duration) -> Result<Option<Choice>, Failure> {
    let mut stopwatch = Stopwatch::start();
    while let Some(line) = process.read_within(&mut stopwatch, wait)? {
        if let Ok(Reply::Error(_) | Reply::Unknown(_)) = line.parse() {
            break;
        }
        if let Some(choice) = Choice::read(&line) {
            return Ok(Some(choice));
        }
    }
    Ok(None)
}
