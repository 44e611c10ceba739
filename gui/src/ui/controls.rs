//! Small controls that several pages and dialogs are built from.

use gtk4::{self as gtk, glib};
use lianzhu_rules::printable;
use relm4::adw::{self, prelude::*};
use relm4::{Component, ComponentSender};

use super::accessible::Named;
use crate::i18n::tr;
use crate::model::{AnalysisEvent, Event, Step};

/// A signal handler that sends an event to the model.
pub fn say<C, W, E, F>(sender: &ComponentSender<C>, event: F) -> impl Fn(&W) + use<C, W, E, F>
where
    C: Component<Output = Event>,
    E: Into<Event>,
    F: Fn() -> E,
{
    let output = sender.output_sender().clone();
    move |_| output.emit(event().into())
}

pub fn icon_button(icon: &str, title: &str) -> gtk::Button {
    let image = gtk::Image::builder().icon_name(icon);
    let image = image.accessible_role(gtk::AccessibleRole::Presentation).build();
    let button = gtk::Button::builder().child(&image).valign(gtk::Align::Center).build();
    button.set_title_tip(title);
    button
}

/// A round button for the row under the board.
pub fn tool_button(icon: &str, title: &str) -> gtk::Button {
    let button = icon_button(icon, title);
    button.set_css_classes(&["circular", "tool"]);
    button
}

pub fn label(text: &str, classes: &[&str]) -> gtk::Label {
    gtk::Label::builder().label(text).css_classes(classes).xalign(0.0).build()
}

/// A label that wraps, and so asks for little width.
pub fn paragraph(text: &str, classes: &[&str]) -> gtk::Label {
    let label = label(text, classes);
    label.set_wrap(true);
    label.set_wrap_mode(gtk::pango::WrapMode::WordChar);
    label
}

pub fn centred(classes: &[&str]) -> gtk::Label {
    let label = paragraph("", classes);
    label.set_xalign(0.5);
    label.set_justify(gtk::Justification::Center);
    label
}

/// Tiles of one size, up to so many in a row. Only what is in them takes the focus.
pub fn flow_box(tiles: impl Iterator<Item = impl IsA<gtk::Widget>>, across: u32) -> gtk::FlowBox {
    let flow = gtk::FlowBox::builder().css_classes(["tiles"]).homogeneous(true);
    let flow = flow.selection_mode(gtk::SelectionMode::None).max_children_per_line(across);
    let flow = flow.row_spacing(10).column_spacing(10).build();
    for tile in tiles {
        flow.append(&gtk::FlowBoxChild::builder().child(&tile).focusable(false).build());
    }
    flow
}

/// A row of joined buttons, each with its icon, its title and the step that it takes.
pub fn button_bar<C: Component<Output = Event>, S: Copy + 'static, E: Into<Event> + 'static>(
    sender: &ComponentSender<C>,
    buttons: [(&str, String, S); 4],
    event: fn(S) -> E,
) -> gtk::Box {
    let bar = gtk::Box::builder().css_classes(["linked"]).build();
    for (icon, title, step) in buttons {
        let button = icon_button(icon, &title);
        button.connect_clicked(say(sender, move || event(step)));
        bar.append(&button);
    }
    bar
}

/// Buttons to the start of the game, one move back, one forward, and to the end.
pub fn navigation<C: Component<Output = Event>>(sender: &ComponentSender<C>) -> gtk::Box {
    let buttons = [
        ("go-first-symbolic", tr!("go-start"), Step::Start),
        ("go-previous-symbolic", tr!("go-back"), Step::Back),
        ("go-next-symbolic", tr!("go-forward"), Step::Forward),
        ("go-last-symbolic", tr!("go-end"), Step::End),
    ];
    button_bar(sender, buttons, AnalysisEvent::Go)
}

pub fn string_list<S: AsRef<str>>(items: &[S]) -> gtk::StringList {
    items.iter().map(|item| printable(item.as_ref()).into_owned()).collect()
}

