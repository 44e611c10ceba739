//! The library's window: its games, their openings and its imports. It is hidden when it is closed,
//! and so keeps its search.

use std::rc::Rc;

use gtk4::{self as gtk, glib};
use relm4::adw::prelude::*;
use relm4::prelude::*;

use super::files;
use super::library_filter::FilterForm;
use super::library_menu::library_menu;
use crate::i18n::tr;
use crate::model::{Event, LibraryEvent, Shelf};
use crate::ui::accessible::Named;
use crate::ui::controls::{dialog, icon_button, paragraph, say};
use crate::ui::rows::Rows;
use crate::view::LibraryView;

const SHELVES: [Shelf; 3] = [Shelf::Games, Shelf::Openings, Shelf::Imports];

pub struct LibraryWindow {
    view: LibraryView,
    form: Rc<FilterForm>,
    shelves: [gtk::ToggleButton; 3],
    rows: Rows,
}

#[derive(Debug)]
pub enum LibraryInput {
    Show(Box<LibraryView>),
    Undo,
}

impl LibraryWindow {
    /// An outcome with many warnings scrolls, and leaves room for the list.
    fn outcome_height(&self) -> i32 {
        let lines = self.view.outcome.as_ref().map_or(0, |(text, _)| text.lines().count());
        24 * (lines.min(5) as i32 + 1)
    }
}

#[relm4::component(pub)]
impl SimpleComponent for LibraryWindow {
    type Init = LibraryView;
    type Input = LibraryInput;
    type Output = Event;

