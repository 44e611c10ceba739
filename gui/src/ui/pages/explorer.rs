//! What the library knows of the position: its moves, its games, and the user's own note.

use gtk4::{self as gtk, prelude::*};
use relm4::{RelmWidgetExt, Sender};

use super::comment_box::CommentBox;
use crate::i18n::tr;
use crate::model::{Event, LibraryEvent};
use crate::ui::controls::paragraph;
use crate::ui::rows::Rows;
use crate::view::ExplorerView;

pub struct Explorer {
    pub column: gtk::Box,
    summary: gtk::Label,
    remarks: gtk::Label,
    moves: Rows,
    analysis: gtk::Label,
    all_games: gtk::Button,
    games: Rows,
    note: CommentBox,
}

impl Explorer {
    pub fn new(events: &Sender<Event>) -> Explorer {
        let (moves, games, typed) = (Rows::new(events), Rows::new(events), events.clone());
        let note = CommentBox::new(&tr!("note"), &tr!("note-placeholder"), move |node, text| {
            typed.emit(LibraryEvent::Note(node, text).into());
        });
        relm4::view! {
            column = gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                gtk::ScrolledWindow {
                    set_hscrollbar_policy: gtk::PolicyType::Never,
                    set_vexpand: true,

                    gtk::Box {
                        set_orientation: gtk::Orientation::Vertical,
                        set_margin_all: 4,

                        #[name = "summary"]
                        append = &paragraph("", &["caption-heading"]) -> gtk::Label {
                            set_margin_all: 8,
                        },
                        #[name = "remarks"]
                        append = &paragraph("", &["caption"]) -> gtk::Label {
                            set_margin_all: 8,
                            set_margin_top: 0,
                        },
                        append: &moves.list,
                        #[name = "analysis"]
                        append = &paragraph("", &["caption"]) -> gtk::Label {
                            set_margin_all: 8,
                        },
                        #[name = "all_games"]
                        gtk::Button {
                            set_label: &tr!("games-here"),
                            set_margin_all: 6,
                            connect_clicked[events] => move |_| events.emit(LibraryEvent::ShowGamesHere.into()),
                        },
                        append: &games.list,
                    },
                },
                append: &note.field,
            }
        }
        Explorer { column, summary, remarks, moves, analysis, all_games, games, note }
    }

    pub fn show(&mut self, view: &ExplorerView) {
        self.note.show(&view.note);
        // The last position's lists stay for the moment that the next one's take to come.
        if *view == ExplorerView::default() {
            return;
        }
        self.summary.set_label(&view.summary);
        self.remarks.set_label(&view.remarks);
        self.remarks.set_visible(!view.remarks.is_empty());
        self.moves.show(&view.moves);
        self.analysis.set_label(&view.analysis);
        self.analysis.set_visible(!view.analysis.is_empty());
        self.all_games.set_visible(!view.games.is_empty());
        self.games.show(&view.games);
    }
}
