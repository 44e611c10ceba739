//! The protocol log: what was said to each engine, and what it answered.

use std::time::Duration;

use gtk4::{self as gtk, glib};
use relm4::adw::{self, prelude::*};

use crate::i18n::tr;
use crate::services::ProtocolLog;
use crate::ui::accessible::Named;
use crate::ui::controls::{dialog, icon_button};

const LINES: i32 = 1000;

pub fn window(log: ProtocolLog) -> adw::Window {
    let window = dialog(&tr!("protocol-log"), 720, 480);
    relm4::view! {
        content = gtk::Box {
            set_orientation: gtk::Orientation::Vertical,

            adw::HeaderBar {
                #[name = "copy"]
                pack_start = &icon_button("edit-copy-symbolic", &tr!("copy-log")) -> gtk::Button {},
                #[name = "hold"]
                pack_start = &gtk::ToggleButton {
                    set_icon_name: "media-playback-pause-symbolic",
                    set_title_tip: &tr!("pause"),
                },
            },
            gtk::ScrolledWindow {
                set_vexpand: true,

                #[name = "text"]
                gtk::TextView {
                    set_editable: false,
                    set_monospace: true,
                    set_left_margin: 10,
                    set_top_margin: 8,
                    set_bottom_margin: 8,
                    set_accessible_name: &tr!("protocol-log"),
                },
            },
        }
    }
    window.set_content(Some(&content));
    let (buffer, copied) = (text.buffer(), text.buffer());
    copy.connect_clicked(move |button| {
        button.clipboard().set_text(&copied.text(&copied.start_iter(), &copied.end_iter(), false));
    });

    // Looking a few times a second costs the same however fast the engines talk.
    let (end, mut seen) = (buffer.create_mark(None, &buffer.end_iter(), false), 0);
    let mut refresh = move || {
        let fresh = if hold.is_active() { String::new() } else { log.read_on(&mut seen) };
        if !fresh.is_empty() {
            buffer.insert(&mut buffer.end_iter(), &fresh);
            if let Some(mut cut) = buffer.iter_at_line((buffer.line_count() - LINES).max(0)) {
                buffer.delete(&mut buffer.start_iter(), &mut cut);
            }
            text.scroll_mark_onscreen(&end);
        }
    };
    refresh();
    let watched = window.downgrade();
    glib::timeout_add_local(Duration::from_millis(300), move || {
        refresh();
        watched.upgrade().is_some_and(|window| window.is_visible()).into()
    });
    window
}
