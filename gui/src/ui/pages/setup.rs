//! The tools for setting up a position.

use gtk4::{self as gtk, prelude::*};
use lianzhu_rules::Side;
use relm4::prelude::*;

use crate::i18n::tr;
use crate::model::{Event, SetupEvent};
use crate::ui::controls::{label, paragraph, say};
use crate::view::SetupView;

pub struct SetupPanel(Option<SetupView>);

impl SetupPanel {
    fn name(&self, side: Side) -> &str {
        self.0.as_ref().map_or("", |view| &view.sides[side.index()])
    }

    fn turn(&self, side: Side) -> String {
        tr!("side-to-move", side = self.name(side))
    }

    fn holds(&self, brush: Option<Side>) -> bool {
        self.0.as_ref().is_some_and(|view| view.brush == brush)
    }

    fn moves_first(&self, side: Side) -> bool {
        self.0.as_ref().is_some_and(|view| view.to_move == side)
    }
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
            set_visible: model.0.is_some(),

            append: &label(&tr!("set-up"), &["title-4"]),
            append: &paragraph(&tr!("set-up-help"), &["dim-label"]),
            gtk::Box {
                add_css_class: "linked",
                set_homogeneous: true,

                gtk::ToggleButton {
                    #[watch]
                    set_label: model.name(Side::Black),
                    #[watch]
                    set_active: model.holds(Some(Side::Black)),
                    connect_clicked: say(&sender, || SetupEvent::Use(Some(Side::Black))),
                },
                gtk::ToggleButton {
                    #[watch]
                    set_label: model.name(Side::White),
                    #[watch]
                    set_active: model.holds(Some(Side::White)),
                    connect_clicked: say(&sender, || SetupEvent::Use(Some(Side::White))),
                },
                gtk::ToggleButton {
                    set_label: &tr!("erase"),
                    #[watch]
                    set_active: model.holds(None),
                    connect_clicked: say(&sender, || SetupEvent::Use(None)),
                },
            },
            gtk::Box {
                add_css_class: "linked",
                set_homogeneous: true,

                gtk::ToggleButton {
                    #[watch]
                    set_label: &model.turn(Side::Black),
                    #[watch]
                    set_active: model.moves_first(Side::Black),
                    connect_clicked: say(&sender, || SetupEvent::ToMove(Side::Black)),
                },
                gtk::ToggleButton {
                    #[watch]
                    set_label: &model.turn(Side::White),
                    #[watch]
                    set_active: model.moves_first(Side::White),
                    connect_clicked: say(&sender, || SetupEvent::ToMove(Side::White)),
                },
            },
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
        let model = SetupPanel(None);
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, view: Option<SetupView>, _: ComponentSender<Self>) {
        self.0 = view;
    }
}
