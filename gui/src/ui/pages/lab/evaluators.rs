//! What each evaluator sees: a button for each, and the chosen one's terms.

use gtk4::{self as gtk, prelude::*};
use lianzhu_rules::printable;
use relm4::RelmRemoveAllExt;
use relm4::prelude::*;

use super::choice;
use super::figures::Figures;
use crate::model::{Event, LabEvent};
use crate::ui::controls::{paragraph, say};
use crate::view::lab::EvaluatorView;

pub struct EvaluatorPanel {
    view: EvaluatorView,
    row: gtk::Box,
    buttons: Vec<gtk::ToggleButton>,
    terms: Figures,
    moves: Figures,
}

#[relm4::component(pub)]
impl SimpleComponent for EvaluatorPanel {
    type Init = ();
    type Input = EvaluatorView;
    type Output = Event;

    view! {
        gtk::ScrolledWindow {
            set_hscrollbar_policy: gtk::PolicyType::Never,
            set_vexpand: true,

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 12,
                set_margin_all: 2,

                append: &model.row,
                append = &paragraph("", &[]) -> gtk::Label {
                    #[watch]
                    set_label: &model.view.about,
                },
                append: &model.moves.root,
                append: &model.terms.root,
            },
        }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = EvaluatorPanel {
            view: EvaluatorView::default(),
            row: gtk::Box::builder().css_classes(["linked", "tabs"]).build(),
            buttons: Vec::new(),
            terms: Figures::new(),
            moves: Figures::new(),
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, view: EvaluatorView, sender: ComponentSender<Self>) {
        if view.evaluators != self.view.evaluators {
            self.row.remove_all();
            self.buttons.clear();
            for (name, value) in view.evaluators.clone() {
                let button = choice(&format!("{}  {value}", printable(&name)), &self.row);
                button.connect_clicked(say(&sender, move || LabEvent::Explain(name.clone())));
                self.buttons.push(button);
            }
        }
        self.buttons.get(view.chosen).inspect(|button| button.set_active(true));
        self.terms.show(&view.terms);
        self.moves.show(&view.moves);
        self.view = view;
    }
}