    view! {
        dialog(&tr!("library"), 600, 660) -> adw::Window {
            set_hide_on_close: true,
            connect_close_request[sender] => move |_| {
                sender.output_sender().emit(LibraryEvent::Close.into());
                glib::Propagation::Proceed
            },

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                adw::HeaderBar {
                    pack_start = &gtk::Button {
                        set_label: &tr!("import"),
                        #[watch]
                        set_sensitive: model.view.work.is_none(),
                        connect_clicked[sender, root] => move |_| files::choose_imports(&root, sender.output_sender().clone()),
                    },
                    pack_end = &gtk::MenuButton {
                        set_icon_name: "view-more-symbolic",
                        set_title_tip: &tr!("library-menu"),
                        set_primary: true,
                        set_menu_model: Some(&library_menu(&root, sender.output_sender())),
                        #[watch]
                        set_sensitive: model.view.work.is_none(),
                    },
                },
                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 8,
                    set_margin_all: 12,

                    gtk::Box {
                        add_css_class: "mode",
                        set_spacing: 12,
                        #[watch]
                        set_visible: model.view.work.is_some(),

                        gtk::Label {
                            set_margin_start: 6,
                            #[watch]
                            set_label: model.view.work.as_ref().map_or("", |(text, _)| text),
                        },
                        gtk::ProgressBar {
                            set_hexpand: true,
                            set_valign: gtk::Align::Center,
                            set_accessible_name: &tr!("progress"),
                            #[watch]
                            set_fraction: model.view.work.as_ref().and_then(|(_, done)| *done).unwrap_or(0.0),
                        },
                        gtk::Button {
                            set_label: &tr!("cancel"),
                            #[watch]
                            set_visible: matches!(model.view.work, Some((_, Some(_)))),
                            connect_clicked: say(&sender, || LibraryEvent::Cancel),
                        },
                    },
                    gtk::Box {
                        add_css_class: "mode",
                        set_spacing: 6,
                        #[watch]
                        set_visible: model.view.outcome.is_some(),

                        gtk::ScrolledWindow {
                            set_hexpand: true,
                            set_hscrollbar_policy: gtk::PolicyType::Never,
                            set_overlay_scrolling: false,
                            #[watch]
                            set_min_content_height: model.outcome_height(),

                            #[wrap(Some)]
                            set_child = &paragraph("", &[]) -> gtk::Label {
                                set_margin_start: 6,
                                #[watch]
                                set_label: model.view.outcome.as_ref().map_or("", |(text, _)| text),
                            },
                        },
                        gtk::Button {
                            set_label: &tr!("undo-import"),
                            set_valign: gtk::Align::Center,
                            #[watch]
                            set_visible: matches!(model.view.outcome, Some((_, Some(_)))),
                            connect_clicked => LibraryInput::Undo,
                        },
                        append = &icon_button("window-close-symbolic", &tr!("done")) -> gtk::Button {
                            add_css_class: "flat",
                            connect_clicked: say(&sender, || LibraryEvent::DismissOutcome),
                        },
                    },
                    #[name = "switcher"]
                    gtk::Box {
                        add_css_class: "linked",
                        set_homogeneous: true,
                    },
                    gtk::Box {
                        set_spacing: 6,
                        #[watch]
                        set_visible: model.view.shelf != Shelf::Imports,

                        append: &model.form.player,
                        gtk::ToggleButton {
                            set_label: &tr!("board-position"),
                            set_tooltip_text: Some(&tr!("board-position-tip")),
                            #[watch]
                            set_active: model.view.keeps_to_board,
                            connect_clicked[sender] => move |button| {
                                sender.output_sender().emit(LibraryEvent::KeepToBoard(button.is_active()).into());
                            },
                        },
                        gtk::MenuButton {
                            set_label: &tr!("filters"),
                            #[watch]
                            set_css_classes: if model.view.is_narrowed { &["suggested-action"] } else { &[] },
                            #[wrap(Some)]
                            set_popover = &gtk::Popover {
                                set_child: Some(&model.form.grid),
                            },
                        },
                    },
                    append = &paragraph("", &["dim-label"]) -> gtk::Label {
                        #[watch]
                        set_label: &model.view.summary,
                    },
                    gtk::ScrolledWindow {
                        add_css_class: "card",
                        set_hscrollbar_policy: gtk::PolicyType::Never,
                        set_vexpand: true,

                        gtk::Box {
                            set_orientation: gtk::Orientation::Vertical,
                            set_margin_all: 4,

                            append: &model.rows.list,
                            gtk::Button {
                                set_label: &tr!("more"),
                                set_margin_all: 6,
                                #[watch]
                                set_visible: model.view.has_more,
                                connect_clicked: say(&sender, || LibraryEvent::More),
                            },
                        },
                    },
                },
            },
        }
    }

    fn init(
        view: LibraryView,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let titles = [tr!("shelf-games"), tr!("shelf-openings"), tr!("shelf-imports")];
        let mut model = LibraryWindow {
            form: FilterForm::new(sender.output_sender()),
            shelves: titles.map(|title| gtk::ToggleButton::with_label(&title)),
            rows: Rows::new(sender.output_sender()),
            view: view.clone(),
        };
        SimpleComponent::update(&mut model, LibraryInput::Show(Box::new(view)), sender.clone());
        let widgets = view_output!();
        for (button, shelf) in model.shelves.iter().zip(SHELVES) {
            button.connect_clicked(say(&sender, move || LibraryEvent::Turn(shelf)));
            button.set_focus_on_click(false);
            widgets.switcher.append(button);
        }
        let player = model.form.player.clone();
        root.connect_show(move |window| GtkWindowExt::set_focus(window, Some(&player)));
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: LibraryInput, sender: ComponentSender<Self>) {
        match input {
            LibraryInput::Show(view) => self.view = *view,
            LibraryInput::Undo => {
                let undo = self.view.outcome.as_ref().and_then(|(_, undo)| undo.clone());
                undo.into_iter().for_each(|undo| sender.output_sender().emit(undo.into()));
            }
        }
        self.shelves
            .iter()
            .zip(SHELVES)
            .for_each(|(it, shelf)| it.set_active(shelf == self.view.shelf));
        self.rows.show(&self.view.rows);
    }
}
