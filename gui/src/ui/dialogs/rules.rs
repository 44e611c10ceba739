//! A game's rules, with a figure for each.

use gtk4 as gtk;
use relm4::adw::{self, prelude::*};

use crate::ui::board::thumbnail;
use crate::ui::controls::{dialog, fill_dialog, paragraph};
use crate::view::learn::RulesView;

pub fn window(RulesView { title, introduction, figures, opening }: RulesView) -> adw::Window {
    let height =
        (190 + 140 * figures.len() as i32 + if opening.is_some() { 90 } else { 0 }).min(680);
    let column = gtk::Box::new(gtk::Orientation::Vertical, 12);
    column.append(&paragraph(&introduction, &[]));
    for (scene, caption) in figures {
        let row = gtk::Box::new(gtk::Orientation::Horizontal, 18);
        let picture = thumbnail(scene, 128);
        picture.set_valign(gtk::Align::Center);
        row.append(&picture);
        let caption = paragraph(&caption, &[]);
        caption.set_hexpand(true);
        row.append(&caption);
        column.append(&row);
    }
    if let Some((name, summary)) = opening {
        column.append(&paragraph(&name, &["heading"]));
        column.append(&paragraph(&summary, &[]));
    }
    let (page, group) = (adw::PreferencesPage::new(), adw::PreferencesGroup::new());
    group.add(&column);
    page.add(&group);
    let window = dialog(&title, 480, height);
    fill_dialog(&window, &adw::HeaderBar::new(), &page);
    window
}
