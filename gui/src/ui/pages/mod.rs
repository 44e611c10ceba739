//! The pages. Each takes its view as input and gives the model's events as output.

mod analyse;
mod candidates;
mod comment_box;
mod contest;
mod earlier_matches;
mod explorer;
mod graph;
mod lab;
mod learn;
mod mode_bar;
mod move_list;
mod play;
mod play_layout;
mod player_card;
mod prompt;
mod review;
mod setup;
mod study_tabs;
mod variations;

use gtk4::prelude::*;
use relm4::{Component, ComponentController, Controller, Sender, adw};

use self::analyse::AnalysePage;
use self::contest::ContestPage;
use self::lab::LabPage;
use self::learn::LearnPage;
use self::play::PlayPage;
use crate::i18n::tr;
use crate::model::{Event, Model, Page};
use crate::view;

/// A page that is built when it is first shown, so that the first frame need not wait for it.
struct Lazy<C: Component> {
    holder: adw::Bin,
    built: Option<Controller<C>>,
}

impl<V, C> Lazy<C>
where
    V: 'static,
    C: Component<Init = V, Input = V, Output = Event, Root: IsA<gtk4::Widget>>,
{
    fn new(stack: &adw::ViewStack, page: Page, title: &str) -> Lazy<C> {
        let holder = adw::Bin::new();
        let entry = stack.add_titled(&holder, Some(page.name()), title);
        entry.set_icon_name(Some(&format!("lianzhu-{}-symbolic", page.name())));
        Lazy { holder, built: None }
    }

    /// A page without a view is hidden, from screen readers too.
    fn show(&mut self, view: Option<V>, events: &Sender<Event>) {
        if let Some(page) = &self.built {
            page.widget().set_visible(view.is_some());
        }
        match (view, &self.built) {
            (Some(view), Some(page)) => page.emit(view),
            (Some(view), None) => {
                let page = C::builder().launch(view).forward(events, |event| event);
                adw::prelude::BinExt::set_child(&self.holder, Some(page.widget()));
                self.built = Some(page);
            }
            (None, _) => {}
        }
    }
}

pub struct Pages {
    pub stack: adw::ViewStack,
    play: Lazy<PlayPage>,
    analyse: Lazy<AnalysePage>,
    lab: Lazy<LabPage>,
    contest: Lazy<ContestPage>,
    learn: Lazy<LearnPage>,
    events: Sender<Event>,
    switched: gtk4::glib::SignalHandlerId,
    shown: Option<Page>,
}

impl Pages {
    pub fn new(events: Sender<Event>) -> Pages {
        let stack = adw::ViewStack::builder().vexpand(true).build();
        let play = Lazy::new(&stack, Page::Play, &tr!("page-play"));
        let analyse = Lazy::new(&stack, Page::Analyse, &tr!("page-analyse"));
        let lab = Lazy::new(&stack, Page::Lab, &tr!("page-lab"));
        let contest = Lazy::new(&stack, Page::Match, &tr!("page-match"));
        let learn = Lazy::new(&stack, Page::Learn, &tr!("page-learn"));
        let output = events.clone();
        let switched = stack.connect_visible_child_name_notify(move |stack| {
            let name = stack.visible_child_name();
            let page = Page::ALL.into_iter().find(|page| Some(page.name()) == name.as_deref());
            page.into_iter().for_each(|page| output.send(Event::Show(page)).unwrap_or(()));
        });
        Pages { stack, play, analyse, lab, contest, learn, events, switched, shown: None }
    }

    pub fn show(&mut self, model: &Model) {
        let on = |page| model.shared.page == page;
        self.play.show(on(Page::Play).then(|| view::play(model)), &self.events);
        self.analyse.show(on(Page::Analyse).then(|| view::analysis(model)), &self.events);
        self.lab.show(on(Page::Lab).then(|| view::lab(model)), &self.events);
        self.contest.show(on(Page::Match).then(|| view::contest(model)), &self.events);
        self.learn.show(on(Page::Learn).then(|| view::learn::learn(model)), &self.events);
        if self.shown.replace(model.shared.page) != Some(model.shared.page) {
            // An echo could reach the model after its next change of page, and undo that.
            self.stack.block_signal(&self.switched);
            self.stack.set_visible_child_name(model.shared.page.name());
            self.stack.unblock_signal(&self.switched);
            self.focus_board();
        }
    }

    /// Gives the focus to the page's board or, if it has none, to the button that leads on.
    pub fn focus_board(&self) {
        let Some(page) = self.stack.visible_child() else { return };
        let board = first_in(page.clone(), |widget| widget.css_name() == "board");
        let way_on = || first_in(page, |widget| widget.has_css_class("suggested-action"));
        if let Some(widget) = board.or_else(way_on) {
            widget.grab_focus();
        }
    }
}

fn first_in(widget: gtk4::Widget, is_sought: fn(&gtk4::Widget) -> bool) -> Option<gtk4::Widget> {
    if is_sought(&widget) {
        return Some(widget);
    }
    let mut children = std::iter::successors(widget.first_child(), WidgetExt::next_sibling);
    children.find_map(|child| first_in(child, is_sought))
}
