//! The search tree's panel: the tree, the controls of its replay, and what each step does.

use std::time::Duration;

use gtk4::{self as gtk, glib, pango, prelude::*};
use relm4::prelude::*;

use super::figures::Figures;
use super::viewer::{Viewer, Zoom};
use crate::i18n::tr;
use crate::model::{Event, LabEvent, TreeStep};
use crate::ui::accessible::Named;
use crate::ui::controls::{fill_list, icon_button, label, paragraph};
use crate::ui::menus::menu;
use crate::view::lab::TreeView;

/// How long each step stays while the replay plays by itself.
const STEP_TIME: Duration = Duration::from_millis(900);
/// The room under the tree, for a sentence and for the terms of a choice. It does not change from
/// step to step, so that the tree stands still.
const SENTENCE_HEIGHT: i32 = 62;
const CHOICE_HEIGHT: i32 = 84;

pub struct TreePanel {
    view: TreeView,
    algorithms: gtk::DropDown,
    viewer: Viewer,
    choice: Figures,
    /// While the replay plays by itself.
    ticker: Option<glib::SourceId>,
}

#[derive(Clone, Debug)]
pub enum Input {
    Show(Box<TreeView>),
    Step(TreeStep),
    Zoom(Zoom),
    PlayOrPause,
    Pause,
    Tick,
}

/// Its tooltip names its key.
fn button(
    icon: &str,
    title: String,
    key: &str,
    input: Input,
    sender: &ComponentSender<TreePanel>,
) -> gtk::Button {
    let button = icon_button(icon, &title);
    button.set_tooltip_text(Some(&format!("{title}  ( {key} )")));
    let sender = sender.clone();
    button.connect_clicked(move |_| sender.input(input.clone()));
    button
}

/// The keys of what only this panel knows. They work wherever the focus is, while it is shown.
fn keys(sender: &ComponentSender<TreePanel>) -> gtk::ShortcutController {
    let keys = gtk::ShortcutController::new();
    keys.set_scope(gtk::ShortcutScope::Managed);
    for (names, input) in [
        ("plus|equal|KP_Add", Input::Zoom(Zoom::In)),
        ("minus|KP_Subtract", Input::Zoom(Zoom::Out)),
        ("0|KP_0", Input::Zoom(Zoom::Fit)),
        ("p", Input::PlayOrPause),
    ] {
        let sender = sender.clone();
        let action = gtk::CallbackAction::new(move |_, _| {
            sender.input(input.clone());
            glib::Propagation::Stop
        });
        keys.add_shortcut(gtk::Shortcut::new(
            gtk::ShortcutTrigger::parse_string(names),
            Some(action),
        ));
    }
    keys
}

#[relm4::component(pub)]
impl SimpleComponent for TreePanel {
    type Init = ();
    type Input = Input;
    type Output = Event;

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 6,
            add_controller: keys(&sender),
            connect_unmap[input = sender.input_sender().clone()] => move |_| drop(input.send(Input::Pause)),

