//! The form for a new game, or for a new match.

use std::rc::Rc;

use lianzhu_rules::{ByPlayer, OpeningRule, Rules};
use relm4::adw::prelude::*;
use relm4::prelude::*;

use super::player_form::PlayerForm;
use super::rules_form::RulesForm;
use crate::i18n::tr;
use crate::model::{ContestEvent, ContestSetup, Event, GameSetup, PlayEvent, RulesName};
use crate::model::{Participant, Starter, TimeControl};
use crate::ui::controls::{
    combo_row, dialog, fill_dialog, form_header, row_with, spin_button, whole_number,
};
use crate::view::window::EngineView;

const STARTERS: [Starter; 4] =
    [Starter::First, Starter::Second, Starter::Alternate, Starter::Random];

pub enum Draft {
    Game(GameSetup),
    Match(ContestSetup, (Rules, OpeningRule)),
}

pub struct NewGameDialog {
    players: [Rc<PlayerForm>; 2],
}

/// Makes the event that starts what the form describes.
type Conclude = Box<dyn Fn([Participant; 2]) -> Event>;

fn game_rows(group: &adw::PreferencesGroup, setup: &GameSetup, form: Rc<RulesForm>) -> Conclude {
    let names = [1, 2].map(|number| tr!("player-number", number = number));
    let starters = [&names[0], &names[1], &tr!("take-turns"), &tr!("at-random")];
    let selected = STARTERS.iter().position(|&it| it == setup.starter).unwrap_or(0);
    let starter = combo_row(&tr!("who-starts"), &starters, selected);
    let openings = [tr!("empty-board"), tr!("balanced-opening")];
    let opening = combo_row(&tr!("opening"), &openings, setup.balanced_opening.into());
    // An opening rule starts from the empty board.
    let has_no_rule = form.opening_rule.bind_property("selected", &opening, "visible");
    has_no_rule.transform_to(|_, place: u32| Some(place == 0)).sync_create().build();

    let control = setup.clock.unwrap_or(TimeControl { seconds: 300, increment_seconds: 3 });
    let minutes = spin_button(0.5, 600.0, 0.5, f64::from(control.seconds) / 60.0);
    let increment = spin_button(0.0, 600.0, 1.0, control.increment_seconds.into());
    let clock = adw::ExpanderRow::builder().title(tr!("clocks")).show_enable_switch(true).build();
    clock.set_enable_expansion(setup.clock.is_some());
    clock.add_row(&row_with(&tr!("minutes-each"), &minutes));
    clock.add_row(&row_with(&tr!("increment"), &increment));
    group.add(&starter);
    group.add(&opening);
    group.add(&clock);
    let ponder = gtk4::Switch::builder().active(setup.ponder).build();
    group.add(&row_with(&tr!("ponder"), &ponder));

    Box::new(move |players| {
        minutes.update();
        let seconds = (minutes.value() * 60.0).round() as u32;
        let control = TimeControl { seconds, increment_seconds: whole_number(&increment) };
        let setup = GameSetup {
            rules: form.rules(),
            opening_rule: form.opening_rule(),
            players: ByPlayer(players),
            starter: STARTERS[starter.selected() as usize % STARTERS.len()],
            balanced_opening: opening.selected() == 1,
            clock: clock.enables_expansion().then_some(control),
            ponder: ponder.is_active(),
        };
        PlayEvent::Start(Box::new(setup)).into()
    })
}

fn match_rows(
    group: &adw::PreferencesGroup,
    setup: &ContestSetup,
    form: Rc<RulesForm>,
) -> Conclude {
    let games = spin_button(2.0, 10_000.0, 2.0, setup.games.into());
    let row = row_with(&tr!("number-of-games"), &games);
    row.set_subtitle(&tr!("games-in-pairs"));
    group.add(&row);
    Box::new(move |players| {
        let setup = ContestSetup {
            rules: Some(RulesName(form.rules())),
            opening_rule: form.opening_rule(),
            bots: players.map(|it| it.bot().cloned().unwrap_or_default()),
            games: whole_number(&games),
        };
        ContestEvent::New(Box::new(setup)).into()
    })
}

impl SimpleComponent for NewGameDialog {
    type Init = (Draft, Vec<EngineView>);
    type Input = Vec<EngineView>;
    type Output = Event;
    type Root = adw::Window;
    type Widgets = ();

    fn init_root() -> adw::Window {
        dialog("", 470, 660)
    }

    fn init(
        (draft, catalogue): Self::Init,
        window: adw::Window,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (game, terms) = (adw::PreferencesGroup::new(), adw::PreferencesGroup::new());
        let (title, players, conclude) = match &draft {
            Draft::Game(setup) => {
                let form = RulesForm::new(&game, setup.rules, setup.opening_rule);
                (tr!("new-game"), setup.players.0.clone(), game_rows(&terms, setup, form))
            }
            Draft::Match(setup, (rules, opening_rule)) => {
                let form = RulesForm::new(&game, *rules, *opening_rule);
                let players = setup.bots.clone().map(Participant::Engine);
                (tr!("new-match"), players, match_rows(&terms, setup, form))
            }
        };
        let players = [0, 1].map(|place| {
            let (title, people) =
                (tr!("player-number", number = (place + 1)), matches!(draft, Draft::Game(_)));
            PlayerForm::new(&title, &players[place], people, &catalogue)
        });
        let (header, start) = form_header(&tr!("start"));
        relm4::view! {
            page = adw::PreferencesPage {
                add: &game,
                add: &players[0].group,
                add: &players[1].group,
                add: &terms,
            }
        }
        let forms = players.clone();
        start.connect_clicked(move |button| {
            let players = forms.each_ref().map(|form| form.player());
            sender.output_sender().emit(conclude(players));
            button.activate_action("window.close", None).ok();
        });
        window.set_title(Some(&title));
        fill_dialog(&window, &header, &page);
        window.set_default_widget(Some(&start));
        GtkWindowExt::set_focus(&window, Some(&start));
        ComponentParts { model: NewGameDialog { players }, widgets: () }
    }

    fn update(&mut self, catalogue: Vec<EngineView>, _: ComponentSender<Self>) {
        self.players.iter().for_each(|form| form.learn(&catalogue));
    }
}
