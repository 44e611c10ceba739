//! The main window. It owns the model, feeds it events, performs its effects and shows its state.

mod tasks;

use std::sync::Arc;
use std::time::{Instant, SystemTime};

use gtk4::{self as gtk, gdk, gio, glib};
use relm4::adw::prelude::*;
use relm4::prelude::*;

use super::accessible::Named;
use super::commands::{Commands, Input, Task};
use super::dialogs::Dialogs;
use super::menus::{games_menu, main_menu};
use super::pages::Pages;
use super::record_bar::RecordBar;
use crate::i18n::tr;
use crate::model::{
    EngineEvent, Event, FileEvent, Model, Notice, Page, Request, Source, Startup, Theme, WindowSize,
};
use crate::services::{Services, Storage};
use crate::view;
use crate::view::record;

pub struct App {
    model: Model,
    /// Gone once the program is quitting.
    services: Option<Services>,
    window: adw::ApplicationWindow,
    events: relm4::Sender<Event>,
    record: RecordBar,
    pages: Pages,
    dialogs: Dialogs,
    commands: Commands,
    alarm: Option<glib::JoinHandle<()>>,
    trouble: Option<String>,
}

#[relm4::component(pub)]
impl SimpleComponent for App {
    type Init = (Storage, Startup);
    type Input = Input;
    type Output = ();

    view! {
        adw::ApplicationWindow {
            set_size_request: (400, 560),
            #[watch]
            set_title: Some(&record::title(&model.model)),
            connect_close_request[sender] => move |_| {
                sender.input(Input::Task(Task::Quit));
                glib::Propagation::Stop
            },

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                adw::HeaderBar {
                    set_centering_policy: adw::CenteringPolicy::Strict,

                    #[name = "new_game"]
                    pack_start = &adw::SplitButton {
                        set_label: &tr!("new-game"),
                        set_action_name: Some("win.new-game"),
                        set_dropdown_tooltip: &tr!("choose-game"),
                        set_menu_model: Some(&games_menu()),
                    },
                    #[wrap(Some)]
                    #[name = "switcher"]
                    set_title_widget = &adw::ViewSwitcherTitle {
                        set_stack: Some(&model.pages.stack),
                    },
                    pack_end = &gtk::MenuButton {
                        set_icon_name: "open-menu-symbolic",
                        set_title_tip: &tr!("main-menu"),
                        set_primary: true,
                        set_menu_model: Some(&main_menu()),
                    },
                },
                gtk::Box {
                    add_css_class: "banner",
                    set_spacing: 8,
                    #[watch]
                    set_visible: model.trouble.is_some(),

                    gtk::Image::from_icon_name("dialog-warning-symbolic"),
                    append = &super::controls::paragraph("", &[]) -> gtk::Label {
                        set_hexpand: true,
                        #[watch]
                        set_label: model.trouble.as_deref().unwrap_or_default(),
                    },
                    gtk::Button {
                        set_label: &tr!("show-log"),
                        set_valign: gtk::Align::Center,
                        set_action_name: Some("win.log"),
                    },
                    gtk::Button {
                        set_label: &tr!("restart"),
                        set_valign: gtk::Align::Center,
                        connect_clicked => Input::Event(EngineEvent::Restart.into()),
                    },
                },
                append: &model.record.row,
                append: &model.dialogs.toasts,
                #[name = "bar"]
                adw::ViewSwitcherBar {
                    set_stack: Some(&model.pages.stack),
                },
            },
        }
    }

    fn init(
        (mut storage, startup): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let (events, inbox) = relm4::channel();
        relm4::spawn_local(inbox.forward(sender.input_sender().clone(), Input::Event));
        let state = Model::start(storage.restore(), startup, view::WORDS, Instant::now());
        let WindowSize { width, height, maximised } = state.shared.settings.window;
        root.set_default_size(width.into(), height.into());
        root.set_maximized(maximised);
        accept_dropped_files(&root, events.clone());

        let report = events.clone();
        let services = Services::start(storage, Arc::new(move |event| drop(report.send(event))));
        let mut model = App {
            commands: Commands::install(&root, &state, sender.input_sender()),
            record: RecordBar::new(),
            pages: Pages::new(events.clone()),
            dialogs: Dialogs::new(&root, events.clone(), services.log.clone()),
            services: Some(services),
            window: root.clone(),
            model: state,
            events,
            alarm: None,
            trouble: None,
        };
        model.dialogs.toasts.set_child(Some(&model.pages.stack));
        model.handle(Event::Tick);
        let widgets = view_output!();
        widgets.switcher.bind_property("title-visible", &widgets.bar, "reveal").build();
        widgets
            .new_game
            .last_child()
            .inspect(|arrow| arrow.set_accessible_name(&tr!("choose-game")));
        model.pages.focus_board();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, _: ComponentSender<Self>) {
        self.take(input);
    }

    fn shutdown(&mut self, _: &mut Self::Widgets, _: relm4::Sender<()>) {
        self.close();
    }
}