/// The list is insensitive while it changes, so that its handler can tell that from a user's choice.
pub fn fill_list(list: &gtk::DropDown, items: &[String], selected: usize) {
    list.set_sensitive(false);
    list.set_model(Some(&string_list(items)));
    list.set_selected(selected as u32);
    list.set_sensitive(true);
}

pub fn combo_row<S: AsRef<str>>(title: &str, items: &[S], selected: usize) -> adw::ComboRow {
    let row = adw::ComboRow::builder().use_markup(false).build();
    row.set_title(&printable(title));
    row.set_model(Some(&string_list(items)));
    row.set_selected(selected as u32);
    row
}

pub fn row_with(title: &str, control: &impl IsA<gtk::Widget>) -> adw::ActionRow {
    // The title comes second, or it would be read as markup for a moment.
    let row = adw::ActionRow::builder().use_markup(false).build();
    row.set_title(&printable(title));
    control.set_valign(gtk::Align::Center);
    row.add_suffix(control);
    row.set_activatable_widget(Some(control));
    row
}

pub fn spin_button(least: f64, most: f64, step: f64, value: f64) -> gtk::SpinButton {
    let button = gtk::SpinButton::with_range(least.min(most), most, step);
    button.set_value(value);
    button
}

/// A spin button's number, including what has been typed but not yet confirmed.
pub fn whole_number(button: &gtk::SpinButton) -> u32 {
    button.update();
    button.value() as u32
}

/// A window that belongs to the main one, and closes with Escape.
pub fn dialog(title: &str, width: i32, height: i32) -> adw::Window {
    let window = adw::Window::builder().title(title).destroy_with_parent(true).build();
    window.set_default_size(width, height);
    let keys = gtk::ShortcutController::new();
    let close = gtk::NamedAction::new("window.close");
    keys.add_shortcut(gtk::Shortcut::new(
        gtk::ShortcutTrigger::parse_string("Escape"),
        Some(close),
    ));
    window.add_controller(keys);
    window
}

/// A form's header, with Cancel and the button that accepts it.
pub fn form_header(accept: &str) -> (adw::HeaderBar, gtk::Button) {
    let header = adw::HeaderBar::builder().show_start_title_buttons(false);
    let header = header.show_end_title_buttons(false).build();
    let button = gtk::Button::builder().label(accept).css_classes(["suggested-action"]).build();
    header.pack_start(
        &gtk::Button::builder().label(tr!("cancel")).action_name("window.close").build(),
    );
    header.pack_end(&button);
    (header, button)
}

/// Makes a dialog a modal form.
pub fn fill_dialog(window: &adw::Window, header: &adw::HeaderBar, page: &adw::PreferencesPage) {
    let content = gtk::Box::new(gtk::Orientation::Vertical, 0);
    page.set_vexpand(true);
    content.append(header);
    content.append(page);
    window.set_content(Some(&content));
    window.set_modal(true);
}

/// Scrolls to show a widget, once it has been given its place, with as much of a margin around it
/// as there is room for.
pub fn scroll_to(widget: &impl IsA<gtk::Widget>, margin: f64) {
    let waited = std::cell::Cell::new(false);
    widget.add_tick_callback(move |widget, _| {
        if !waited.replace(true) {
            return glib::ControlFlow::Continue;
        }
        let viewport =
            widget.ancestor(gtk::Viewport::static_type()).and_downcast::<gtk::Viewport>();
        let bounds = viewport.as_ref().and_then(|port| widget.compute_bounds(&port.child()?));
        if let Some((viewport, bounds)) = viewport.zip(bounds) {
            let spans = [(bounds.x(), bounds.width()), (bounds.y(), bounds.height())];
            let adjustments = [viewport.hadjustment(), viewport.vadjustment()];
            for (adjustment, (start, length)) in adjustments.iter().flatten().zip(spans) {
                let (start, length) = (f64::from(start), f64::from(length));
                let margin = margin.min((adjustment.page_size() - length) / 2.0).max(0.0);
                adjustment.clamp_page(start - margin, start + length + margin);
            }
        }
        glib::ControlFlow::Break
    });
}
