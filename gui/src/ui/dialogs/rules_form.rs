//! Rows for choosing a game: its rules, its board, and the length of a winning line.

use gtk4::{self as gtk, glib};
use lianzhu_rules::{Rules, Size, Variant};
use relm4::adw::{self, prelude::*};

use crate::i18n::tr;
use crate::ui::accessible::Named;
use crate::ui::controls::{combo_row, row_with, spin_button, whole_number};
use crate::view::words;

/// The list holds tic-tac-toe, each variant, and then a game of any length.
const CUSTOM: usize = Variant::ALL.len() + 1;

#[derive(Clone, glib::Downgrade)]
pub struct RulesForm {
    game: adw::ComboRow,
    size: adw::ActionRow,
    length: adw::ActionRow,
    width: gtk::SpinButton,
    height: gtk::SpinButton,
    k: gtk::SpinButton,
}

impl RulesForm {
    pub fn new(group: &adw::PreferencesGroup, rules: Rules) -> RulesForm {
        let mut names = vec![tr!("tictactoe")];
        names.extend(Variant::ALL.map(|variant| words::variant(variant).0));
        names.push(tr!("custom-game"));
        let selected = match Variant::ALL.iter().position(|&it| it == rules.variant()) {
            _ if rules == Rules::TICTACTOE => 0,
            Some(place) if rules.k() == 5 => place + 1,
            _ => CUSTOM,
        };
        let side = |value: u8| {
            spin_button(Size::MIN_SIDE.into(), Size::MAX_SIDE.into(), 1.0, value.into())
        };
        let (width, height) = (side(rules.size().width), side(rules.size().height));
        let k = spin_button(Rules::MIN_K.into(), Rules::MAX_K.into(), 1.0, rules.k() as f64);
        width.set_title_tip(&tr!("board-width"));
        height.set_title_tip(&tr!("board-height"));
        let sides = gtk::Box::new(gtk::Orientation::Horizontal, 6);
        sides.append(&width);
        sides.append(&gtk::Label::new(Some("×")));
        sides.append(&height);

        let game = combo_row(&tr!("game"), &names, selected);
        let (size, length) = (row_with(&tr!("board"), &sides), row_with(&tr!("line-length"), &k));
        group.add(&game);
        group.add(&size);
        group.add(&length);
        let form = RulesForm { game, size, length, width, height, k };
        form.game.connect_selected_notify(glib::clone!(
            #[weak]
            form,
            move |_| form.start_afresh()
        ));
        for side in [&form.width, &form.height] {
            side.connect_value_changed(glib::clone!(
                #[weak]
                form,
                move |_| form.refresh()
            ));
        }
        form.refresh();
        form
    }

    pub fn rules(&self) -> Rules {
        let [width, height, k] = [&self.width, &self.height, &self.k].map(whole_number);
        let rules = match self.variant() {
            Some(variant) => {
                let width = if width.max(height) < 5 { 5 } else { width };
                Rules::new(width, height, 5, variant)
            }
            None => Rules::new(width, height, k.min(width.max(height)), Variant::Freestyle),
        };
        rules.ok().filter(|_| self.game.selected() > 0).unwrap_or(Rules::TICTACTOE)
    }

    fn variant(&self) -> Option<Variant> {
        Variant::ALL.get((self.game.selected() as usize).checked_sub(1)?).copied()
    }

    fn start_afresh(&self) {
        let (width, height, k) =
            if self.variant().is_some() { (15.0, 15.0, 5.0) } else { (6.0, 5.0, 4.0) };
        self.refresh();
        self.width.set_value(width);
        self.height.set_value(height);
        self.k.set_value(k);
    }

    /// Keeps the numbers to those that make a game.
    fn refresh(&self) {
        let custom = self.game.selected() as usize == CUSTOM;
        self.game.set_subtitle(&match self.variant() {
            Some(variant) => words::variant(variant).1,
            None if custom => tr!("custom-game-rule"),
            None => tr!("tictactoe-rule"),
        });
        self.size.set_visible(self.game.selected() > 0);
        self.length.set_visible(custom);
        let longer = self.width.value().max(self.height.value());
        self.k.set_range(Rules::MIN_K.into(), longer.min(Rules::MAX_K.into()));
        if self.variant().is_some() && longer < 5.0 {
            self.width.set_value(5.0);
        }
    }
}
