//! A table of figures, which scrolls sideways if it must.

use gtk4::{self as gtk, prelude::*};
use relm4::RelmRemoveAllExt;

use crate::ui::controls::label;
use crate::view::lab::Table;

pub struct Figures {
    pub root: gtk::ScrolledWindow,
    pub grid: gtk::Grid,
    shown: Table,
}

impl Figures {
    pub fn new() -> Figures {
        let grid = gtk::Grid::builder().row_spacing(8).column_spacing(10);
        let grid = grid.css_classes(["padded", "figures"]).build();
        let root = gtk::ScrolledWindow::builder().child(&grid).css_classes(["card"]);
        let root = root.vscrollbar_policy(gtk::PolicyType::Never).visible(false).build();
        // The wheel is for the page around it.
        for controller in root.observe_controllers().snapshot() {
            if let Ok(wheel) = controller.downcast::<gtk::EventControllerScroll>() {
                wheel.set_flags(wheel.flags() - gtk::EventControllerScrollFlags::VERTICAL);
            }
        }
        Figures { root, grid, shown: Table::new() }
    }

    /// It hides while it has nothing to show.
    pub fn show(&mut self, table: &Table) {
        if *table == self.shown {
            return;
        }
        self.shown.clone_from(table);
        self.root.set_visible(!table.is_empty());
        self.grid.remove_all();
        for (cells, row) in table.iter().zip(0..) {
            for (text, column) in cells.iter().zip(0..) {
                let cell = label(text, &[if row == 0 { "caption-heading" } else { "numeric" }]);
                cell.set_xalign(if column == 0 { 0.0 } else { 1.0 });
                cell.set_hexpand(true);
                self.grid.attach(&cell, column, row, 1, 1);
            }
        }
    }
}
