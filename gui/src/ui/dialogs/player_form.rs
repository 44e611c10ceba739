//! Rows for choosing a player: a person, or an engine with what its handshake offers.

use std::cell::RefCell;
use std::rc::Rc;

use gtk4::{self as gtk, glib};
use lianzhu_client::Identity;
use lianzhu_protocol::{Key, OptionKind};
use relm4::adw::{self, prelude::*};

use crate::i18n::tr;
use crate::model::{Bot, EngineId, Participant, alternatives, is_lianzhu};
use crate::ui::controls::{combo_row, row_with, spin_button, string_list, whole_number};
use crate::view::learn;
use crate::view::window::EngineView;

/// A list of names from the handshake, whose first entry leaves the choice to the engine.
struct Choices {
    row: adw::ComboRow,
    key: Key,
    names: RefCell<Vec<String>>,
    /// Stands until the engine has said what it offers.
    stored: Option<String>,
}

impl Choices {
    fn new(title: &str, key: Key, stored: Option<String>) -> Choices {
        Choices { row: combo_row::<&str>(title, &[], 0), key, names: RefCell::default(), stored }
    }

    fn chosen(&self) -> Option<String> {
        let names = self.names.borrow();
        let place = (self.row.selected() as usize).checked_sub(1);
        if names.is_empty() { self.stored.clone() } else { names.get(place?).cloned() }
    }

    fn offer(&self, identity: &Identity, own_choice: String) {
        let names = alternatives(identity, self.key);
        self.row.set_visible(!names.is_empty());
        if *self.names.borrow() != names {
            let chosen = self.chosen();
            let place = names.iter().position(|name| Some(name) == chosen.as_ref());
            self.names.replace(names.clone());
            self.row.set_model(Some(&string_list(&[&[own_choice], &names[..]].concat())));
            self.row.set_selected(place.map_or(0, |place| place as u32 + 1));
        }
    }
}

pub struct PlayerForm {
    pub group: adw::PreferencesGroup,
    /// The engines, which are the last entries of `who`.
    engines: Vec<EngineId>,
    /// 1 if its first entry is a person.
    first_engine: usize,
    catalogue: RefCell<Vec<EngineView>>,
    who: adw::ComboRow,
    level_row: adw::ActionRow,
    level: gtk::Scale,
    /// Only a game has it: in a match there is nobody to adapt to.
    adapts_row: Option<adw::ActionRow>,
    adapts: gtk::Switch,
    details: adw::ExpanderRow,
    algorithm: Choices,
    evaluator: Choices,
    iterations_row: adw::ActionRow,
    /// Milliseconds, depth, iterations and nodes.
    limits: [gtk::SpinButton; 4],
}

impl PlayerForm {
    pub fn new(
        title: &str,
        player: &Participant,
        people: bool,
        catalogue: &[EngineView],
    ) -> Rc<PlayerForm> {
        let person = people.then(|| tr!("person")).into_iter();
        let names: Vec<_> = person.chain(catalogue.iter().map(|it| it.opponent.clone())).collect();
        let engines: Vec<_> = catalogue.iter().map(|engine| engine.id).collect();
        let place = player.bot().and_then(|bot| engines.iter().position(|&id| id == bot.engine));
        let first_engine = usize::from(people);
        let bot = player.bot().cloned().unwrap_or_default();

        let level = gtk::Scale::with_range(gtk::Orientation::Horizontal, 1.0, 10.0, 1.0);
        level.set_value(bot.level.into());
        level.set_draw_value(true);
        level.set_value_pos(gtk::PositionType::Left);
        level.set_width_request(180);
        let limit = |most, step, value: u32| spin_button(0.0, most, step, value.into());
        let limits = [
            limit(3_600_000.0, 100.0, bot.move_time_ms),
            limit(200.0, 1.0, bot.depth),
            limit(1e9, 1000.0, bot.iterations),
            limit(4e9, 10_000.0, bot.nodes),
        ];
        let titles = [tr!("move-time"), tr!("depth"), tr!("iterations"), tr!("nodes")];
        let rows: Vec<_> =
            titles.iter().zip(&limits).map(|(title, it)| row_with(title, it)).collect();
        limits.iter().for_each(|limit| limit.set_width_chars(8));

        let adapts = gtk::Switch::builder().active(people && bot.adapts).build();
        let adapts_row = people.then(|| row_with(&tr!("adapts"), &adapts));

        let form = Rc::new(PlayerForm {
            group: adw::PreferencesGroup::new(),
            engines,
            first_engine,
            catalogue: RefCell::default(),
            who: combo_row(title, &names, place.map_or(0, |place| first_engine + place)),
            level_row: row_with(&tr!("level"), &level),
            level,
            adapts_row,
            adapts,
            details: adw::ExpanderRow::builder().title(tr!("search-settings")).build(),
            algorithm: Choices::new(&tr!("algorithm"), Key::Algo, bot.algorithm.clone()),
            evaluator: Choices::new(&tr!("evaluator"), Key::Eval, bot.evaluator),
            iterations_row: rows[2].clone(),
            limits,
        });
        form.group.add(&form.who);
        form.group.add(&form.level_row);
        if let Some(row) = &form.adapts_row {
            row.set_subtitle(&tr!("adapts-about"));
            form.group.add(row);
        }
        form.group.add(&form.details);
        form.details.add_row(&form.algorithm.row);
        form.details.add_row(&form.evaluator.row);
        for row in &rows {
            row.set_subtitle(&tr!("zero-is-unlimited"));
            form.details.add_row(row);
        }
        form.learn(catalogue);
        form.who.connect_selected_notify(glib::clone!(
            #[weak]
            form,
            move |_| form.offer()
        ));
        form.algorithm.row.connect_selected_notify(glib::clone!(
            #[weak]
            form,
            move |_| form.reveal()
        ));
        form.level.connect_value_changed(glib::clone!(
            #[weak]
            form,
            move |_| form.reveal()
        ));
        form.adapts.connect_active_notify(glib::clone!(
            #[weak]
            form,
            move |_| form.reveal()
        ));
        form
    }

