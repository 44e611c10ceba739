//! The Lab page: the position, and beside it one of four panels.

mod cards;
mod comparison;
mod evaluators;
mod experiments;
mod figures;
mod pseudocode;
mod settings;
mod tree;
mod viewer;

use gtk4::{self as gtk, pango, prelude::*};
use relm4::Sender;
use relm4::prelude::*;

use self::comparison::ComparisonPanel;
use self::evaluators::EvaluatorPanel;
use self::experiments::ExperimentPanel;
use self::pseudocode::Pseudocode;
use self::tree::TreePanel;
use super::analyse::study_board;
use crate::i18n::tr;
use crate::model::{Event, LabEvent, LabTab};
use crate::ui::accessible::Named;
use crate::ui::board::Board;
use crate::ui::controls::{icon_button, label, navigation, paragraph, say};
use crate::ui::split::{Emphasis, Split};
use crate::view::lab::{LabView, PanelView};

pub struct LabPage {
    view: LabView,
    board: Board,
    code: Pseudocode,
    tabs: Vec<(LabTab, gtk::ToggleButton)>,
    settings: gtk::MenuButton,
    comparison: Controller<ComparisonPanel>,
    tree: Controller<TreePanel>,
    evaluators: Controller<EvaluatorPanel>,
    experiments: Controller<ExperimentPanel>,
}

/// One of a row of buttons of which one is down. It narrows as far as it must.
fn choice(title: &str, row: &gtk::Box) -> gtk::ToggleButton {
    let text = gtk::Label::builder().label(title).ellipsize(pango::EllipsizeMode::End).build();
    let button = gtk::ToggleButton::builder().child(&text).hexpand(true).build();
    button.set_group(row.first_child().and_downcast_ref::<gtk::ToggleButton>());
    row.append(&button);
    button
}

fn tabs(row: &gtk::Box, events: &Sender<Event>) -> Vec<(LabTab, gtk::ToggleButton)> {
    let titles = [
        (LabTab::Comparison, tr!("comparison")),
        (LabTab::Tree, tr!("search-tree")),
        (LabTab::Evaluators, tr!("evaluators-tab")),
        (LabTab::Experiments, tr!("experiments")),
    ];
    let tab = |(tab, title): (LabTab, String)| {
        let button = choice(&title, row);
        let events = events.clone();
        button.connect_clicked(move |_| events.emit(LabEvent::Show(tab).into()));
        (tab, button)
    };
    titles.map(tab).into()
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
                        #[watch]
                        set_visible: model.view.code.lines.is_empty(),
                    },
                    append = &navigation(&sender) -> gtk::Box {
                        #[watch]
                        set_visible: model.view.code.lines.is_empty(),
                    },
                    append: &model.code.root,
                    gtk::ScrolledWindow {
                        set_hscrollbar_policy: gtk::PolicyType::Never,
                        set_vexpand: true,
                        #[watch]
                        set_visible: model.view.code.lines.is_empty(),

                        #[wrap(Some)]
                        set_child = &paragraph("", &["caption", "dim-label"]) -> gtk::Label {
                            set_yalign: 0.0,
                            #[watch]
                            set_label: &model.view.legend,
                        },
                    },
                },
            },
            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 8,

                gtk::Box {
                    set_spacing: 6,

                    append: &tab_row,
                    append = &icon_button("view-refresh-symbolic", &tr!("run-again")) -> gtk::Button {
                        connect_clicked: say(&sender, || LabEvent::Again),
                    },
                    append: &model.settings,
                },
                append: model.comparison.widget(),
                append: model.tree.widget(),
                append: model.evaluators.widget(),
                append: model.experiments.widget(),
            },
        }
    }

    fn init(
        view: LabView,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let output = sender.output_sender();
        let tab_row = gtk::Box::builder().css_classes(["linked", "tabs"]).build();
        let mut model = LabPage {
            board: study_board(view.scene.clone(), output),
            code: Pseudocode::new(),
            tabs: tabs(&tab_row, output),
            settings: gtk::MenuButton::builder().icon_name("emblem-system-symbolic").build(),
            comparison: ComparisonPanel::builder().launch(()).detach(),
            tree: TreePanel::builder().launch(()).forward(output, |event| event),
            evaluators: EvaluatorPanel::builder().launch(()).forward(output, |event| event),
            experiments: ExperimentPanel::builder().launch(()).forward(output, |event| event),
            view: view.clone(),
        };
        model.settings.set_title_tip(&tr!("lab-settings"));
        SimpleComponent::update(&mut model, view, sender.clone());
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, view: LabView, sender: ComponentSender<Self>) {
        self.board.show_scene(view.scene.clone());
        self.code.show(&view.code);
        let is_new =
            (&view.settings, &view.evaluators) != (&self.view.settings, &self.view.evaluators);
        if is_new || self.settings.popover().is_none() {
            let form = settings::popover(&view.settings, &view.evaluators, sender.output_sender());
            self.settings.set_popover(Some(&form));
        }
        for (tab, button) in &self.tabs {
            button.set_active(*tab == view.tab);
            // A panel that is hidden with the focus in it would throw that to the header bar.
            if *tab == view.tab && view.tab != self.view.tab && !self.board.has_focus() {
                button.grab_focus();
            }
        }
        self.comparison.widget().set_visible(view.tab == LabTab::Comparison);
        self.tree.widget().set_visible(view.tab == LabTab::Tree);
        self.evaluators.widget().set_visible(view.tab == LabTab::Evaluators);
        self.experiments.widget().set_visible(view.tab == LabTab::Experiments);
        match view.panel.clone() {
            PanelView::Comparison(panel) => self.comparison.emit(panel),
            PanelView::Tree(panel) => self.tree.emit(tree::Input::Show(panel)),
            PanelView::Evaluators(panel) => self.evaluators.emit(panel),
            PanelView::Experiments(panel) => self.experiments.emit(experiments::Input::Show(panel)),
        }
        self.view = view;
    }
}
