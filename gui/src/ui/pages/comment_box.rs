//! A field for a comment on a node, which tells the model of every change.

use std::cell::RefCell;
use std::rc::Rc;

use gtk4::{self as gtk, glib, prelude::*};
use lianzhu_rules::NodeId;

use crate::ui::accessible::Named;
use crate::view::CommentView;

pub struct CommentBox {
    pub field: gtk::Overlay,
    view: Rc<RefCell<CommentView>>,
    text: gtk::TextView,
    typing: glib::SignalHandlerId,
}

impl CommentBox {
    pub fn new(name: &str, prompt: &str, typed: impl Fn(NodeId, String) + 'static) -> CommentBox {
        relm4::view! {
            field = gtk::Overlay {
                add_css_class: "comment",

                gtk::ScrolledWindow {
                    set_min_content_height: 56,

                    #[name = "text"]
                    gtk::TextView {
                        set_wrap_mode: gtk::WrapMode::WordChar,
                        set_accepts_tab: false,
                        set_accessible_name: name,
                    },
                },
                #[name = "placeholder"]
                add_overlay = &gtk::Label {
                    set_label: prompt,
                    set_css_classes: &["dim-label", "placeholder"],
                    set_halign: gtk::Align::Start,
                    set_valign: gtk::Align::Start,
                    set_can_target: false,
                },
            }
        }
        let view = Rc::<RefCell<CommentView>>::default();
        let shown = Rc::clone(&view);
        text.buffer().connect_changed(move |text| placeholder.set_visible(text.char_count() == 0));
        let typing = text.buffer().connect_changed(move |buffer| {
            if let Some((node, _)) = shown.borrow().text {
                typed(node, buffer.text(&buffer.start_iter(), &buffer.end_iter(), false).into());
            }
        });
        CommentBox { field, view, text, typing }
    }

    pub fn show(&self, view: &CommentView) {
        let old = self.view.replace(view.clone());
        // While the user types, the model's copy of the comment is a few letters behind.
        let node = |view: &CommentView| view.text.as_ref().map(|(node, _)| *node);
        let is_typing = view.was_typed && node(&old) == node(view) && self.text.has_focus();
        if old.text != view.text && !is_typing {
            let buffer = self.text.buffer();
            buffer.block_signal(&self.typing);
            buffer.set_text(view.text.as_ref().map_or("", |(_, text)| text));
            buffer.unblock_signal(&self.typing);
        }
    }
}
