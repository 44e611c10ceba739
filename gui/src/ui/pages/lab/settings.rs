//! The Lab's budget, and the switches that show what each idea buys.

use gtk4::{self as gtk, prelude::*};
use relm4::Sender;

use super::choice;
use crate::i18n::tr;
use crate::model::{Event, LabEvent, LabSettings};
use crate::ui::accessible::Named;
use crate::ui::controls::{label, spin_button, whole_number};

/// The new settings take effect as it closes, so that typing a number does not start many searches.
pub fn popover(
    settings: &LabSettings,
    evaluators: &[String],
    output: &Sender<Event>,
) -> gtk::Popover {
    let limit = |most, step, value: u32| spin_button(0.0, most, step, value.into());
    let time = limit(60_000.0, 100.0, settings.move_time_ms);
    let depth = limit(100.0, 1.0, settings.depth);
    let iterations = limit(1e8, 100.0, settings.iterations);
    let near = limit(25.0, 1.0, settings.near);
    let explore = spin_button(0.0, 10.0, 0.01, settings.explore.into());
    let [ordering, table, proofs] = [settings.ordering, settings.table, settings.proofs]
        .map(|on| gtk::Switch::builder().active(on).halign(gtk::Align::End).build());
    let choices = gtk::Box::builder().css_classes(["linked", "tabs"]).build();
    let evaluators: Vec<_> =
        evaluators.iter().map(|name| (name.clone(), choice(name, &choices))).collect();
    evaluators.iter().for_each(|(name, button)| button.set_active(*name == settings.evaluator));

    let form = gtk::Box::new(gtk::Orientation::Vertical, 6);
    form.set_margin_start(8);
    form.set_margin_end(8);
    form.set_margin_bottom(8);
    let heading = |title: String| {
        let heading = label(&title, &["heading"]);
        heading.set_margin_top(8);
        form.append(&heading);
    };
    let row = |title: String, control: &gtk::Widget| {
        let name = label(&title, &[]);
        name.set_hexpand(true);
        control.set_accessible_name(&title);
        let row = gtk::Box::new(gtk::Orientation::Horizontal, 16);
        row.append(&name);
        row.append(control);
        form.append(&row);
    };
    heading(tr!("budget"));
    row(tr!("move-time"), time.upcast_ref());
    row(tr!("depth"), depth.upcast_ref());
    row(tr!("iterations"), iterations.upcast_ref());
    heading(tr!("depth-first-searches"));
    form.append(&label(&tr!("evaluator"), &[]));
    form.append(&choices);
    row(tr!("near-stones"), near.upcast_ref());
    row(tr!("move-ordering"), ordering.upcast_ref());
    row(tr!("transposition-table"), table.upcast_ref());
    heading(tr!("tree-searches"));
    row(tr!("exploration"), explore.upcast_ref());
    row(tr!("back-up-proofs"), proofs.upcast_ref());

    let scroller = gtk::ScrolledWindow::builder().child(&form).propagate_natural_height(true);
    let scroller = scroller.hscrollbar_policy(gtk::PolicyType::Never).propagate_natural_width(true);
    let popover = gtk::Popover::builder().child(&scroller.build()).build();
    let former = settings.evaluator.clone();
    let output = output.clone();
    popover.connect_closed(move |_| {
        explore.update();
        let evaluator = evaluators.iter().find(|(_, button)| button.is_active());
        let settings = LabSettings {
            move_time_ms: whole_number(&time),
            depth: whole_number(&depth),
            iterations: whole_number(&iterations),
            evaluator: evaluator.map_or(&former, |(name, _)| name).clone(),
            near: whole_number(&near),
            ordering: ordering.is_active(),
            table: table.is_active(),
            explore: explore.value() as f32,
            proofs: proofs.is_active(),
        };
        output.emit(LabEvent::Tune(settings).into());
    });
    popover
}
