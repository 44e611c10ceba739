//! The Analyse page: the board, the engine's best moves, the graph, and the game's moves.

use gtk4::{self as gtk, glib, pango, prelude::*};
use relm4::prelude::*;

use super::candidates::Candidates;
use super::graph::Graph;
use super::move_list::MoveList;
use super::review::ReviewPanel;
use super::setup::SetupPanel;
use crate::i18n::tr;
use crate::model::{AnalysisEvent, Event, RecordEvent, ReviewEvent, Step};
use crate::ui::accessible::Named;
use crate::ui::board::{Board, BoardOutput};
use crate::ui::commands::menu;
use crate::ui::controls::{fill_list, navigation, say, scroll_to};
use crate::ui::split::{Emphasis, Split};
use crate::view::{AnalysisView, Scene};

pub struct AnalysePage {
    view: AnalysisView,
    board: Board,
    candidates: Candidates,
    graph: Graph,
    moves: MoveList,
    review: Controller<ReviewPanel>,
    setup: Controller<SetupPanel>,
    tabs: gtk::Stack,
    games: gtk::DropDown,
}

/// A board on which moves are explored, and whose wheel turns through the game.
pub fn study_board(scene: Scene, output: &relm4::Sender<Event>) -> Board {
    let events = output.clone();
    let board = Board::new(scene, move |said| match said {
        BoardOutput::Chosen(point) => events.emit(AnalysisEvent::Move(point.into()).into()),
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

                    gtk::ScrolledWindow {
                        set_hscrollbar_policy: gtk::PolicyType::Never,
                        set_vexpand: true,

                        gtk::Box {
                            set_orientation: gtk::Orientation::Vertical,
                            set_spacing: 10,
                            set_margin_all: 2,

                            append: &model.games,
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
                                gtk::Switch {
                                    set_valign: gtk::Align::Center,
                                    set_title_tip: &tr!("engine-analysis"),
                                    set_action_name: Some("win.analyse"),
                                },
                            },
                            append: &model.candidates.list,
                            append: &model.graph.area,
                            gtk::StackSwitcher {
                                set_stack: Some(&model.tabs),
                                #[watch]
                                set_visible: model.view.review.is_some(),
                            },
                            append: &model.tabs,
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
                            set_menu_model: Some(&menu(&[&["play-from-here", "set-up"], &["pass", "promote", "delete"], &["undo-edit", "redo-edit"]])),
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
            moves: MoveList::new(output.clone()),
            review: ReviewPanel::builder().launch(()).forward(output, |event| event),
            setup: SetupPanel::builder().launch(()).forward(output, |event| event),
            tabs: gtk::Stack::builder().vexpand(true).height_request(152).build(),
            games: gtk::DropDown::builder().visible(false).build(),
            view: AnalysisView { games: Vec::new(), review: None, ..view.clone() },
        };
        model.tabs.add_titled(&model.moves.card, Some("moves"), &tr!("moves"));
        model.tabs.add_titled(model.review.widget(), Some("review"), &tr!("mistakes"));
        model.games.set_accessible_name(&tr!("games-in-file"));
        let output = output.clone();
        model.games.connect_selected_notify(move |games| {
            if games.is_sensitive() {
                output.emit(RecordEvent::Select(games.selected() as usize).into());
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
        self.moves.show(&view.moves);
        self.review.emit(view.review.clone());
        self.setup.emit(view.setup.clone());
        let running = |view: &AnalysisView| view.review.as_ref().map(|it| it.progress.is_some());
        if running(&view) != running(&self.view) {
            let tab = if view.review.is_some() { "review" } else { "moves" };
            self.tabs.set_visible_child_name(tab);
            if view.review.is_some() {
                scroll_to(&self.tabs, 2.0);
            }
        }
        if (&view.games, view.game) != (&self.view.games, self.view.game) {
            fill_list(&self.games, &view.games, view.game);
            self.games.set_visible(view.games.len() > 1);
        }
        self.view = view;
    }
}
