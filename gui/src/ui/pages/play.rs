//! The Play page: two players, the board, a line of status and a few buttons.

use gtk4::{self as gtk, glib, prelude::*};
use lianzhu_rules::Move;
use relm4::RelmIterChildrenExt;
use relm4::prelude::*;

use super::play_layout::PlayLayout;
use super::player_card::PlayerCard;
use super::prompt::Prompt;
use crate::i18n::tr;
use crate::model::{Event, PlayEvent, ReviewEvent};
use crate::ui::accessible::Named;
use crate::ui::board::{Board, BoardOutput};
use crate::ui::controls::{say, tool_button};
use crate::view::{Controls, PlayView};

pub struct PlayPage {
    view: PlayView,
    board: Board,
    prompt: Prompt,
    players: [Controller<PlayerCard>; 2],
}

#[relm4::component(pub)]
impl SimpleComponent for PlayPage {
    type Init = PlayView;
    type Input = PlayView;
    type Output = Event;

    view! {
        gtk::Box {
            set_layout_manager: Some(glib::Object::new::<PlayLayout>()),
            set_margin_all: 12,
            set_margin_top: 4,

            append: model.players[0].widget(),
            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_valign: gtk::Align::Center,

                gtk::Label {
                    set_css_classes: &["title-3", "numeric"],
                    set_tooltip_text: Some(&tr!("running-score")),
                    #[watch]
                    set_label: &model.view.score,
                },
                gtk::Label {
                    set_css_classes: &["caption", "dim-label"],
                    #[watch]
                    set_label: model.view.draws.as_deref().unwrap_or_default(),
                    #[watch]
                    set_visible: model.view.draws.is_some(),
                },
            },
            append: model.players[1].widget(),
            append: &model.board,
            append: &model.prompt.column,

            // Its width is fixed, so that no other button ever takes the place of Undo.
            #[name = "tools"]
            gtk::Box {
                set_spacing: 8,
                set_width_request: 264,
                set_halign: gtk::Align::Center,

                append = &tool_button("edit-undo-symbolic", &tr!("undo")) -> gtk::Button {
                    #[watch]
                    set_sensitive: model.view.can_undo,
                    connect_clicked: say(&sender, || PlayEvent::Undo),
                },
                append = &tool_button("edit-redo-symbolic", &tr!("redo")) -> gtk::Button {
                    #[watch]
                    set_sensitive: model.view.can_redo,
                    #[watch]
                    set_visible: model.view.controls != Controls::Finished,
                    connect_clicked: say(&sender, || PlayEvent::Redo),
                },
                append = &tool_button("lianzhu-hint-symbolic", &tr!("hint")) -> gtk::Button {
                    #[watch]
                    set_visible: model.view.controls == Controls::Playing,
                    #[watch]
                    set_sensitive: model.view.can_hint,
                    connect_clicked: say(&sender, || PlayEvent::Hint),
                },
                append = &tool_button("media-skip-forward-symbolic", &tr!("pass-turn")) -> gtk::Button {
                    #[watch]
                    set_visible: model.view.controls == Controls::Playing && model.view.can_pass.is_some(),
                    #[watch]
                    set_sensitive: model.view.can_pass == Some(true),
                    connect_clicked: say(&sender, || PlayEvent::Move(Move::Pass)),
                },
                append = &tool_button("lianzhu-resign-symbolic", &tr!("resign")) -> gtk::Button {
                    #[watch]
                    set_visible: model.view.controls == Controls::Playing,
                    connect_clicked: say(&sender, || PlayEvent::Resign),
                },
                append = &tool_button("media-playback-pause-symbolic", &tr!("pause")) -> gtk::Button {
                    #[watch]
                    set_visible: model.view.controls == Controls::Watching,
                    connect_clicked: say(&sender, || PlayEvent::TogglePause),
                },
                append = &tool_button("media-playback-start-symbolic", &tr!("resume")) -> gtk::Button {
                    #[watch]
                    set_visible: model.view.controls == Controls::Paused,
                    connect_clicked: say(&sender, || PlayEvent::TogglePause),
                },
                append = &tool_button("media-skip-forward-symbolic", &tr!("step")) -> gtk::Button {
                    #[watch]
                    set_visible: matches!(model.view.controls, Controls::Watching | Controls::Paused),
                    connect_clicked: say(&sender, || PlayEvent::Step),
                },
                gtk::Button {
                    set_css_classes: &["compact-pill", "suggested-action"],
                    set_label: &tr!("play-again"),
                    #[watch]
                    set_visible: model.view.controls == Controls::Finished,
                    connect_clicked: say(&sender, || PlayEvent::Again),
                },
                gtk::Button {
                    add_css_class: "compact-pill",
                    set_label: &tr!("review"),
                    set_title_tip: &tr!("review-game"),
                    #[watch]
                    set_visible: model.view.controls == Controls::Finished,
                    connect_clicked: say(&sender, || ReviewEvent::Start),
                },
            },
        }
    }

    fn init(
        view: PlayView,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let output = sender.output_sender().clone();
        let board = Board::new(view.scene.clone(), move |said| {
            if let BoardOutput::Chosen(point) = said {
                output.emit(PlayEvent::Move(point.into()).into());
            }
        });
        let players = view.players.clone().map(|card| PlayerCard::builder().launch(card).detach());
        let mut prompt = Prompt::new(sender.output_sender().clone());
        prompt.show(&view, &board);
        let model = PlayPage { view, board, prompt, players };
        let widgets = view_output!();
        for button in widgets.tools.iter_children().skip(1) {
            button.set_hexpand(true);
            button.set_halign(gtk::Align::End);
        }
        ComponentParts { model, widgets }
    }

    fn update(&mut self, view: PlayView, _: ComponentSender<Self>) {
        self.board.show_scene(view.scene.clone());
        self.players.iter().zip(&view.players).for_each(|(card, shown)| card.emit(shown.clone()));
        self.prompt.show(&view, &self.board);
        self.view = view;
    }
}
