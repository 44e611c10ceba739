//! What the Match page shows.

use std::time::UNIX_EPOCH;

use gtk4::glib::DateTime;
use lianzhu_arena::matches::{PlayedGame, Standing, StoredMatch, Tally};
use lianzhu_arena::referee::ForfeitKind;
use lianzhu_client::Decider;
use lianzhu_rules::{Game, OpeningRule, Side, printable};

use super::{Scene, names, window, words};
use crate::i18n::tr;
use crate::model::{Contest, ContestError, Model, Shared};

#[derive(Clone, Debug, PartialEq)]
pub struct ContestView {
    pub scene: Scene,
    /// Who plays the game on the board.
    pub caption: String,
    pub heading: String,
    pub phase: Phase,
    pub names: [String; 2],
    /// Each engine's wins, its name, and a line about its moves and forfeits.
    pub columns: [[String; 3]; 2],
    pub draws: String,
    pub elo: Option<String>,
    pub fraction: f64,
    pub progress: String,
    pub error: Option<String>,
    pub games: Vec<GameRow>,
    pub earlier: Vec<EarlierMatch>,
}

/// A stored match, in the list of them.
#[derive(Clone, Debug, PartialEq)]
pub struct EarlierMatch {
    pub names: [String; 2],
    pub title: String,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Ready,
    Running,
    Stopped,
    Finished,
}

/// A finished game, to be put into words only when it joins the list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameRow {
    number: u64,
    winner: Option<usize>,
    moves: usize,
    forfeit: Option<ForfeitKind>,
}

impl GameRow {
    fn of(played: &PlayedGame) -> GameRow {
        let forfeit = played.forfeit().map(|(_, kind)| kind);
        let moves = played.referee.game().moves().len();
        GameRow { number: played.fixture.number, winner: played.winner(), moves, forfeit }
    }

    pub fn describe(self, names: &[String; 2]) -> String {
        let result = self
            .winner
            .map_or_else(|| tr!("draw"), |it| tr!("name-wins", name = names[it].as_str()));
        let loser = self.winner.map_or("", |winner| &names[1 - winner]);
        let cause = match self.forfeit {
            None => tr!("move-count", count = self.moves),
            Some(ForfeitKind::Crash) => tr!("by-crash", loser = loser),
            Some(ForfeitKind::Silence) => tr!("by-silence", loser = loser),
            Some(ForfeitKind::Time) => tr!("by-time", loser = loser),
            Some(ForfeitKind::Illegal) => tr!("by-illegal-move", loser = loser),
        };
        format!("{}. {}", self.number, tr!("with-cause", result = result, cause = cause))
    }
}

pub fn contest(model: &Model) -> ContestView {
    let contest = &model.contest;
    let names = contest.names(&model.shared);
    let reopened = contest.reopened.as_ref().map(|it| &it.settings);
    let (rules, opening_rule) =
        reopened.map_or(Contest::game(&model.shared), |it| (it.rules, it.opening_rule));
    let state = &contest.state;
    let last = state
        .finished
        .last()
        .map(|played| (played.referee.game(), played.fixture.by_side(played.referee.turns()).0));
    let live = state.live.as_ref().map(|(game, players)| (game, *players));
    let (empty, shown) = (Game::new(rules), live.filter(|_| contest.playing).or(last));
    let players = shown.map_or([0, 1], |(_, players)| players);
    let player = |side: Side| {
        tr!(
            "side-is",
            side = words::side(rules, side),
            name = names[players[side.index()]].as_str()
        )
    };
    let standing = |place: usize| {
        state.results.as_ref().map(|results| results.engines[place].clone()).unwrap_or_default()
    };
    let done = state.results.as_ref().map_or(0, |it| it.games);
    let planned = reopened.map_or(model.shared.settings.contest.games.into(), |it| it.games);
    let column = |place: usize| {
        [
            standing(place).total().wins.to_string(),
            names[place].clone(),
            record(&standing(place), opening_rule),
        ]
    };
    ContestView {
        scene: Scene::of(shown.map_or(&empty, |(game, _)| game), model.shared.settings.appearance),
        caption: Side::BOTH.map(player).join("     "),
        heading: words::game(rules, opening_rule),
        phase: match done {
            _ if contest.playing => Phase::Running,
            _ if contest.is_complete() => Phase::Finished,
            0 => Phase::Ready,
            _ => Phase::Stopped,
        },
        columns: [0, 1].map(column),
        draws: standing(0).total().draws.to_string(),
        elo: elo(&standing(0), &names[0]),
        fraction: done as f64 / planned.max(1) as f64,
        progress: tr!("games-played", done = done, planned = planned),
        error: contest.error.as_ref().map(|error| match error {
            ContestError::Engine(place, failure) => window::failure(&names[*place], failure),
            ContestError::Other(cause) => cause.clone(),
        }),
        games: state.finished.iter().map(GameRow::of).collect(),
        earlier: contest.earlier.iter().map(|stored| earlier(stored, &model.shared)).collect(),
        names,
    }
}

