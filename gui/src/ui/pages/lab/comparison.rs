//! The algorithms side by side: a table, and a chart of their nodes.

use gtk4::{self as gtk, prelude::*};
use relm4::RelmRemoveAllExt;
use relm4::prelude::*;

use super::figures::Figures;
use crate::i18n::tr;
use crate::ui::accessible::Named;
use crate::ui::controls::{label, paragraph};
use crate::view::lab::ComparisonView;

pub struct ComparisonPanel {
    view: ComparisonView,
    table: Figures,
    chart: gtk::Grid,
}

#[relm4::component(pub)]
impl SimpleComponent for ComparisonPanel {
    type Init = ();
    type Input = ComparisonView;
    type Output = ();

    view! {
        gtk::ScrolledWindow {
            set_hscrollbar_policy: gtk::PolicyType::Never,
            set_vexpand: true,

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_spacing: 12,
                set_margin_all: 2,

                append: &model.table.root,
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
                append = &paragraph("", &["caption", "dim-label"]) -> gtk::Label {
                    #[watch]
                    set_label: &model.view.key,
                },
            },
        }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let chart = gtk::Grid::builder().row_spacing(8).column_spacing(8).build();
        let model =
            ComparisonPanel { view: ComparisonView::default(), table: Figures::new(), chart };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, view: ComparisonView, _: ComponentSender<Self>) {
        self.table.show(&view.table);
        if view.bars != self.view.bars {
            self.chart.remove_all();
            for ((name, nodes, length), row) in view.bars.iter().zip(0..) {
                let bar = gtk::ProgressBar::builder().fraction(*length).hexpand(true).build();
                bar.set_valign(gtk::Align::Center);
                bar.add_css_class("chart");
                bar.set_accessible_name(name);
                self.chart.attach(&label(name, &[]), 0, row, 1, 1);
                self.chart.attach(&bar, 1, row, 1, 1);
                let count = label(nodes, &["numeric"]);
                count.set_xalign(1.0);
                self.chart.attach(&count, 2, row, 1, 1);
            }
        }
        self.view = view;
    }
}
