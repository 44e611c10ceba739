//! The Analyse page: the board, the engine's best moves, the graph, and the game's moves.

use std::cell::Cell;
use std::rc::Rc;

use gtk4::{self as gtk, glib, pango, prelude::*};
use relm4::prelude::*;

use super::candidates::Candidates;
use super::graph::Graph;
use super::mode_bar::ModeBar;
use super::setup::SetupPanel;
use super::study_tabs::StudyTabs;
use crate::i18n::tr;
use crate::model::{AnalysisEvent, Event, RecordEvent, ReviewEvent, Step, Tab};
use crate::ui::accessible::Named;
use crate::ui::board::{Board, BoardOutput};
use crate::ui::controls::{fill_list, navigation, say};
use crate::ui::menus::{engine_menu, position_menu};
use crate::ui::split::{Emphasis, Split};
use crate::view::{AnalysisView, Scene};

pub struct AnalysePage {
    view: AnalysisView,
    board: Board,
    candidates: Candidates,
    graph: Graph,
    mode: ModeBar,
    setup: Controller<SetupPanel>,
    tabs: StudyTabs,
    games: gtk::DropDown,
    /// The place in the file of the first game that is listed.
    first_game: Rc<Cell<usize>>,
}

/// A board on which moves are explored, and whose wheel turns through the game.
pub fn study_board(scene: Scene, output: &relm4::Sender<Event>) -> Board {
    let events = output.clone();
    let board = Board::new(scene, move |said| match said {
        BoardOutput::Chosen(point) => events.emit(AnalysisEvent::Click(point).into()),
        BoardOutput::Hovered(point) => events.emit(AnalysisEvent::Hover(point).into()),
    });
    let flags =
        gtk::EventControllerScrollFlags::VERTICAL | gtk::EventControllerScrollFlags::DISCRETE;
    let (wheel, output) = (gtk::EventControllerScroll::new(flags), output.clone());
    wheel.connect_scroll(move |_, _, down| {
        output.emit(AnalysisEvent::Go(if down > 0.0 { Step::Forward } else { Step::Back }).into());
        glib::Propagation::Stop
    });
    board.add_controller(wheel);
    board
}

#[relm4::component(pub)]
impl SimpleComponent for AnalysePage {
    type Init = AnalysisView;
    type Input = AnalysisView;
    type Output = Event;

    view! {
        gtk::Box {
            set_layout_manager: Some(Split::new(Emphasis::Board)),
            set_margin_all: 12,
            set_margin_top: 4,

            append: &model.board,
            gtk::Box {
                append: model.setup.widget(),
                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 8,
                    set_hexpand: true,
                    #[watch]
                    set_visible: model.view.setup.is_none(),

                    append: &model.mode.bar,
                    gtk::ScrolledWindow {
                        set_hscrollbar_policy: gtk::PolicyType::Never,
                        set_vexpand: true,

                        gtk::Box {
                            set_orientation: gtk::Orientation::Vertical,
                            set_spacing: 8,
                            set_margin_all: 2,

                            append: &model.games,
                            gtk::Label {
                                add_css_class: "caption",
                                set_xalign: 0.0,
                                set_ellipsize: pango::EllipsizeMode::End,
                                #[watch]
                                set_visible: model.view.info.is_some(),
                                #[watch]
                                set_label: model.view.info.as_deref().unwrap_or_default(),
                                #[watch]
                                set_tooltip_text: model.view.info.as_deref(),
                            },
                            gtk::Box {
                                set_spacing: 8,

                                gtk::Box {
                                    set_orientation: gtk::Orientation::Vertical,
                                    set_hexpand: true,

                                    gtk::Label {
                                        add_css_class: "heading",
                                        set_xalign: 0.0,
                                        set_ellipsize: pango::EllipsizeMode::End,
                                        #[watch]
                                        set_label: &model.view.heading,
                                    },
                                    gtk::Label {
                                        set_css_classes: &["caption", "dim-label", "numeric"],
                                        set_xalign: 0.0,
                                        set_ellipsize: pango::EllipsizeMode::End,
                                        #[watch]
                                        set_label: &model.view.effort,
                                    },
                                },
                                gtk::MenuButton {
                                    add_css_class: "flat",
                                    set_label: &tr!("ask"),
                                    set_valign: gtk::Align::Center,
                                    set_title_tip: &tr!("ask-engine"),
                                    set_menu_model: Some(&engine_menu()),
                                },
                                gtk::Switch {
                                    set_valign: gtk::Align::Center,
                                    set_title_tip: &tr!("engine-analysis"),
                                    set_action_name: Some("win.analyse"),
                                },
                            },
                            append: &model.candidates.list,
                            append: &model.graph.area,
                            append: &model.tabs.switcher,
                            append: &model.tabs.card,
                        },
                    },
                    gtk::Box {
                        set_spacing: 6,

                        append: &navigation(&sender),
                        gtk::Button {
                            set_hexpand: true,
                            set_label: &tr!("review"),
                            set_title_tip: &tr!("review-game"),
                            #[watch]
                            set_sensitive: model.view.can_review,
                            connect_clicked: say(&sender, || ReviewEvent::Start),
                        },
                        gtk::MenuButton {
                            set_icon_name: "view-more-symbolic",
                            set_direction: gtk::ArrowType::Up,
                            set_title_tip: &tr!("position-menu"),
                            set_menu_model: Some(&position_menu()),
                        },
                    },
                },
            },
        }
    }

    fn init(
        view: AnalysisView,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let output = sender.output_sender();
        let mut model = AnalysePage {
            board: study_board(view.scene.clone(), output),
            candidates: Candidates::new(output),
            graph: Graph::new(output.clone()),
            mode: ModeBar::new(output),
            setup: SetupPanel::builder().launch(()).forward(output, |event| event),
            tabs: StudyTabs::new(output),
            first_game: Rc::default(),
            games: gtk::DropDown::builder().visible(false).build(),
            view: AnalysisView { games: Vec::new(), ..view.clone() },
        };
        model.games.set_accessible_name(&tr!("games-in-file"));
        let (output, first) = (output.clone(), Rc::clone(&model.first_game));
        model.games.connect_selected_notify(move |games| {
            if games.is_sensitive() {
                output.emit(RecordEvent::Select(first.get() + games.selected() as usize).into());
            }
        });
        SimpleComponent::update(&mut model, view, sender.clone());
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, view: AnalysisView, _: ComponentSender<Self>) {
        self.board.show_scene(view.scene.clone());
        self.candidates.show(&view.candidates);
        self.graph.show(&view.graph);
        self.graph.area.set_visible(matches!(view.tab, Tab::Moves | Tab::Mistakes));
        self.mode.show(view.mode.as_ref(), &self.board);
        self.tabs.show(&view);
        self.setup.emit(view.setup.clone());
        if (&view.games, view.game) != (&self.view.games, self.view.game) {
            let titles: Vec<_> = view.games.iter().map(|(_, title)| title.clone()).collect();
            self.first_game.set(view.games[0].0);
            fill_list(&self.games, &titles, view.game);
            self.games.set_visible(view.games.len() > 1);
        }
        self.view = view;
    }
}