fn earlier(
    StoredMatch { settings, results, begun, .. }: &StoredMatch,
    shared: &Shared,
) -> EarlierMatch {
    let name = |place: usize| match shared.settings.bot_of(&settings.engines[place]) {
        Some(bot) => names::bot(shared, &bot),
        None => printable(&results.engines[place].name).into_owned(),
    };
    let names = names::told_apart([0, 1].map(name));
    let seconds = begun.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    let date = DateTime::from_unix_local(seconds as i64).and_then(|date| date.format("%F %R"));
    let [first, second] = [0, 1].map(|place| results.engines[place].total().points());
    let detail = [
        format!("{first} : {second}"),
        date.map(String::from).unwrap_or_default(),
        words::game(settings.rules, settings.opening_rule),
        tr!("games-played", done = results.games, planned = settings.games),
    ];
    EarlierMatch { title: names.join(" – "), detail: detail.join(" · "), names }
}

fn record(standing: &Standing, rule: OpeningRule) -> String {
    let forfeits: u64 = standing.forfeits.iter().sum();
    let pace = standing.time_per_move().map(|time| tr!("per-move", time = words::duration(time)));
    let forfeits = (forfeits > 0).then(|| tr!("forfeits", count = forfeits));
    let mut lines: Vec<_> = pace.into_iter().chain(forfeits).collect();
    if rule != OpeningRule::None && standing.total().games() > 0 {
        let [black, white] = standing.by_side.0;
        let points = |tally: Tally| format!("{}/{}", tally.points(), tally.games());
        lines.push(tr!("as-opener", points = points(standing.as_opener)));
        lines.push(tr!("as-responder", points = points(standing.as_responder)));
        lines.push(tr!("side-is", side = tr!("black"), name = points(black)));
        lines.push(tr!("side-is", side = tr!("white"), name = points(white)));
    }
    lines.extend((standing.decider == Decider::Lianzhu).then(|| tr!("opened-by-ours")));
    lines.join("\n")
}

fn elo(standing: &Standing, name: &str) -> Option<String> {
    let signed = |elo: f64| match elo.round() {
        f64::INFINITY => "+∞".to_owned(),
        f64::NEG_INFINITY => "−∞".to_owned(),
        elo => format!("{:+}", elo as i64).replace('-', "−"),
    };
    let elo = standing.elo()?;
    Some(tr!(
        "elo",
        name = name,
        elo = signed(elo.estimate),
        low = signed(elo.low),
        high = signed(elo.high)
    ))
}

#[cfg(test)]
mod tests {
    use lianzhu_arena::statistics::Pairs;
    use lianzhu_rules::BySide;

    use super::*;

    #[test]
    fn a_sweep_shows_a_higher_lower_bound_than_a_worse_score() {
        let [sweep, worse] = [0, 2].map(|losses| {
            let by_side = BySide([Tally { wins: 50 - losses, losses, draws: 0 }, Tally::default()]);
            let pairs = Pairs([0, 0, losses, 0, 25 - losses]);
            let shown = elo(&Standing { by_side, pairs, ..Standing::default() }, "A").unwrap();
            let interval = shown.split_once("interval: ").unwrap().1;
            interval.split_once(" to ").unwrap().0.parse::<i32>().unwrap()
        });
        assert!(sweep > worse && worse > 0, "{sweep} against {worse}");
    }
}
