//! The experiments: one to choose and run, with its charts and its table.

use gtk4::{self as gtk, pango, prelude::*};
use relm4::adw::{self, prelude::BinExt};
use relm4::prelude::*;

use super::figures::Figures;
use crate::i18n::tr;
use crate::model::{Event, Experiment, ExperimentEvent, LabEvent};
use crate::ui::accessible::Named;
use crate::ui::board::thumbnail;
use crate::ui::chart::Chart;
use crate::ui::controls::{fill_list, icon_button, label, paragraph, say};
use crate::view::lab::ExperimentView;

pub struct ExperimentPanel {
    view: ExperimentView,
    list: gtk::DropDown,
    charts: [Chart; 2],
    first_moves: adw::Bin,
    table: Figures,
}

#[derive(Debug)]
pub enum Input {
    Show(Box<ExperimentView>),
    StartOrStop,
    Play,
}

#[relm4::component(pub)]
impl SimpleComponent for ExperimentPanel {
    type Init = ();
    type Input = Input;
    type Output = Event;

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 8,

            gtk::Box {
                set_spacing: 6,

                append: &model.list,
                gtk::Button {
                    #[watch]
                    set_label: &match &model.view.start {
                        _ if model.view.running => tr!("stop-experiment"),
                        start => start.clone().unwrap_or_else(|| tr!("start-experiment")),
                    },
                    #[watch]
                    set_class_active: ("suggested-action", !model.view.running),
                    #[watch]
                    set_sensitive: model.view.running || model.view.start.is_some(),
                    connect_clicked => Input::StartOrStop,
                },
                append = &icon_button("document-save-symbolic", &tr!("export-csv")) -> gtk::Button {
                    #[watch]
                    set_sensitive: !model.view.table.is_empty(),
                    connect_clicked: say(&sender, || LabEvent::Experiment(ExperimentEvent::Export)),
                },
            },
            gtk::ScrolledWindow {
                set_hscrollbar_policy: gtk::PolicyType::Never,
                set_vexpand: true,

                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 10,
                    set_margin_all: 2,

                    append = &paragraph("", &[]) -> gtk::Label {
                        #[watch]
                        set_label: &model.view.about,
                    },
                    append = &paragraph("", &["error"]) -> gtk::Label {
                        #[watch]
                        set_visible: model.view.error.is_some(),
                        #[watch]
                        set_label: model.view.error.as_deref().unwrap_or_default(),
                    },
                    gtk::Box {
                        set_spacing: 8,

                        append = &label("", &["heading"]) -> gtk::Label {
                            set_ellipsize: pango::EllipsizeMode::End,
                            #[watch]
                            set_label: &model.view.subject,
                        },
                        gtk::Spinner {
                            #[watch]
                            set_spinning: model.view.running,
                        },
                    },
                    append: &model.charts[0].root,
                    gtk::Box {
                        set_css_classes: &["card", "padded"],
                        set_spacing: 12,
                        #[watch]
                        set_visible: model.view.first_moves.is_some(),

                        append: &model.first_moves,
                        gtk::Box {
                            set_orientation: gtk::Orientation::Vertical,
                            set_spacing: 12,
                            set_valign: gtk::Align::Center,
                            set_hexpand: true,

                            append: &paragraph(&tr!("first-moves"), &["caption"]),
                            gtk::Button {
                                set_label: &tr!("play-network"),
                                set_halign: gtk::Align::Start,
                                #[watch]
                                set_sensitive: model.view.opponent.is_some(),
                                connect_clicked => Input::Play,
                            },
                        },
                    },
                    append: &model.charts[1].root,
                    append: &model.table.root,
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let list = gtk::DropDown::builder().hexpand(true).build();
        list.set_title_tip(&tr!("experiments"));
        let output = sender.output_sender().clone();
        list.connect_selected_notify(move |list| {
            let chosen = Experiment::all().get(list.selected() as usize).copied();
            if let Some(experiment) = chosen.filter(|_| list.is_sensitive()) {
                output.emit(LabEvent::Experiment(ExperimentEvent::Choose(experiment)).into());
            }
        });
        let model = ExperimentPanel {
            view: ExperimentView::default(),
            list,
            charts: [Chart::new(200), Chart::new(200)],
            first_moves: adw::Bin::new(),
            table: Figures::new(),
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        let event = match input {
            Input::Show(view) => return self.show(*view),
            Input::StartOrStop if self.view.running => ExperimentEvent::Stop,
            Input::StartOrStop => ExperimentEvent::Start,
            Input::Play => ExperimentEvent::Play(self.view.opponent.clone().unwrap_or_default()),
        };
        sender.output_sender().emit(LabEvent::Experiment(event).into());
    }
}

impl ExperimentPanel {
    fn show(&mut self, view: ExperimentView) {
        if view.titles != self.view.titles {
            fill_list(&self.list, &view.titles, view.chosen);
        }
        for (place, chart) in self.charts.iter().enumerate() {
            chart.root.set_visible(place < view.charts.len());
            view.charts.get(place).inspect(|shown| chart.show(shown));
        }
        if view.first_moves != self.view.first_moves {
            let picture = view.first_moves.clone().map(|scene| thumbnail(scene, 150));
            self.first_moves.set_child(picture.as_ref());
        }
        self.table.show(&view.table);
        self.view = view;
    }
}
