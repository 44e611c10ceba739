//! The tools for setting up a position.

use gtk4::{self as gtk, prelude::*};
use lianzhu_rules::Side;
use relm4::prelude::*;

use crate::i18n::tr;
use crate::model::{Event, SetupEvent};
use crate::ui::controls::{label, paragraph, say};
use crate::view::SetupView;

/// Each is a button, in this order.
const BRUSHES: [Option<Side>; 3] = [Some(Side::Black), Some(Side::White), None];

pub struct SetupPanel {
    shown: bool,
    brushes: [gtk::ToggleButton; 3],
    movers: [gtk::ToggleButton; 2],
}

fn joined(buttons: &[gtk::ToggleButton]) -> gtk::Box {
    let row = gtk::Box::builder().css_classes(["linked"]).homogeneous(true).build();
    buttons.iter().for_each(|button| row.append(button));
    row
}

#[relm4::component(pub)]
impl SimpleComponent for SetupPanel {
    type Init = ();
    type Input = Option<SetupView>;
    type Output = Event;

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 10,
            set_hexpand: true,
            #[watch]
            set_visible: model.shown,

            append: &label(&tr!("set-up"), &["title-4"]),
            append: &paragraph(&tr!("set-up-help"), &["dim-label"]),
            append: &joined(&model.brushes),
            append: &joined(&model.movers),
            gtk::Box {
                set_spacing: 6,
                set_homogeneous: true,
                set_vexpand: true,
                set_valign: gtk::Align::End,

                gtk::Button {
                    set_label: &tr!("cancel"),
                    connect_clicked: say(&sender, || SetupEvent::Cancel),
                },
                gtk::Button {
                    set_label: &tr!("clear-board"),
                    connect_clicked: say(&sender, || SetupEvent::Clear),
                },
                gtk::Button {
                    add_css_class: "suggested-action",
                    set_label: &tr!("done"),
                    connect_clicked: say(&sender, || SetupEvent::Finish),
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let brushes = BRUSHES.map(|_| gtk::ToggleButton::with_label(&tr!("erase")));
        let movers = Side::BOTH.map(|_| gtk::ToggleButton::new());
        for (button, brush) in brushes.iter().zip(BRUSHES) {
            button.connect_clicked(say(&sender, move || SetupEvent::Use(brush)));
        }
        for (button, side) in movers.iter().zip(Side::BOTH) {
            button.connect_clicked(say(&sender, move || SetupEvent::ToMove(side)));
        }
        let model = SetupPanel { shown: false, brushes, movers };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, view: Option<SetupView>, _: ComponentSender<Self>) {
        self.shown = view.is_some();
        let Some(view) = view else { return };
        for (place, name) in view.sides.iter().enumerate() {
            self.brushes[place].set_label(name);
            self.movers[place].set_label(&tr!("side-to-move", side = name.as_str()));
            self.movers[place].set_active(view.to_move == Side::BOTH[place]);
        }
        self.brushes.iter().zip(BRUSHES).for_each(|(it, brush)| it.set_active(view.brush == brush));
    }
}
