//! The Match page: the live board, the tallies, and the finished games.

use gtk4::{self as gtk, pango, prelude::*};
use relm4::prelude::*;

use super::earlier_matches::EarlierMatches;
use crate::i18n::tr;
use crate::model::{ContestEvent, Event};
use crate::ui::accessible::Named;
use crate::ui::board::Board;
use crate::ui::controls::{centred, label, paragraph, say};
use crate::ui::split::{Emphasis, Split};
use crate::view::{ContestView, Phase};

pub struct ContestPage {
    view: ContestView,
    board: Board,
    /// Each engine's wins, name and record.
    columns: [[gtk::Label; 3]; 2],
    games: gtk::StringList,
    earlier: EarlierMatches,
}

fn game_rows() -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_bind(|_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else { return };
        let text = item.item().and_downcast::<gtk::StringObject>().map(|it| it.string());
        let row = label(&text.unwrap_or_default(), &["numeric"]);
        row.set_ellipsize(pango::EllipsizeMode::End);
        item.set_child(Some(&row));
    });
    factory
}

#[relm4::component(pub)]
impl SimpleComponent for ContestPage {
    type Init = ContestView;
    type Input = ContestView;
    type Output = Event;

    view! {
        gtk::Box {
            set_layout_manager: Some(Split::new(Emphasis::Board)),
            set_margin_all: 12,
            set_margin_top: 4,

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 6,

                append: &model.board,
                gtk::Label {
                    set_css_classes: &["caption", "dim-label"],
                    set_ellipsize: pango::EllipsizeMode::Middle,
                    #[watch]
                    set_label: &model.view.caption,
                },
            },
            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 8,

                gtk::ScrolledWindow {
                    set_hscrollbar_policy: gtk::PolicyType::Never,
                    set_vexpand: true,

                    gtk::Box {
                        set_orientation: gtk::Orientation::Vertical,
                        set_spacing: 10,
                        set_margin_all: 2,

                        gtk::Box {
                            set_css_classes: &["card", "padded"],
                            set_orientation: gtk::Orientation::Vertical,
                            set_spacing: 10,

                            #[name = "tallies"]
                            gtk::Grid {
                                set_column_spacing: 8,

                                attach[1, 0, 1, 1] = &centred(&["title-1", "numeric", "dim-label"]) -> gtk::Label {
                                    set_wrap: false,
                                    #[watch]
                                    set_label: &model.view.draws,
                                },
                                attach[1, 1, 1, 1] = &label(&tr!("draws-heading"), &["caption", "dim-label"]) -> gtk::Label {
                                    set_halign: gtk::Align::Center,
                                },
                            },
                            gtk::ProgressBar {
                                add_css_class: "bar",
                                set_accessible_name: &tr!("progress"),
                                #[watch]
                                set_fraction: model.view.fraction,
                            },
                            gtk::Box {
                                append = &label("", &["caption", "dim-label"]) -> gtk::Label {
                                    set_hexpand: true,
                                    #[watch]
                                    set_label: &model.view.heading,
                                },
                                append = &label("", &["caption", "numeric"]) -> gtk::Label {
                                    #[watch]
                                    set_label: &model.view.progress,
                                },
                            },
                            append = &centred(&["numeric"]) -> gtk::Label {
                                #[watch]
                                set_visible: model.view.elo.is_some(),
                                #[watch]
                                set_label: model.view.elo.as_deref().unwrap_or_default(),
                            },
                        },
                        append = &paragraph("", &["error"]) -> gtk::Label {
                            #[watch]
                            set_visible: model.view.error.is_some(),
                            #[watch]
                            set_label: model.view.error.as_deref().unwrap_or_default(),
                        },
                        append = &centred(&["dim-label"]) -> gtk::Label {
                            set_label: &tr!("match-help"),
                            set_vexpand: true,
                            #[watch]
                            set_visible: model.view.games.is_empty(),
                        },
                        gtk::ScrolledWindow {
                            add_css_class: "card",
                            set_overflow: gtk::Overflow::Hidden,
                            set_hscrollbar_policy: gtk::PolicyType::Never,
                            set_min_content_height: 120,
                            set_vexpand: true,
                            #[watch]
                            set_visible: !model.view.games.is_empty(),

                            gtk::ListView {
                                add_css_class: "rows",
                                set_accessible_name: &tr!("finished-games"),
                                set_single_click_activate: true,
                                set_factory: Some(&game_rows()),
                                set_model: Some(&gtk::NoSelection::new(Some(model.games.clone()))),
                                connect_activate[sender] => move |_, place| {
                                    sender.output_sender().emit(ContestEvent::Replay(place as usize).into());
                                },
                            },
                        },
                    },
                },
                append: &model.earlier.button,
                gtk::Box {
                    set_spacing: 6,
                    set_homogeneous: true,

                    gtk::Button {
                        set_label: &tr!("set-up-match"),
                        set_action_name: Some("win.new-match"),
                        #[watch]
                        set_visible: model.view.phase != Phase::Running,
                    },
                    gtk::Button {
                        add_css_class: "suggested-action",
                        #[watch]
                        set_label: &match model.view.phase {
                            Phase::Stopped => tr!("resume"),
                            Phase::Finished => tr!("rematch"),
                            Phase::Ready | Phase::Running => tr!("start-match"),
                        },
                        #[watch]
                        set_visible: model.view.phase != Phase::Running,
                        connect_clicked: say(&sender, || ContestEvent::Start),
                    },
                    gtk::Button {
                        set_label: &tr!("stop-match"),
                        #[watch]
                        set_visible: model.view.phase == Phase::Running,
                        connect_clicked: say(&sender, || ContestEvent::Cancel),
                    },
                },
            },
        }
    }

    fn init(
        view: ContestView,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let classes: [&[&str]; 3] =
            [&["title-1", "numeric"], &["caption-heading"], &["caption", "dim-label"]];
        let mut model = ContestPage {
            columns: std::array::from_fn(|_| classes.map(centred)),
            board: Board::new(view.scene.clone(), |_| {}),
            games: gtk::StringList::new(&[]),
            earlier: EarlierMatches::new(sender.output_sender()),
            view: ContestView { games: Vec::new(), ..view.clone() },
        };
        SimpleComponent::update(&mut model, view, sender.clone());
        let widgets = view_output!();
        for (labels, column) in model.columns.iter().zip([0, 2]) {
            labels[0].set_hexpand(true);
            labels[1..].iter().for_each(|label| label.set_max_width_chars(1));
            labels
                .iter()
                .zip(0..)
                .for_each(|(it, row)| widgets.tallies.attach(it, column, row, 1, 1));
        }
        ComponentParts { model, widgets }
    }

    fn update(&mut self, view: ContestView, _: ComponentSender<Self>) {
        self.board.show_scene(view.scene.clone());
        for (labels, texts) in self.columns.iter().zip(&view.columns) {
            labels.iter().zip(texts).for_each(|(label, text)| label.set_label(text));
        }
        self.earlier.show(&view.earlier, view.phase != Phase::Running);
        let listed = self.view.games.len();
        let grown = view.names == self.view.names && view.games.starts_with(&self.view.games);
        let kept = if grown { listed } else { 0 };
        if kept < listed.max(view.games.len()) {
            let rows: Vec<_> =
                view.games[kept..].iter().map(|row| row.describe(&view.names)).collect();
            let rows: Vec<_> = rows.iter().map(String::as_str).collect();
            self.games.splice(kept as u32, (listed - kept) as u32, &rows);
        }
        self.view = view;
    }
}
