//! The widgets. They show views and report what the user does; the model decides.

mod accessible;
mod app;
mod board;
mod canvas;
mod chart;
mod commands;
mod controls;
mod dialogs;
mod menus;
mod pages;
mod record_bar;
mod rows;
mod split;

use gtk4::{self as gtk, gio, glib};
use relm4::{RelmApp, adw};

use crate::i18n::tr;
use crate::model::Startup;
use crate::services::Storage;

const APP_ID: &str = "org.lianzhu.Lianzhu";

/// Shows the window, and returns when it has been closed.
pub fn run(storage: Storage, startup: Startup) -> anyhow::Result<()> {
    gio::resources_register_include!("lianzhu.gresource")?;
    glib::set_application_name(&tr!("app-name"));
    gtk::init().map_err(|_| anyhow::anyhow!(tr!("no-display")))?;
    gtk::Window::set_default_icon_name(APP_ID);
    // Each launch is a program of its own, so that its command line is never lost to another.
    let application = adw::Application::new(Some(APP_ID), gio::ApplicationFlags::NON_UNIQUE);
    RelmApp::from_app(application).with_args(Vec::new()).run::<app::App>((storage, startup));
    Ok(())
}
