//! What the Play page shows.

use lianzhu_arena::referee::{End, Referee};
use lianzhu_rules::{Action, Move, OpeningRule, Outcome, Player, Side, Step, Variant};

use super::{ChoiceView, Mark, Scene, Style, coach, names, opening, reasons, words};
use crate::i18n::tr;
use crate::model::{Model, Note, Participant, Tally};

#[derive(Clone, Debug, PartialEq)]
pub struct PlayView {
    pub scene: Scene,
    pub players: [PlayerView; 2],
    pub score: String,
    pub draws: Option<String>,
    pub status: String,
    /// What the other player has just decided.
    pub news: Option<String>,
    /// What is at stake in a step of the opening, or why a click did nothing.
    pub help: Option<String>,
    pub is_refusal: bool,
    pub choices: Vec<ChoiceView>,
    pub in_opening: bool,
    pub controls: Controls,
    pub can_hint: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    /// `None` in a game that has no passes.
    pub can_pass: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlayerView {
    pub name: String,
    pub style: Style,
    pub side: Side,
    pub side_name: String,
    pub to_move: bool,
    /// The clock if the game is `timed`; otherwise an engine's times, or a person's side.
    pub detail: String,
    pub timed: bool,
    pub times: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Controls {
    Playing,
    Watching,
    Paused,
    Finished,
}

pub fn play(model @ Model { play, shared, .. }: &Model) -> PlayView {
    let referee = play.referee(shared);
    let (game, people) = (referee.game(), shared.settings.game.people());
    let person_to_move = play.mover(&referee, shared) == Some(&Participant::Person);
    let mut scene = Scene::of(game, shared.settings.appearance);
    let turns = referee.turns();
    let in_opening = turns.in_opening() && referee.outcome().is_none();
    let is_guided = in_opening && person_to_move;
    let places = matches!(turns.step(), Step::Stone(_)) || play.offers_wanted(turns).is_some();
    scene.hover = (person_to_move && places).then_some(game.to_move());
    opening::mark(&mut scene, turns, play.marked_offers());
    if let Some(Note::Hint(next, _) | Note::Advice(Action::Play(next))) = play.pending.note {
        next.point().into_iter().for_each(|point| scene.mark(point, Mark::Hint));
    }
    let deputy = opening::deputy(shared, turns.opening_rule()).filter(|_| in_opening);
    let guidance = is_guided.then(|| opening::help(model, turns));
    let advice = coach::advice(model, &referee, &mut scene);
    let rating = coach::new_rating(model, &referee);
    let help: Vec<_> = [guidance, deputy, advice, rating].into_iter().flatten().collect();
    let hears_news = referee.outcome().is_none() && (person_to_move || people == 0);
    let Tally { first_wins, second_wins, draws } = play.score;
    PlayView {
        scene,
        players: Player::BOTH.map(|it| player(model, &referee, it)),
        score: format!("{first_wins} : {second_wins}"),
        draws: (draws > 0).then(|| tr!("draws", count = draws)),
        status: coach::warning(model).unwrap_or_else(|| status(model, &referee)),
        news: opening::news(shared, turns).filter(|_| hears_news),
        help: (!help.is_empty()).then(|| help.join("\n")),
        is_refusal: matches!(play.pending.note, Some(Note::Refused(_))),
        choices: if is_guided { opening::choices(model, turns) } else { Vec::new() },
        in_opening,
        can_hint: person_to_move,
        controls: match people {
            _ if referee.outcome().is_some() => Controls::Finished,
            0 if play.sheet.paused => Controls::Paused,
            0 => Controls::Watching,
            _ => Controls::Playing,
        },
        can_undo: play.undo_target(shared).is_some(),
        can_redo: play.redo_target(shared).is_some(),
        can_pass: (game.rules().variant() == Variant::Renju && people > 0)
            .then(|| turns.check(Action::Play(Move::Pass)).is_ok() && person_to_move),
    }
}

fn player(Model { play, shared, .. }: &Model, referee: &Referee, player: Player) -> PlayerView {
    let (rules, side) = (referee.game().rules(), referee.turns().side_of(player));
    let last = shared.settings.game.players[player].bot().and(referee.times(player).last());
    let total = words::duration(referee.times(player).sum());
    let times = last.map(|last| tr!("times", last = words::duration(last), total = total));
    let clock = referee.time_left(player, play.thinking(shared.now)).map(words::clock);
    let side_name = words::side(rules, side);
    let plays = tr!("plays-side", side = side_name.as_str());
    // Where colours can change hands, the card always names the one that is held.
    let is_ruled = referee.turns().opening_rule() != OpeningRule::None;
    let detail = match clock.clone() {
        Some(clock) if is_ruled => format!("{clock} · {side_name}"),
        None if is_ruled => plays,
        clock => clock.or(times.clone()).unwrap_or(plays),
    };
    PlayerView {
        name: names::player(shared, player),
        style: Style::of(rules),
        side,
        to_move: play.mover(referee, shared).is_some() && referee.turns().to_act() == player,
        timed: clock.is_some(),
        detail,
        side_name,
        times,
    }
}

fn status(model @ Model { play, shared, .. }: &Model, referee: &Referee) -> String {
    if let Some(outcome) = referee.outcome() {
        return verdict(model, referee, outcome);
    }
    let Some(mover) = play.mover(referee, shared) else { return tr!("choosing-opening") };
    let (game, people) = (referee.game(), shared.settings.game.people());
    let turn = match (&play.pending.note, mover.bot()) {
        (_, None) if referee.turns().in_opening() => opening::task(model, referee.turns()),
        (Some(Note::Foul(point, foul)), _) => return words::foul(*point, *foul),
        (Some(Note::Hint(best, reason)), _) => return reasons::hint(game, *best, *reason),
        (Some(Note::HintAwaited), _) if shared.engines.is_searching() => {
            return tr!("hint-awaited");
        }
        (_, Some(_)) if shared.engines.trouble.is_some() => words::heading(game),
        (_, Some(_)) if people == 0 && play.sheet.paused => tr!("paused"),
        (_, Some(bot)) => tr!("thinking", name = names::opponent(shared, bot.engine)),
        (_, None) if people == 1 => tr!("your-move"),
        (_, None) => words::heading(game),
    };
    let passed = game.moves().last() == Some(&Move::Pass);
    let passer = words::side(game.rules(), !game.to_move());
    if passed { tr!("after-pass", side = passer, turn = turn) } else { turn }
}

fn verdict(Model { play, shared, .. }: &Model, referee: &Referee, outcome: Outcome) -> String {
    let setup = &shared.settings.game;
    let winner = referee.winner().filter(|_| setup.people() == 1 && play.was_played_here());
    let result = match winner.map(|winner| &setup.players[winner]) {
        Some(Participant::Engine(bot)) => {
            tr!("name-wins", name = names::opponent(shared, bot.engine))
        }
        Some(Participant::Person) => tr!("you-win"),
        None => words::outcome(referee.game().rules(), outcome),
    };
    let you_lost = winner.is_some_and(|winner| setup.players[!winner] == Participant::Person);
    let side = |player| words::side(referee.game().rules(), referee.turns().side_of(player));
    let cause = referee.end().and_then(|end| match end {
        End::Resigned(_) if you_lost => Some(tr!("you-resigned")),
        End::Forfeit(..) if you_lost => Some(tr!("you-ran-out")),
        End::Resigned(loser) => Some(tr!("by-resignation", loser = side(loser))),
        End::Forfeit(loser, _) => Some(tr!("by-time", loser = side(loser))),
        End::Board(ending) => words::unusual_ending(&ending),
        End::Drawn => None,
    });
    cause.map_or(result.clone(), |cause| tr!("with-cause", result = result, cause = cause))
}
