//! Rows for choosing a game: its rules, its board, the length of a winning line, and its opening rule.

use std::cell::RefCell;
use std::rc::Rc;

use gtk4::{self as gtk, glib};
use lianzhu_rules::{OpeningRule, Rules, Size, Variant};
use relm4::adw::{self, prelude::*};

use crate::i18n::tr;
use crate::ui::accessible::Named;
use crate::ui::controls::{combo_row, paragraph, row_with, spin_button, string_list, whole_number};
use crate::view::words;

/// The list holds tic-tac-toe, each variant, and then a game of any length.
const CUSTOM: usize = Variant::ALL.len() + 1;

pub struct RulesForm {
    game: adw::ComboRow,
    size: adw::ActionRow,
    length: adw::ActionRow,
    pub opening_rule: adw::ComboRow,
    summary: gtk::Label,
    /// The rules that its list holds.
    fitting: RefCell<Vec<OpeningRule>>,
    width: gtk::SpinButton,
    height: gtk::SpinButton,
    k: gtk::SpinButton,
}

impl RulesForm {
    pub fn new(group: &adw::PreferencesGroup, rules: Rules, rule: OpeningRule) -> Rc<RulesForm> {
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
        let opening_rule = combo_row(&tr!("opening-rule"), &[words::opening_rule(rule)], 0);
        group.add(&opening_rule);
        let summary = paragraph("", &["dim-label"]);
        summary.set_margin_top(8);
        group.add(&summary);
        let fitting = RefCell::new(vec![rule]);
        let form = Rc::new(RulesForm {
            game,
            size,
            length,
            opening_rule,
            summary,
            fitting,
            width,
            height,
            k,
        });
        form.opening_rule.connect_selected_notify(glib::clone!(
            #[weak]
            form,
            move |_| form.explain_opening_rule()
        ));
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

    pub fn opening_rule(&self) -> OpeningRule {
        self.fitting
            .borrow()
            .get(self.opening_rule.selected() as usize)
            .copied()
            .unwrap_or_default()
    }

    /// Lists the opening rules that fit the game, and keeps the chosen one if it is among them.
    fn list_opening_rules(&self) {
        let (rules, chosen) = (self.rules(), self.opening_rule());
        let is_offered = |rule: &OpeningRule| {
            *rule == OpeningRule::None || (rules != Rules::TICTACTOE && rule.fits(rules).is_ok())
        };
        let fitting: Vec<_> = OpeningRule::ALL.iter().copied().filter(is_offered).collect();
        let names: Vec<_> = fitting.iter().map(|&rule| words::opening_rule(rule)).collect();
        let selected = fitting.iter().position(|&rule| rule == chosen).unwrap_or(0);
        self.fitting.replace(fitting);
        self.opening_rule.set_model(Some(&string_list(&names)));
        self.opening_rule.set_selected(selected as u32);
        self.explain_opening_rule();
        self.opening_rule.set_visible(names.len() > 1);
    }

    fn explain_opening_rule(&self) {
        self.summary.set_label(&words::opening_rule_summary(self.opening_rule()));
        self.summary.set_visible(self.opening_rule() != OpeningRule::None);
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
        self.list_opening_rules();
    }
}
