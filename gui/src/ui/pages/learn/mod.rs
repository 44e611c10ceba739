//! The Learn page: three tabs, over the list of lessons, a position to solve, or the progress.

mod course;
mod exercise;
mod progress;
mod rating_card;

use gtk4 as gtk;
use relm4::Sender;
use relm4::adw::prelude::*;
use relm4::prelude::*;

use self::course::Course;
use self::exercise::Exercise;
use self::progress::Progress;
use crate::i18n::tr;
use crate::model::{Event, LearnEvent, Section};
use crate::view::learn::{ButtonView, LearnBody, LearnView};

/// Each part is built when it is first shown.
pub struct LearnPage {
    holder: adw::Bin,
    tabs: [(Section, gtk::ToggleButton); 3],
    course: Option<Course>,
    exercise: Option<Exercise>,
    progress: Option<Progress>,
    events: Sender<Event>,
}

fn button(view: &ButtonView, events: &Sender<Event>) -> gtk::Button {
    let button = gtk::Button::builder().label(&view.label).valign(gtk::Align::Center).build();
    if view.suggested {
        button.add_css_class("suggested-action");
    }
    let (event, events) = (view.event.clone(), events.clone());
    button.connect_clicked(move |_| events.emit(event.clone().into()));
    button
}

/// A column of limited width, which scrolls.
fn scrolled(content: &gtk::Box) -> gtk::ScrolledWindow {
    content.set_margin_all(12);
    let clamp = adw::Clamp::builder().maximum_size(860).tightening_threshold(860).child(content);
    let viewport = gtk::Viewport::builder().scroll_to_focus(true).child(&clamp.build()).build();
    let scroller = gtk::ScrolledWindow::builder().hscrollbar_policy(gtk::PolicyType::Never);
    scroller.vexpand(true).child(&viewport).build()
}

/// Shows a part in place of the last. Says whether it has just come into view, and so should take
/// the focus.
fn hold(holder: &adw::Bin, part: &impl IsA<gtk::Widget>) -> bool {
    let is_new = part.parent().is_none();
    holder.set_child(Some(part));
    is_new || holder.root().and_then(|window| window.focus()).is_none()
}

impl SimpleComponent for LearnPage {
    type Init = LearnView;
    type Input = LearnView;
    type Output = Event;
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        gtk::Box::new(gtk::Orientation::Vertical, 0)
    }

    fn init(
        view: LearnView,
        column: gtk::Box,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let events = sender.output_sender().clone();
        let switcher = gtk::Box::builder().css_classes(["linked"]).homogeneous(true);
        let switcher = switcher.halign(gtk::Align::Center).margin_top(8).build();
        let titles = [
            (Section::Lessons, tr!("lessons")),
            (Section::Puzzles, tr!("puzzles")),
            (Section::Progress, tr!("your-progress")),
        ];
        let tabs = titles.map(|(section, title)| {
            let (tab, events) = (gtk::ToggleButton::with_label(&title), events.clone());
            tab.connect_clicked(move |_| events.emit(LearnEvent::Show(section).into()));
            switcher.append(&tab);
            (section, tab)
        });
        let holder = adw::Bin::builder().vexpand(true).build();
        column.append(&switcher);
        column.append(&holder);
        let mut model =
            LearnPage { holder, tabs, course: None, exercise: None, progress: None, events };
        SimpleComponent::update(&mut model, view, sender);
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, LearnView { section, body }: LearnView, _: ComponentSender<Self>) {
        self.tabs.iter().for_each(|(own, tab)| tab.set_active(*own == section));
        let (holder, events) = (&self.holder, &self.events);
        match &body {
            LearnBody::Course(view) => {
                let course = self.course.get_or_insert_with(|| Course::new(events));
                let is_new = hold(holder, &course.root);
                course.show(view, is_new);
            }
            LearnBody::Exercise(view) => {
                let exercise = self.exercise.get_or_insert_with(|| Exercise::new(view, events));
                let is_new = hold(holder, &exercise.root);
                exercise.show(view, is_new);
            }
            LearnBody::Progress(view) => {
                let progress = self.progress.get_or_insert_with(|| Progress::new(events));
                let is_new = hold(holder, &progress.root);
                progress.show(view, is_new);
            }
        }
    }
}
