//! The algorithms side by side: a table, and a chart of their nodes.

use gtk4::{self as gtk, prelude::*};
use relm4::RelmRemoveAllExt;
use relm4::prelude::*;

use crate::i18n::tr;
use crate::ui::accessible::Named;
use crate::ui::controls::{label, paragraph};
use crate::view::ComparisonView;

pub struct ComparisonPanel {
    view: ComparisonView,
    table: gtk::Grid,
    chart: gtk::Grid,
}

fn figure(text: &str, class: &str) -> gtk::Label {
    let cell = label(text, &[class]);
    cell.set_xalign(1.0);
    cell
}

#[relm4::component(pub)]
impl SimpleComponent for ComparisonPanel {
    type Init = ();
    type Input = ComparisonView;
    type Output = ();

    view! {
        gtk::ScrolledWindow {
            set_hscrollbar_policy: gtk::PolicyType::Never,

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 12,
                set_margin_all: 2,

                gtk::ScrolledWindow {
                    add_css_class: "card",
                    set_vscrollbar_policy: gtk::PolicyType::Never,
                    set_child: Some(&model.table),
                },
                gtk::ProgressBar {
                    set_accessible_name: &tr!("progress"),
                    #[watch]
                    set_visible: model.view.progress.is_some(),
                    #[watch]
                    set_fraction: model.view.progress.unwrap_or_default(),
                },
                append = &paragraph("", &[]) -> gtk::Label {
                    #[watch]
                    set_visible: model.view.remark.is_some(),
                    #[watch]
                    set_label: model.view.remark.as_deref().unwrap_or_default(),
                },
                gtk::Box {
                    set_css_classes: &["card", "padded"],
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 10,
                    #[watch]
                    set_visible: !model.view.bars.is_empty(),

                    append: &paragraph(&tr!("nodes-chart"), &["caption-heading"]),
                    append: &model.chart,
                },
            },
        }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let grid = || gtk::Grid::builder().row_spacing(8).column_spacing(8);
        let (table, chart) = (grid().css_classes(["padded", "figures"]).build(), grid().build());
        let model = ComparisonPanel { view: ComparisonView::default(), table, chart };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, view: ComparisonView, _: ComponentSender<Self>) {
        if view.table != self.view.table {
            self.table.remove_all();
            for (cells, row) in view.table.iter().zip(0..) {
                for (text, column) in cells.iter().zip(0..) {
                    let cell = figure(text, if row == 0 { "caption-heading" } else { "numeric" });
                    cell.set_xalign(if column == 0 { 0.0 } else { 1.0 });
                    cell.set_hexpand(true);
                    self.table.attach(&cell, column, row, 1, 1);
                }
            }
            self.chart.remove_all();
            for ((name, nodes, length), row) in view.bars.iter().zip(0..) {
                let bar = gtk::ProgressBar::builder().fraction(*length).hexpand(true).build();
                bar.set_valign(gtk::Align::Center);
                bar.add_css_class("chart");
                bar.set_accessible_name(name);
                self.chart.attach(&label(name, &[]), 0, row, 1, 1);
                self.chart.attach(&bar, 1, row, 1, 1);
                self.chart.attach(&figure(nodes, "numeric"), 2, row, 1, 1);
            }
        }
        self.view = view;
    }
}
