//! The Lab page: the position, and beside it the comparison or the search tree.

use gtk4::{self as gtk, prelude::*};
use relm4::prelude::*;

use super::analyse::study_board;
use super::comparison::ComparisonPanel;
use super::lab_settings;
use super::search_tree::TreePanel;
use crate::i18n::tr;
use crate::model::{Event, LabEvent};
use crate::ui::accessible::Named;
use crate::ui::board::Board;
use crate::ui::controls::{icon_button, label, navigation, paragraph, say};
use crate::ui::split::{Emphasis, Split};
use crate::view::LabView;

pub struct LabPage {
    view: LabView,
    board: Board,
    comparison: Controller<ComparisonPanel>,
    tree: Controller<TreePanel>,
}

#[relm4::component(pub)]
impl SimpleComponent for LabPage {
    type Init = LabView;
    type Input = LabView;
    type Output = Event;

    view! {
        gtk::Box {
            set_layout_manager: Some(Split::new(Emphasis::Panel)),
            set_margin_all: 12,
            set_margin_top: 4,

            gtk::Box {
                set_layout_manager: Some(Split::new(Emphasis::Caption)),

                append: &model.board,
                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 8,

                    append = &label("", &["heading"]) -> gtk::Label {
                        #[watch]
                        set_label: &model.view.heading,
                    },
                    append: &navigation(&sender),
                    append = &paragraph("", &["caption", "dim-label"]) -> gtk::Label {
                        #[watch]
                        set_label: &model.view.legend,
                    },
                },
            },
            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 8,

                gtk::Box {
                    set_spacing: 6,

                    gtk::StackSwitcher {
                        set_stack: Some(&tabs),
                        set_hexpand: true,
                        set_halign: gtk::Align::Start,
                    },
                    append = &icon_button("view-refresh-symbolic", &tr!("run-again")) -> gtk::Button {
                        connect_clicked: say(&sender, || LabEvent::Again),
                    },
                    gtk::MenuButton {
                        set_icon_name: "emblem-system-symbolic",
                        set_title_tip: &tr!("lab-settings"),
                        set_popover: Some(&lab_settings::popover(model.view.settings, sender.output_sender().clone())),
                    },
                },
                append: &tabs,
            },
        }
    }

    fn init(
        view: LabView,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let output = sender.output_sender().clone();
        let mut model = LabPage {
            board: study_board(view.scene.clone(), &output),
            comparison: ComparisonPanel::builder().launch(()).detach(),
            tree: TreePanel::builder().launch(()).forward(&output, |event| event),
            view: view.clone(),
        };
        let tabs = gtk::Stack::builder().vexpand(true).build();
        tabs.add_titled(model.comparison.widget(), Some("comparison"), &tr!("comparison"));
        tabs.add_titled(model.tree.widget(), Some("tree"), &tr!("search-tree"));
        tabs.connect_visible_child_name_notify(move |tabs| {
            let shown = tabs.visible_child_name().is_some_and(|name| name == "tree");
            output.send(LabEvent::ShowTree(shown).into()).ok();
        });
        SimpleComponent::update(&mut model, view, sender.clone());
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, view: LabView, _: ComponentSender<Self>) {
        self.board.show_scene(view.scene.clone());
        self.comparison.emit(view.comparison.clone());
        self.tree.emit(view.tree.clone());
        self.view = view;
    }
}
