//! Names for screen readers.

use std::ffi::c_int;

use gtk4::glib::gobject_ffi::GValue;
use gtk4::glib::translate::ToGlibPtr;
use gtk4::{self as gtk, ffi, prelude::*};

// GTK has had this function since 4.0, but the bindings offer it only from 4.10, above our floor.
#[allow(unsafe_code)]
unsafe extern "C" {
    fn gtk_accessible_update_property_value(
        accessible: *mut ffi::GtkWidget,
        count: c_int,
        properties: *const ffi::GtkAccessibleProperty,
        values: *const GValue,
    );
}

pub trait Named: IsA<gtk::Widget> {
    #[allow(unsafe_code)]
    fn set_accessible_name(&self, name: &str) {
        let (widget, value) = (self.upcast_ref::<gtk::Widget>(), name.to_value());
        let label = ffi::GTK_ACCESSIBLE_PROPERTY_LABEL;
        // SAFETY: every widget is a GtkAccessible; both arrays hold the one element that the count
        // says; the label property takes a string, which GTK copies before it returns.
        unsafe {
            gtk_accessible_update_property_value(
                widget.as_ptr(),
                1,
                &label,
                value.to_glib_none().0,
            );
        }
    }

    /// Names a widget that shows no text, both in a tooltip and for screen readers.
    fn set_title_tip(&self, title: &str) {
        self.set_tooltip_text(Some(title));
        self.set_accessible_name(title);
    }
}

impl<W: IsA<gtk::Widget>> Named for W {}
