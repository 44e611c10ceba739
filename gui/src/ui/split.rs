//! A layout of a board and a panel: side by side in a wide window, stacked in a narrow one.

use std::cell::Cell;

use gtk4::subclass::prelude::*;
use gtk4::{self as gtk, Orientation, glib, prelude::*};

const GAP: i32 = 12;

/// Which of the two gets the room that a large window has to spare.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Emphasis {
    #[default]
    Board,
    Panel,
    /// The panel is only a caption, which goes wherever a square board leaves room.
    Caption,
}

glib::wrapper! {
    pub struct Split(ObjectSubclass<State>) @extends gtk::LayoutManager;
}

impl Split {
    /// Lays out a box's two children: the board, then the panel.
    pub fn new(emphasis: Emphasis) -> Split {
        let split: Split = glib::Object::new();
        split.imp().emphasis.set(emphasis);
        split
    }
}

#[derive(Default)]
pub struct State {
    emphasis: Cell<Emphasis>,
}

#[glib::object_subclass]
impl ObjectSubclass for State {
    const NAME: &str = "LianzhuSplit";
    type Type = Split;
    type ParentType = gtk::LayoutManager;
}

impl ObjectImpl for State {}

fn least(widget: &gtk::Widget, orientation: Orientation) -> i32 {
    widget.measure(orientation, -1).0
}

impl LayoutManagerImpl for State {
    fn request_mode(&self, _: &gtk::Widget) -> gtk::SizeRequestMode {
        gtk::SizeRequestMode::ConstantSize
    }

    fn measure(&self, parent: &gtk::Widget, along: Orientation, _: i32) -> (i32, i32, i32, i32) {
        let [board, panel] = [parent.first_child(), parent.last_child()]
            .map(|child| child.map_or(0, |child| least(&child, along)));
        let stacked =
            (along == Orientation::Vertical) != (self.emphasis.get() == Emphasis::Caption);
        let size = if stacked { board + GAP + panel } else { board.max(panel) };
        (size, size, -1, -1)
    }

    fn allocate(&self, parent: &gtk::Widget, width: i32, height: i32, _: i32) {
        let Some((board, panel)) = parent.first_child().zip(parent.last_child()) else { return };
        let place = |child: &gtk::Widget, x, y, width, height| {
            child.size_allocate(&gtk::Allocation::new(x, y, width, height), -1);
        };
        let [board_width, panel_width] =
            [&board, &panel].map(|c| least(c, Orientation::Horizontal));
        let emphasis = self.emphasis.get();
        let wide = match emphasis {
            Emphasis::Board => 720,
            Emphasis::Panel => 860,
            Emphasis::Caption => height,
        };
        if width >= wide.max(board_width + GAP + panel_width) {
            let wanted = match emphasis {
                Emphasis::Board => (width - height - GAP).clamp(320, 420),
                Emphasis::Panel => width - (width * 36 / 100).min(height) - GAP,
                Emphasis::Caption => width - height - GAP,
            };
            let panel_width = wanted.clamp(panel_width, width - GAP - board_width);
            place(&board, 0, 0, width - GAP - panel_width, height);
            place(&panel, width - panel_width, 0, panel_width, height);
        } else {
            let percent = match emphasis {
                Emphasis::Board => 58,
                Emphasis::Panel => 30,
                Emphasis::Caption => 100,
            };
            let most = height - GAP - panel.measure(Orientation::Vertical, width).0;
            let wanted = (height * percent / 100).min(width).min(most);
            let board_height = wanted.max(least(&board, Orientation::Vertical));
            place(&board, 0, 0, width, board_height);
            place(&panel, 0, board_height + GAP, width, (height - GAP - board_height).max(0));
        }
    }
}
