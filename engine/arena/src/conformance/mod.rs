//! Tests any engine against its protocol: the core, then whatever the engine advertises.
//!
//! Each check starts the engine afresh, so one fault does not spoil the checks after it.

mod advertised;
mod essentials;
mod gomocup;
mod openings;
mod pondering;
mod probe;
mod script;
mod whole;

use std::collections::VecDeque;
use std::time::Duration;

use lianzhu_client::{
    Answer, Client, Entry, Failure, FailureKind, Identity, Launch, Protocol, Spec,
};
use lianzhu_protocol::Go;
use lianzhu_rules::{Game, Move, Rules};

use script::Script;

/// The milliseconds that a check gives to a search whose strength does not matter.
const QUICK: u64 = 20;

/// The result of one check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The engine did as it should.
    Passed,
    /// It did not, in this way.
    Failed(String),
    /// The check was not made, or was of something optional, for this reason.
    Skipped(String),
}

/// One check, once it has been made.
#[derive(Clone, Debug)]
pub struct Report {
    /// What was checked.
    pub name: String,
    /// How it went.
    pub finding: Finding,
    /// Every line that the engine was sent, with the last few that it gave after each.
    pub lines: Vec<Entry>,
}

/// A check ends early with its finding.
type Checked<T = ()> = Result<T, Finding>;

impl From<Failure> for Finding {
    fn from(failure: Failure) -> Finding {
        Finding::Failed(failure.to_string())
    }
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(Finding::Failed(fault())) }
}

type Test = Box<dyn Fn(&Subject) -> Checked>;

struct Check {
    name: String,
    /// Whether every later check would fail too, each after a long wait.
    vital: bool,
    test: Test,
}

impl Check {
    fn new(name: impl Into<String>, test: impl Fn(&Subject) -> Checked + 'static) -> Check {
        Check { name: name.into(), vital: false, test: Box::new(test) }
    }

    fn vital(self) -> Check {
        Check { vital: true, ..self }
    }
}

/// The engine under test.
struct Subject {
    spec: Spec,
    launch: Launch,
    identity: Identity,
    rules: Rules,
}

impl Subject {
    fn client(&self) -> Checked<Client> {
        Ok(Client::launch(&self.spec, &self.launch)?)
    }

    /// How late a move may be.
    fn slack(&self) -> Duration {
        self.launch.patience / 5
    }

    /// A search with these keys over the SPEC's, which must end in a legal move.
    fn ask(&self, client: &mut Client, game: &Game, go: Go) -> Checked<Answer> {
        let time = Duration::from_millis(go.movetime.unwrap_or(0)) + self.launch.patience;
        let answer = client.search(game, &go.or(&self.spec.go), time)?;
        require_legal(game, answer.best).map(|()| answer)
    }

    /// The same of a new process, one stone into the game.
    fn ask_afresh(&self, go: Go) -> Checked<Answer> {
        self.ask(&mut self.client()?, &opened(self.rules), go)
    }
}

fn quick() -> Go {
    Go { movetime: Some(QUICK), ..Go::default() }
}

/// A game with one stone, in the centre.
fn opened(rules: Rules) -> Game {
    Game::from_moves(rules, [rules.size().centre().into()]).expect("the board is empty")
}

fn require_legal(game: &Game, best: Move) -> Checked {
    game.check(best).map_err(|cause| {
        Finding::Failed(format!("illegal move in {} at {}: {cause}", game.rules(), game.fen()))
    })
}

/// The checks of one engine, each made when the iterator reaches it.
///
/// Without `rules`, the game is the one that the engine's option `Game` has; failing that
/// tic-tac-toe, or gomoku for a Gomocup engine, on 20x20 if it refuses 15x15. `launch.patience`
/// bounds every wait.
pub fn run(spec: Spec, launch: Launch, rules: Option<Rules>) -> impl Iterator<Item = Report> {
    let script = Script::default();
    let launch = Launch { log: Some(script.log()), ..launch };
    let client = Client::launch(&spec, &launch);
    let finding = client.as_ref().err().cloned().map_or(Finding::Passed, Finding::from);
    let handshake = Report { name: "handshake".to_owned(), finding, lines: script.take() };
    let subject = client.ok().map(|mut client| {
        let rules = rules.unwrap_or_else(|| usual_game(&spec, &mut client));
        Subject { spec, launch, identity: client.identity().clone(), rules }
    });
    // Choosing the game is no part of the first check.
    script.take();
    let mut checks: VecDeque<Check> = subject.iter().flat_map(plan).collect();
    let mut blocker: Option<String> = None;
    let later = std::iter::from_fn(move || {
        let (check, subject) = (checks.pop_front()?, subject.as_ref()?);
        let finding = match &blocker {
            Some(name) => Finding::Skipped(format!("it needs '{name}'")),
            None => (check.test)(subject).err().unwrap_or(Finding::Passed),
        };
        if check.vital && matches!(finding, Finding::Failed(_)) {
            blocker = Some(check.name.clone());
        }
        Some(Report { name: check.name, finding, lines: script.take() })
    });
    std::iter::once(handshake).chain(later)
}

fn usual_game(spec: &Spec, client: &mut Client) -> Rules {
    let name = spec.option("Game").map(str::to_owned);
    let name = name.or_else(|| Some(client.identity().option("Game")?.default_value()));
    if let Some(rules) = name.and_then(|name| name.parse().ok()) {
        return rules;
    }
    if spec.proto != Protocol::Gomocup {
        return Rules::TICTACTOE;
    }
    match client.new_game(Rules::GOMOKU) {
        // The protocol requires only this size.
        Err(Failure { kind: FailureKind::UnsupportedGame(_), .. }) => {
            Rules::GOMOKU.resized(20, 20).expect("five fit")
        }
        _ => Rules::GOMOKU,
    }
}

fn plan(subject: &Subject) -> Vec<Check> {
    let mut checks = essentials::checks(subject);
    if subject.spec.proto == Protocol::Gomocup {
        checks.extend(gomocup::checks());
    } else {
        checks.extend(advertised::checks(subject));
        checks.extend(whole::checks(subject));
        checks.extend(openings::checks(subject));
        checks.extend(pondering::checks(subject));
    }
    checks
}