            gtk::Box {
                set_spacing: 6,

                append: &model.algorithms,
                append = &label("", &["caption", "dim-label", "numeric"]) -> gtk::Label {
                    set_hexpand: true,
                    set_ellipsize: pango::EllipsizeMode::End,
                    #[watch]
                    set_label: &model.view.summary,
                },
                gtk::Box {
                    set_css_classes: &["linked", "steps"],

                    append: &button("zoom-out-symbolic", tr!("zoom-out"), "−", Input::Zoom(Zoom::Out), &sender),
                    append = &button("zoom-fit-best-symbolic", tr!("zoom-fit"), "0", Input::Zoom(Zoom::Fit), &sender) -> gtk::Button {
                        #[watch]
                        set_class_active: ("suggested-action", model.viewer.fits),
                    },
                    append: &button("zoom-in-symbolic", tr!("zoom-in"), "+", Input::Zoom(Zoom::In), &sender),
                },
                gtk::MenuButton {
                    set_icon_name: "document-save-symbolic",
                    set_title_tip: &tr!("export-tree"),
                    set_menu_model: Some(&menu(&[&["export-dot", "export-json"]])),
                },
            },
            append: &model.viewer.root,
            gtk::Box {
                #[watch]
                set_sensitive: model.view.steps > 0,

                gtk::Box {
                    set_css_classes: &["linked", "steps"],

                    append: &button("media-skip-backward-symbolic", tr!("first-step"), "[", Input::Step(TreeStep::First), &sender),
                    append: &button("go-previous-symbolic", tr!("previous-step"), ",", Input::Step(TreeStep::Previous), &sender),
                    append = &button("", tr!("play-steps"), "P", Input::PlayOrPause, &sender) -> gtk::Button {
                        #[watch]
                        set_icon_name: if model.ticker.is_some() { "media-playback-pause-symbolic" } else { "media-playback-start-symbolic" },
                    },
                    append: &button("go-next-symbolic", tr!("next-step"), ".", Input::Step(TreeStep::Next), &sender),
                    append: &button("media-seek-forward-symbolic", tr!("skip-ahead"), "/", Input::Step(TreeStep::Over), &sender),
                    append: &button("media-skip-forward-symbolic", tr!("whole-search"), "]", Input::Step(TreeStep::Last), &sender),
                },
                gtk::Scale {
                    set_hexpand: true,
                    set_increments: (1.0, 100.0),
                    set_accessible_name: &tr!("replay-position"),
                    #[watch]
                    set_range: (1.0, model.view.steps.max(2) as f64),
                    #[watch]
                    set_value: model.view.taken.unwrap_or(model.view.steps) as f64,
                    connect_change_value[sender] => move |_, _, step| {
                        sender.input(Input::Step(TreeStep::To(step.round() as usize)));
                        glib::Propagation::Stop
                    },
                },
            },
            gtk::ScrolledWindow {
                set_hscrollbar_policy: gtk::PolicyType::Never,
                set_size_request: (-1, SENTENCE_HEIGHT),

                #[wrap(Some)]
                set_child = &paragraph("", &[]) -> gtk::Label {
                    set_yalign: 0.0,
                    #[watch]
                    set_label: &model.view.sentence,
                },
            },
            gtk::Box {
                set_homogeneous: true,
                set_size_request: (-1, CHOICE_HEIGHT),
                #[watch]
                set_visible: model.view.choice.is_some(),

                append: &model.choice.root,
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let algorithms = gtk::DropDown::default();
        algorithms.set_title_tip(&tr!("tree-algorithm"));
        let output = sender.output_sender().clone();
        algorithms.connect_selected_item_notify(move |list| {
            let chosen = list.selected_item().and_downcast::<gtk::StringObject>();
            if let Some(name) = chosen.filter(|_| list.is_sensitive()) {
                output.emit(LabEvent::Trace(name.string().into()).into());
            }
        });
        let input = sender.input_sender().clone();
        let viewer =
            Viewer::new(sender.output_sender(), move |zoom| drop(input.send(Input::Zoom(zoom))));
        let choice = Figures::new();
        choice.grid.set_css_classes(&["figures"]);
        choice.grid.set_row_spacing(0);
        choice.grid.set_margin_horizontal(10);
        choice.grid.set_valign(gtk::Align::Center);
        let model =
            TreePanel { view: TreeView::default(), algorithms, viewer, choice, ticker: None };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        let take = |step| sender.output_sender().emit(LabEvent::Step(step).into());
        match input {
            Input::Show(view) => self.show(*view),
            Input::Zoom(zoom) => self.viewer.zoom(zoom),
            Input::Step(step) => {
                self.pause();
                take(step);
            }
            Input::PlayOrPause if self.ticker.is_none() && self.view.steps > 0 => {
                let is_over = self.view.taken == Some(self.view.steps);
                take(if is_over { TreeStep::First } else { TreeStep::Next });
                let input = sender.input_sender().clone();
                self.ticker = Some(glib::timeout_add_local(STEP_TIME, move || {
                    input.send(Input::Tick).ok();
                    glib::ControlFlow::Continue
                }));
            }
            Input::Tick if self.view.taken.is_some_and(|taken| taken < self.view.steps) => {
                take(TreeStep::Next)
            }
            Input::PlayOrPause | Input::Pause | Input::Tick => self.pause(),
        }
    }
}

impl TreePanel {
    fn show(&mut self, view: TreeView) {
        if view.algorithms != self.view.algorithms {
            fill_list(&self.algorithms, &view.algorithms, view.algorithm);
        }
        if view.cards != self.view.cards {
            self.viewer.show(&view.cards, &view.sides);
        }
        view.choice.as_ref().inspect(|table| self.choice.show(table));
        self.view = view;
    }

    fn pause(&mut self) {
        self.ticker.take().into_iter().for_each(glib::SourceId::remove);
    }
}
