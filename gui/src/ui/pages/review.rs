//! A review's progress, and then its mistakes.

use gtk4::{self as gtk, prelude::*};
use relm4::prelude::*;

use crate::i18n::tr;
use crate::model::{AnalysisEvent, Event, PlayEvent, ReviewEvent, Step};
use crate::ui::accessible::Named;
use crate::ui::controls::{icon_button, paragraph, say};
use crate::view::{MistakeView, ReviewView};

pub struct ReviewPanel {
    view: ReviewView,
    list: gtk::Box,
}

fn row(mistake: &MistakeView, sender: &ComponentSender<ReviewPanel>) -> gtk::Box {
    let (before, after) = (mistake.before, mistake.after);
    relm4::view! {
        row = gtk::Box {
            set_spacing: 2,

            gtk::Button {
                set_css_classes: &["flat", "mistake"],
                set_hexpand: true,
                connect_clicked: say(sender, move || AnalysisEvent::Go(Step::To(after))),

                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,

                    append: &paragraph(&mistake.title, &["heading"]),
                    append: &paragraph(&mistake.reason, &[]),
                    append: &paragraph(&mistake.change, &["caption", "dim-label"]),
                },
            },
            append = &icon_button("view-refresh-symbolic", &tr!("retry-from-here")) -> gtk::Button {
                add_css_class: "flat",
                connect_clicked: say(sender, move || PlayEvent::From(before)),
            },
        }
    }
    row
}

#[relm4::component(pub)]
impl SimpleComponent for ReviewPanel {
    type Init = ();
    type Input = Option<ReviewView>;
    type Output = Event;

    view! {
        gtk::ScrolledWindow {
            set_hscrollbar_policy: gtk::PolicyType::Never,

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_margin_all: 4,

                append = &paragraph("", &["heading"]) -> gtk::Label {
                    set_margin_all: 8,
                    #[watch]
                    set_label: &model.view.summary,
                },
                gtk::Box {
                    set_spacing: 12,
                    set_margin_all: 8,
                    #[watch]
                    set_visible: model.view.progress.is_some(),

                    gtk::ProgressBar {
                        set_hexpand: true,
                        set_valign: gtk::Align::Center,
                        set_accessible_name: &tr!("progress"),
                        #[watch]
                        set_fraction: model.view.progress.unwrap_or_default(),
                    },
                    gtk::Button {
                        set_label: &tr!("cancel"),
                        connect_clicked: say(&sender, || ReviewEvent::Cancel),
                    },
                },
                append: &model.list,
                gtk::Button {
                    set_label: &tr!("annotate"),
                    set_margin_all: 8,
                    #[watch]
                    set_visible: model.view.can_annotate,
                    connect_clicked: say(&sender, || ReviewEvent::Annotate),
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let list = gtk::Box::new(gtk::Orientation::Vertical, 0);
        let model = ReviewPanel { view: ReviewView::default(), list };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, view: Option<ReviewView>, sender: ComponentSender<Self>) {
        let view = view.unwrap_or_default();
        if view.mistakes != self.view.mistakes {
            relm4::RelmRemoveAllExt::remove_all(&self.list);
            view.mistakes.iter().for_each(|mistake| self.list.append(&row(mistake, &sender)));
        }
        self.view = view;
    }
}
