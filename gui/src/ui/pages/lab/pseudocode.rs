//! An algorithm's pseudocode, with its current line marked.

use gtk4::{self as gtk, prelude::*};
use relm4::{RelmRemoveAllExt, RelmWidgetExt};

use crate::i18n::tr;
use crate::ui::accessible::Named;
use crate::ui::controls::{paragraph, scroll_to};
use crate::view::lab::CodeView;

const INDENT: i32 = 14;

pub struct Pseudocode {
    pub root: gtk::ScrolledWindow,
    list: gtk::Box,
    lines: Vec<gtk::Label>,
    shown: CodeView,
}

impl Pseudocode {
    pub fn new() -> Pseudocode {
        let list = gtk::Box::new(gtk::Orientation::Vertical, 0);
        list.add_css_class("pseudocode");
        list.set_margin_all(8);
        let root = gtk::ScrolledWindow::builder().child(&list).css_classes(["card"]).vexpand(true);
        let root = root.hscrollbar_policy(gtk::PolicyType::Never).visible(false).build();
        root.set_size_request(150, -1);
        Pseudocode { root, list, lines: Vec::new(), shown: CodeView::default() }
    }

    pub fn show(&mut self, view: &CodeView) {
        if *view == self.shown {
            return;
        }
        if view.lines != self.shown.lines {
            self.root.set_visible(!view.lines.is_empty());
            self.list.remove_all();
            self.lines.clear();
            for (indent, text) in &view.lines {
                let line = paragraph(text, &[]);
                line.set_margin_start(INDENT * i32::from(*indent));
                self.list.append(&line);
                self.lines.push(line);
            }
        }
        for (place, (line, (_, text))) in self.lines.iter().zip(&view.lines).enumerate() {
            let is_current = view.current == Some(place);
            line.set_class_active("current", is_current);
            if is_current {
                line.set_accessible_name(&tr!("current-line", line = text.as_str()));
                scroll_to(line, 40.0);
            } else {
                line.set_accessible_name(text);
            }
        }
        self.shown = view.clone();
    }
}
