//! The tree's cards, each a button with a small board, and the edges between them.

use std::collections::HashMap;

use gtk4::{self as gtk, pango, prelude::*};
use relm4::{RelmWidgetExt, Sender};

use crate::model::{Branch, Event, LabEvent, TreeStep};
use crate::ui::accessible::Named;
use crate::ui::board::thumbnail;
use crate::ui::controls::label;
use crate::view::lab::{CardView, Emphasis};

/// A card's size, and the distances from one column and from one depth to the next.
pub const CARD: (f64, f64) = (92.0, 118.0);
pub const PITCH: (f64, f64) = (98.0, 138.0);
const BOARD: i32 = 60;

pub struct Cards {
    pub canvas: gtk::Fixed,
    /// All that the cards cover.
    pub size: (f64, f64),
    cards: HashMap<Branch, Card>,
    edges: Vec<gtk::Box>,
    events: Sender<Event>,
}

struct Card {
    view: CardView,
    button: gtk::Button,
}

fn content(view: &CardView) -> gtk::Box {
    let content = gtk::Box::new(gtk::Orientation::Vertical, 0);
    content.set_valign(if view.scene.is_some() { gtk::Align::Start } else { gtk::Align::Center });
    view.scene.iter().for_each(|scene| content.append(&thumbnail(scene.clone(), BOARD)));
    let [first, second] = &view.notes;
    for (text, class) in [(&view.title, "caption-heading"), (first, "caption"), (second, "caption")]
    {
        let line = label(text, &[class]);
        line.set_xalign(0.5);
        line.set_max_width_chars(1);
        line.set_ellipsize(pango::EllipsizeMode::End);
        content.append(&line);
    }
    content
}

fn corner(card: &CardView) -> (f64, f64) {
    (card.column * PITCH.0, card.depth as f64 * PITCH.1)
}

impl Cards {
    pub fn new(events: &Sender<Event>) -> Cards {
        Cards {
            canvas: gtk::Fixed::new(),
            size: CARD,
            cards: HashMap::new(),
            edges: Vec::new(),
            events: events.clone(),
        }
    }

    pub fn selected(&self) -> Option<&gtk::Button> {
        let selected = self.cards.values().find(|card| card.view.emphasis == Emphasis::Selected);
        selected.map(|card| &card.button)
    }

    /// Cards that stay keep their buttons, and with them the keyboard's focus.
    pub fn show(&mut self, views: &[CardView]) {
        let mut old = std::mem::take(&mut self.cards);
        self.edges.drain(..).for_each(|edge| self.canvas.remove(&edge));
        self.size = CARD;
        for view in views {
            let card = self.card(view, old.remove(&view.branch));
            let (x, y) = corner(view);
            self.canvas.move_(&card.button, x, y);
            self.size = (self.size.0.max(x + CARD.0), self.size.1.max(y + PITCH.1));
            self.cards.insert(view.branch, card);
        }
        let had_focus = old.values().any(|card| card.button.has_focus());
        if let Some(selected) = self.selected().filter(|_| had_focus) {
            selected.grab_focus();
        }
        old.values().for_each(|card| self.canvas.remove(&card.button));

        // The way to the selected node is drawn last, over the edges that it shares.
        let is_on_path =
            |view: &&CardView| matches!(view.emphasis, Emphasis::Path | Emphasis::Selected);
        views.iter().for_each(|view| self.hang(view, views, false));
        views.iter().filter(is_on_path).for_each(|view| self.hang(view, views, true));
    }

    fn card(&self, view: &CardView, old: Option<Card>) -> Card {
        let look = |it: &CardView| (it.scene.clone(), it.title.clone(), it.notes.clone());
        let is_unchanged = old.as_ref().is_some_and(|old| look(&old.view) == look(view));
        let button = old.map_or_else(|| self.button(view.branch), |old| old.button);
        if !is_unchanged {
            button.set_child(Some(&content(view)));
            let notes = view.notes.iter().filter(|note| !note.is_empty());
            let parts: Vec<_> = [&view.title].into_iter().chain(notes).cloned().collect();
            button.set_title_tip(&parts.join(", "));
        }
        button.set_class_active("selected", view.emphasis == Emphasis::Selected);
        button.set_class_active("path", view.emphasis == Emphasis::Path);
        button.set_class_active("cause", view.emphasis == Emphasis::Cause);
        Card { view: view.clone(), button }
    }

    fn button(&self, branch: Branch) -> gtk::Button {
        let button = gtk::Button::builder().css_classes(["node"]).build();
        button.set_class_active("pruned", matches!(branch, Branch::Pruned(_)));
        button.set_size_request(CARD.0 as i32, CARD.1 as i32);
        let events = self.events.clone();
        button
            .connect_clicked(move |_| events.emit(LabEvent::Step(TreeStep::Choose(branch)).into()));
        self.canvas.put(&button, 0.0, 0.0);
        button
    }

    /// Joins a card to its parent. A stub below it shows that there is more to unfold.
    fn hang(&mut self, view: &CardView, views: &[CardView], is_on_path: bool) {
        let (x, y) = corner(view);
        let middle = CARD.0 / 2.0 - 1.0;
        let half_gap = (PITCH.1 - CARD.1) / 2.0;
        if let Some((above, _)) = view.parent.map(|parent| corner(&views[parent])) {
            self.edge((above + middle, y - 2.0 * half_gap), (0.0, half_gap), is_on_path);
            self.edge((above.min(x) + middle, y - half_gap), ((above - x).abs(), 0.0), is_on_path);
            self.edge((x + middle, y - half_gap), (0.0, half_gap - 2.0), is_on_path);
        }
        if view.folded && !is_on_path {
            self.edge((x + middle, y + CARD.1), (0.0, 3.0), false);
            self.edge((x + middle - 8.0, y + CARD.1 + 3.0), (16.0, 0.0), false);
        }
    }

    fn edge(&mut self, (x, y): (f64, f64), (across, down): (f64, f64), is_on_path: bool) {
        let edge = gtk::Box::builder().accessible_role(gtk::AccessibleRole::Presentation).build();
        edge.add_css_class("edge");
        edge.set_class_active("path", is_on_path);
        edge.set_size_request(across as i32 + 2, down as i32 + 2);
        self.canvas.put(&edge, x, y);
        self.edges.push(edge);
    }
}
