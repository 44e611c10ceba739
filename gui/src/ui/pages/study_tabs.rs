//! The tabs of the Analyse page: the moves as a list and as a tree, the library, and a review's mistakes.

use gtk4::{self as gtk, prelude::*};
use relm4::Sender;
use relm4::prelude::*;

use super::comment_box::CommentBox;
use super::explorer::Explorer;
use super::move_list::MoveList;
use super::review::ReviewPanel;
use super::variations::Variations;
use crate::i18n::tr;
use crate::model::{AnalysisEvent, Event, Tab};
use crate::ui::controls::scroll_to;
use crate::view::AnalysisView;

pub struct StudyTabs {
    pub switcher: gtk::Box,
    pub card: gtk::Box,
    tabs: Vec<(Tab, gtk::ToggleButton, gtk::Widget)>,
    moves: MoveList,
    variations: Variations,
    explorer: Explorer,
    review: Controller<ReviewPanel>,
    comment: CommentBox,
    shown: Tab,
}

impl StudyTabs {
    pub fn new(events: &Sender<Event>) -> StudyTabs {
        let moves = MoveList::new(events.clone());
        let variations = Variations::new(events.clone());
        let explorer = Explorer::new(events);
        let review = ReviewPanel::builder().launch(()).forward(events, |event| event);
        let typed = events.clone();
        let comment =
            CommentBox::new(&tr!("comment"), &tr!("comment-placeholder"), move |node, text| {
                typed.emit(AnalysisEvent::Comment(node, text).into());
            });
        let switcher =
            gtk::Box::builder().css_classes(["linked", "tabs"]).homogeneous(true).build();
        let card =
            gtk::Box::builder().orientation(gtk::Orientation::Vertical).css_classes(["card"]);
        let card = card.overflow(gtk::Overflow::Hidden).height_request(152).build();
        let pages: [(Tab, String, &gtk::Widget); 4] = [
            (Tab::Moves, tr!("moves"), moves.scroller.upcast_ref()),
            (Tab::Tree, tr!("tree"), variations.area.upcast_ref()),
            (Tab::Library, tr!("library"), explorer.column.upcast_ref()),
            (Tab::Mistakes, tr!("mistakes"), review.widget().upcast_ref()),
        ];
        let mut tabs = Vec::new();
        for (tab, title, page) in pages {
            let (button, events) = (gtk::ToggleButton::with_label(&title), events.clone());
            button.connect_clicked(move |_| events.emit(AnalysisEvent::Show(tab).into()));
            switcher.append(&button);
            page.set_vexpand(true);
            card.append(page);
            tabs.push((tab, button, page.clone()));
        }
        card.append(&comment.field);
        StudyTabs {
            switcher,
            card,
            tabs,
            moves,
            variations,
            explorer,
            review,
            comment,
            shown: Tab::Moves,
        }
    }

    pub fn show(&mut self, view: &AnalysisView) {
        for (tab, button, page) in &self.tabs {
            button.set_active(*tab == view.tab);
            button.set_visible(*tab != Tab::Mistakes || view.review.is_some());
            page.set_visible(*tab == view.tab);
        }
        view.moves.as_ref().inspect(|moves| self.moves.show(moves));
        view.variations.as_ref().inspect(|variations| self.variations.show(variations));
        view.explorer.as_ref().inspect(|explorer| self.explorer.show(explorer));
        self.review.emit(view.review.clone());
        self.comment.field.set_visible(matches!(view.tab, Tab::Moves | Tab::Tree));
        self.comment.show(&view.comment);
        if std::mem::replace(&mut self.shown, view.tab) != view.tab {
            scroll_to(&self.card, 2.0);
        }
    }
}
