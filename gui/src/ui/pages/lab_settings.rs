//! The Lab's budget, and the switches that show what each idea buys.

use gtk4::{self as gtk, prelude::*};
use relm4::Sender;

use crate::i18n::tr;
use crate::model::{Event, LabEvent, LabSettings};
use crate::ui::accessible::Named;
use crate::ui::controls::{label, spin_button, whole_number};

/// The new settings take effect as it closes, so that typing a number does not start many searches.
pub fn popover(settings: LabSettings, output: Sender<Event>) -> gtk::Popover {
    let limit = |most, step, value: u32| spin_button(0.0, most, step, value.into());
    let time = limit(60_000.0, 100.0, settings.move_time_ms);
    let depth = limit(100.0, 1.0, settings.depth);
    let iterations = limit(1e8, 100.0, settings.iterations);
    let explore = spin_button(0.0, 10.0, 0.01, settings.explore.into());
    let [ordering, table, proofs] = [settings.ordering, settings.table, settings.proofs]
        .map(|on| gtk::Switch::builder().active(on).halign(gtk::Align::End).build());

    let rows: [(String, Option<&gtk::Widget>); 10] = [
        (tr!("budget"), None),
        (tr!("move-time"), Some(time.upcast_ref())),
        (tr!("depth"), Some(depth.upcast_ref())),
        (tr!("iterations"), Some(iterations.upcast_ref())),
        ("alphabeta".to_owned(), None),
        (tr!("move-ordering"), Some(ordering.upcast_ref())),
        (tr!("transposition-table"), Some(table.upcast_ref())),
        ("mcts".to_owned(), None),
        (tr!("exploration"), Some(explore.upcast_ref())),
        (tr!("back-up-proofs"), Some(proofs.upcast_ref())),
    ];
    let grid =
        gtk::Grid::builder().row_spacing(8).column_spacing(16).css_classes(["padded"]).build();
    for ((title, control), row) in rows.into_iter().zip(0..) {
        let Some(control) = control else {
            grid.attach(&label(&title, &["heading"]), 0, row, 2, 1);
            continue;
        };
        control.set_accessible_name(&title);
        grid.attach(&label(&title, &[]), 0, row, 1, 1);
        grid.attach(control, 1, row, 1, 1);
    }

    let popover = gtk::Popover::builder().child(&grid).build();
    popover.connect_closed(move |_| {
        explore.update();
        let settings = LabSettings {
            move_time_ms: whole_number(&time),
            depth: whole_number(&depth),
            iterations: whole_number(&iterations),
            ordering: ordering.is_active(),
            table: table.is_active(),
            explore: explore.value() as f32,
            proofs: proofs.is_active(),
        };
        output.emit(LabEvent::Tune(settings).into());
    });
    popover
}