    pub fn learn(&self, catalogue: &[EngineView]) {
        self.catalogue.replace(catalogue.to_vec());
        self.offer();
    }

    pub fn player(&self) -> Participant {
        let Some(engine) = self.engine() else { return Participant::Person };
        let [move_time_ms, depth, iterations, nodes] = self.limits.each_ref().map(whole_number);
        Participant::Engine(Bot {
            engine,
            algorithm: self.algorithm.chosen(),
            level: self.level.value().round() as u32,
            adapts: self.can_adapt() && self.adapts.is_active(),
            evaluator: self.evaluator.chosen(),
            move_time_ms,
            depth,
            iterations,
            nodes,
        })
    }

    fn engine(&self) -> Option<EngineId> {
        self.engines.get((self.who.selected() as usize).checked_sub(self.first_engine)?).copied()
    }

    fn identity(&self) -> Identity {
        let catalogue = self.catalogue.borrow();
        let engine = catalogue.iter().find(|engine| Some(engine.id) == self.engine());
        engine.and_then(|engine| engine.identity.clone()).unwrap_or_default()
    }

    /// Only our own engine's levels have names and ratings.
    fn can_adapt(&self) -> bool {
        let is_ours = self.identity().name.is_none_or(|name| is_lianzhu(&name));
        self.engine() == Some(EngineId::OWN) && is_ours && self.algorithm.chosen().is_none()
    }

    fn offer(&self) {
        let identity = self.identity();
        self.algorithm.offer(&identity, tr!("by-level"));
        self.evaluator.offer(&identity, tr!("default"));
        if let Some(OptionKind::Spin { max, .. }) = identity.option("level").map(|it| &it.kind) {
            self.level.set_range(1.0, (*max as f64).max(2.0));
        }
        self.reveal();
    }

    fn reveal(&self) {
        let identity = self.identity();
        let algorithm = self.algorithm.chosen().filter(|_| identity.takes(Key::Algo));
        self.details.set_visible(self.engine().is_some());
        self.details.set_subtitle(&glib::markup_escape_text(algorithm.as_deref().unwrap_or("")));
        self.level_row.set_visible(identity.takes(Key::Level) && algorithm.is_none());
        let (name, overlooks) = learn::level(self.level.value().round() as u32);
        let about = tr!("level-named", name = name, overlooks = overlooks);
        self.level_row.set_subtitle(if self.can_adapt() { &about } else { "" });
        self.level_row.set_sensitive(!(self.can_adapt() && self.adapts.is_active()));
        self.adapts_row.iter().for_each(|row| row.set_visible(self.can_adapt()));
        self.evaluator.row.set_visible(identity.takes(Key::Eval) && algorithm.is_some());
        self.iterations_row.set_visible(identity.takes(Key::Iters));
    }
}
