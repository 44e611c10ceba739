//! A player's card above the board: stone, name, thinking time and clock.

use gtk4::{self as gtk, pango, prelude::*};
use relm4::{ComponentParts, ComponentSender, SimpleComponent, adw};

use crate::ui::accessible::Named;
use crate::ui::board::Piece;
use crate::ui::canvas::Canvas;
use crate::view::{PlayerView, Style};

pub struct PlayerCard(PlayerView);

pub fn draw_piece(area: &gtk::DrawingArea, style: Style, side: lianzhu_rules::Side) {
    area.set_draw_func(move |_, cairo, width, height| {
        let piece = Piece { style, side, dark: adw::StyleManager::default().is_dark() };
        let (width, height) = (f64::from(width), f64::from(height));
        let cell = width.min(height) * if style == Style::Cells { 1.3 } else { 0.84 };
        piece.paint(&Canvas::new(cairo), (width / 2.0, height / 2.0), cell, 1.0);
    });
}

#[relm4::component(pub)]
impl SimpleComponent for PlayerCard {
    type Init = PlayerView;
    type Input = PlayerView;
    type Output = ();

    view! {
        gtk::Box {
            set_spacing: 8,
            set_height_request: 52,
            #[watch]
            set_css_classes: if model.0.to_move { &["player", "to-move"] } else { &["player"] },

            #[name = "piece"]
            gtk::DrawingArea {
                set_content_width: 30,
                set_content_height: 30,
                #[watch]
                set_accessible_name: &model.0.side_name,
            },
            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,
                set_valign: gtk::Align::Center,
                set_hexpand: true,

                gtk::Label {
                    add_css_class: "heading",
                    set_xalign: 0.0,
                    set_ellipsize: pango::EllipsizeMode::Middle,
                    #[watch]
                    set_label: &model.0.name,
                },
                gtk::Label {
                    #[watch]
                    set_css_classes: if model.0.timed { &["title-4", "numeric"] } else { &["caption", "dim-label", "numeric"] },
                    set_xalign: 0.0,
                    set_ellipsize: pango::EllipsizeMode::End,
                    #[watch]
                    set_label: &model.0.detail,
                    #[watch]
                    set_tooltip_text: model.0.times.as_deref(),
                },
            },
        }
    }

    fn init(
        view: PlayerView,
        root: Self::Root,
        _sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model = PlayerCard(view);
        let widgets = view_output!();
        draw_piece(&widgets.piece, model.0.style, model.0.side);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, view: PlayerView, _: ComponentSender<Self>) {
        self.0 = view;
    }

    fn post_view() {
        draw_piece(piece, model.0.style, model.0.side);
    }
}