fn accept_dropped_files(window: &adw::ApplicationWindow, events: relm4::Sender<Event>) {
    let target = gtk::DropTarget::new(gio::File::static_type(), gdk::DragAction::COPY);
    target.connect_drop(move |_, dropped, _, _| {
        let path = dropped.get::<gio::File>().ok().and_then(|file| file.path());
        path.map(|path| events.emit(FileEvent::Open(path, None).into())).is_some()
    });
    window.add_controller(target);
}

fn today() -> String {
    glib::DateTime::now_local()
        .and_then(|now| now.format("%F"))
        .map(String::from)
        .unwrap_or_default()
}

impl App {
    fn take(&mut self, input: Input) {
        match input {
            _ if self.services.is_none() => {}
            Input::Event(event) => self.handle(event),
            Input::Task(task) => self.begin(task),
            Input::Command(meaning) => {
                meaning(&self.model).into_iter().for_each(|it| self.take(it))
            }
        }
    }

    fn handle(&mut self, event: impl Into<Event>) {
        let Some(services) = &mut self.services else { return };
        self.model.shared.today = today();
        let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        self.model.shared.time = since_1970.as_millis() as u64;
        let effects = self.model.update(event.into(), Instant::now());
        let requests: Vec<_> = effects.into_iter().filter_map(|it| services.perform(it)).collect();
        requests.into_iter().for_each(|request| self.grant(request));
        self.set_alarm();
        let scheme = match self.model.shared.settings.appearance.theme {
            Theme::System => adw::ColorScheme::Default,
            Theme::Light => adw::ColorScheme::ForceLight,
            Theme::Dark => adw::ColorScheme::ForceDark,
        };
        adw::StyleManager::default().set_color_scheme(scheme);
        self.trouble = view::window::trouble(&self.model);
        self.record.show(&record::record(&self.model));
        self.record.row.set_visible(self.model.shared.page != Page::Learn);
        self.pages.show(&self.model);
        self.dialogs.show(&self.model);
        self.commands.show(&self.model);
    }

    fn grant(&mut self, request: Request) {
        match request {
            Request::Notify(notice) => self.notify(notice),
            Request::Ask(question) => self.dialogs.ask(record::question(&question)),
            Request::AskForName => self.dialogs.files.save_game(self.source()),
            Request::AskForEncoding(path, cause) => {
                self.dialogs.files.reopen(path, None, &tr!("encoding-failed-body", cause = cause));
            }
            Request::Export(name, bytes) => self.dialogs.files.export(name, bytes),
            Request::Copy(text) => self.window.clipboard().set_text(&text),
            Request::Quit => {
                self.window.set_visible(false);
                self.close();
                // The components first take in what they have already been sent.
                glib::idle_add_local_once(|| relm4::main_application().quit());
            }
        }
    }

    fn source(&self) -> Option<&Source> {
        self.model.shared.document.source.as_ref()
    }

    fn notify(&self, notice: Notice) {
        self.dialogs.tell(record::notice(&notice));
    }

    /// Returns once all is stored and every engine has ended.
    fn close(&mut self) {
        let Some(mut services) = self.services.take() else { return };
        self.model.close().into_iter().for_each(|effect| drop(services.perform(effect)));
        services.finish();
    }

    fn set_alarm(&mut self) {
        self.alarm.take().inspect(|alarm| alarm.abort());
        let events = self.events.clone();
        self.alarm = self.model.alarm().map(|due| {
            // GLib counts whole milliseconds, and must not wake early.
            let wait =
                due.saturating_duration_since(Instant::now()) + std::time::Duration::from_millis(1);
            relm4::spawn_local(async move {
                glib::timeout_future(wait).await;
                events.emit(Event::Tick);
            })
        });
    }
}
