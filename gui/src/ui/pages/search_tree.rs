//! The search tree, drawn with small boards, with the controls that step through it.

use std::collections::HashMap;

use gtk4::{self as gtk, pango, prelude::*};
use relm4::prelude::*;

use crate::i18n::tr;
use crate::model::{Branch, Event, LabEvent, TreeStep};
use crate::ui::accessible::Named;
use crate::ui::board::thumbnail;
use crate::ui::controls::{button_bar, fill_list, label, paragraph, say, scroll_to};
use crate::ui::menus::menu;
use crate::view::{CardView, TreeView};

/// A card's size, and the distances from one column and from one depth to the next.
const CARD: (i32, i32) = (88, 124);
const PITCH: (f64, f64) = (96.0, 156.0);

pub struct TreePanel {
    view: TreeView,
    canvas: gtk::Fixed,
    algorithms: gtk::DropDown,
    cards: HashMap<Branch, (CardView, gtk::Button)>,
    edges: Vec<gtk::Box>,
}

fn card(view: &CardView, sender: &ComponentSender<TreePanel>) -> gtk::Button {
    let content = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .valign(gtk::Align::Center)
        .build();
    view.scene.iter().for_each(|scene| content.append(&thumbnail(scene.clone(), 74)));
    for (text, class) in [(&view.title, "caption-heading"), (&view.note, "caption")] {
        let line = label(text, &[class]);
        line.set_xalign(0.5);
        line.set_max_width_chars(1);
        line.set_ellipsize(pango::EllipsizeMode::End);
        content.append(&line);
    }
    let (button, branch) = (gtk::Button::builder().child(&content).build(), view.branch);
    button.add_css_class("node");
    button.set_class_active("pruned", matches!(branch, Branch::Pruned(_)));
    button.set_size_request(CARD.0, CARD.1);
    button.set_title_tip(format!("{} {}", view.title, view.note).trim());
    button.connect_clicked(say(sender, move || LabEvent::Step(TreeStep::Choose(branch))));
    button
}

impl TreePanel {
    /// Cards that stay are kept, and with them the keyboard's focus.
    fn lay_out(&mut self, cards: &[CardView], sender: &ComponentSender<Self>) {
        let corner = |card: &CardView| (card.column * PITCH.0, card.depth as f64 * PITCH.1);
        let mut old = std::mem::take(&mut self.cards);
        self.edges.drain(..).for_each(|edge| self.canvas.remove(&edge));
        for view in cards {
            let look = |it: &CardView| (it.scene.clone(), it.title.clone(), it.note.clone());
            let kept = old.get(&view.branch).is_some_and(|(was, _)| look(was) == look(view));
            let (x, y) = corner(view);
            let button = kept.then(|| old.remove(&view.branch)).flatten().map(|(_, button)| button);
            let button = button.unwrap_or_else(|| {
                let button = card(view, sender);
                self.canvas.put(&button, x, y);
                button
            });
            self.canvas.move_(&button, x, y);
            button.set_class_active("selected", view.selected);
            if view.selected {
                scroll_to(&button, 3.0 * PITCH.0);
            }
            self.cards.insert(view.branch, (view.clone(), button));

            let (middle, half_gap) =
                (f64::from(CARD.0) / 2.0 - 1.0, (PITCH.1 - f64::from(CARD.1)) / 2.0);
            if let Some((above, _)) = view.parent.map(|parent| corner(&cards[parent])) {
                self.edge((above + middle, y - 2.0 * half_gap), (0.0, half_gap));
                self.edge((above.min(x) + middle, y - half_gap), ((above - x).abs(), 0.0));
                self.edge((x + middle, y - half_gap), (0.0, half_gap - 2.0));
            }
            // A stub below a card shows that there is more to unfold.
            if view.folded > 0 {
                self.edge((x + middle, y + f64::from(CARD.1)), (0.0, 6.0));
                self.edge((x + middle - 8.0, y + f64::from(CARD.1) + 6.0), (16.0, 0.0));
            }
        }
        old.values().for_each(|(_, button)| self.canvas.remove(button));
    }

    fn edge(&mut self, (x, y): (f64, f64), (across, down): (f64, f64)) {
        let edge = gtk::Box::builder().accessible_role(gtk::AccessibleRole::Presentation).build();
        edge.add_css_class("edge");
        edge.set_size_request(across as i32 + 2, down as i32 + 2);
        self.canvas.put(&edge, x, y);
        self.edges.push(edge);
    }
}

#[relm4::component(pub)]
impl SimpleComponent for TreePanel {
    type Init = ();
    type Input = TreeView;
    type Output = Event;

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 8,

            gtk::Box {
                set_spacing: 6,

                append: &model.algorithms,
                append: &steps,
                append = &label("", &["caption", "dim-label", "numeric"]) -> gtk::Label {
                    set_hexpand: true,
                    set_ellipsize: pango::EllipsizeMode::End,
                    #[watch]
                    set_label: &model.view.summary,
                },
                gtk::MenuButton {
                    set_icon_name: "document-save-symbolic",
                    set_title_tip: &tr!("export-tree"),
                    set_menu_model: Some(&menu(&[&["export-dot", "export-json"]])),
                },
            },
            gtk::ScrolledWindow {
                add_css_class: "card",
                set_vexpand: true,
                set_overflow: gtk::Overflow::Hidden,

                gtk::Box {
                    add_css_class: "padded",
                    append: &model.canvas,
                },
            },
            append = &paragraph("", &["caption", "numeric"]) -> gtk::Label {
                #[watch]
                set_label: &model.view.detail,
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let steps = [
            ("media-skip-backward-symbolic", tr!("replay-search"), TreeStep::First),
            ("media-seek-backward-symbolic", tr!("previous-node"), TreeStep::Previous),
            ("media-seek-forward-symbolic", tr!("next-node"), TreeStep::Next),
            ("media-skip-forward-symbolic", tr!("whole-search"), TreeStep::Last),
        ];
        let steps = button_bar(&sender, steps, LabEvent::Step);
        let algorithms = gtk::DropDown::default();
        algorithms.set_title_tip(&tr!("algorithm"));
        let output = sender.output_sender().clone();
        algorithms.connect_selected_item_notify(move |list| {
            let chosen = list.selected_item().and_downcast::<gtk::StringObject>();
            if let Some(name) = chosen.filter(|_| list.is_sensitive()) {
                output.emit(LabEvent::Trace(name.string().into()).into());
            }
        });
        let canvas = gtk::Fixed::builder().hexpand(true).halign(gtk::Align::Center).build();
        let (view, cards, edges) = Default::default();
        let model = TreePanel { view, canvas, algorithms, cards, edges };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, view: TreeView, sender: ComponentSender<Self>) {
        if view.algorithms != self.view.algorithms {
            fill_list(&self.algorithms, &view.algorithms, view.algorithm);
        }
        if view.cards != self.view.cards {
            self.lay_out(&view.cards, &sender);
        }
        self.view = view;
    }
}
