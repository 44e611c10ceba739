//! The few shapes that all our drawings are made of.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use gtk4::{cairo, pango};

/// Red, green, blue and opacity, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(f64, f64, f64, f64);

impl Colour {
    pub const WHITE: Colour = Colour::hex(0xffffff);
    pub const BLACK: Colour = Colour::hex(0x000000);
    pub const BLUE: Colour = Colour::hex(0x1c71d8);
    pub const GREEN: Colour = Colour::hex(0x1b8553);
    pub const RED: Colour = Colour::hex(0xd0202d);
    pub const ORANGE: Colour = Colour::hex(0xe66100);
    pub const GREY: Colour = Colour::hex(0x77767b);

    pub const fn hex(rgb: u32) -> Colour {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Colour(red as f64 / 255.0, green as f64 / 255.0, blue as f64 / 255.0, 1.0)
    }

    pub const fn alpha(self, opacity: f64) -> Colour {
        Colour(self.0, self.1, self.2, self.3 * opacity)
    }
}

pub type Xy = (f64, f64);

/// Cairo keeps a failure in its context and ignores later calls, so there is nothing to do about
/// one here.
pub struct Canvas<'a> {
    pub cairo: &'a cairo::Context,
    font: pango::FontDescription,
}

impl<'a> Canvas<'a> {
    pub fn new(cairo: &'a cairo::Context) -> Canvas<'a> {
        let name = gtk4::Settings::default().and_then(|settings| settings.gtk_font_name());
        cairo.set_line_cap(cairo::LineCap::Round);
        cairo.set_line_join(cairo::LineJoin::Round);
        Canvas { cairo, font: pango::FontDescription::from_string(name.as_deref().unwrap_or("")) }
    }

    pub fn circle(&self, (x, y): Xy, radius: f64) -> &Self {
        self.cairo.new_sub_path();
        self.cairo.arc(x, y, radius, 0.0, TAU);
        self
    }

    pub fn rounded(&self, (x, y, width, height): (f64, f64, f64, f64), radius: f64) -> &Self {
        let (left, right) = (x + radius, x + width - radius);
        let (top, bottom) = (y + radius, y + height - radius);
        self.cairo.new_sub_path();
        self.cairo.arc(right, top, radius, -FRAC_PI_2, 0.0);
        self.cairo.arc(right, bottom, radius, 0.0, FRAC_PI_2);
        self.cairo.arc(left, bottom, radius, FRAC_PI_2, PI);
        self.cairo.arc(left, top, radius, PI, PI + FRAC_PI_2);
        self.cairo.close_path();
        self
    }

    pub fn line(&self, points: impl IntoIterator<Item = Xy>) -> &Self {
        self.cairo.new_sub_path();
        points.into_iter().for_each(|(x, y)| self.cairo.line_to(x, y));
        self
    }

    /// The two strokes of an X that reaches `reach` from its middle.
    pub fn cross(&self, (x, y): Xy, reach: f64) -> &Self {
        self.line([(x - reach, y - reach), (x + reach, y + reach)])
            .line([(x + reach, y - reach), (x - reach, y + reach)])
    }

    pub fn fill(&self, colour: Colour) {
        self.colour(colour);
        self.cairo.fill().ok();
    }

    pub fn fill_gradient(&self, gradient: &cairo::Gradient, stops: &[(f64, Colour)]) {
        for &(offset, Colour(red, green, blue, opacity)) in stops {
            gradient.add_color_stop_rgba(offset, red, green, blue, opacity);
        }
        self.cairo.set_source(gradient).and_then(|()| self.cairo.fill()).ok();
    }

    pub fn stroke(&self, colour: Colour, width: f64) {
        self.colour(colour);
        self.cairo.set_line_width(width);
        self.cairo.stroke().ok();
    }

    /// Text centred on a place, `size` pixels high.
    pub fn text(&self, (x, y): Xy, size: f64, weight: pango::Weight, colour: Colour, text: &str) {
        let layout = pangocairo::functions::create_layout(self.cairo);
        let mut font = self.font.clone();
        font.set_absolute_size(size.max(1.0) * f64::from(pango::SCALE));
        font.set_weight(weight);
        layout.set_font_description(Some(&font));
        layout.set_text(text);
        // Digits and capitals are about 0.7 of the size high: this centres them, not the line.
        let baseline = f64::from(layout.baseline()) / f64::from(pango::SCALE);
        self.cairo.move_to(x - f64::from(layout.pixel_size().0) / 2.0, y + 0.35 * size - baseline);
        self.colour(colour);
        pangocairo::functions::show_layout(self.cairo, &layout);
        self.cairo.new_path();
    }

    fn colour(&self, Colour(red, green, blue, opacity): Colour) {
        self.cairo.set_source_rgba(red, green, blue, opacity);
    }
}
