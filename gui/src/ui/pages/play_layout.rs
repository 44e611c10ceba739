//! The Play page's layout. In a wide window the board has the whole height, with the rest in a column
//! beside it; otherwise the players are above the board, and the status and buttons below.

use gtk4::subclass::prelude::*;
use gtk4::{self as gtk, Orientation, glib, prelude::*};

const GAP: i32 = 10;
const COLUMN: i32 = 280;
/// The least and the most width of the row of players.
const ROW: (i32, i32) = (340, 560);

glib::wrapper! {
    /// Lays out six children: a player, the score, a player, the board, the status and the buttons.
    pub struct PlayLayout(ObjectSubclass<State>) @extends gtk::LayoutManager;
}

#[derive(Default)]
pub struct State;

#[glib::object_subclass]
impl ObjectSubclass for State {
    const NAME: &str = "LianzhuPlayLayout";
    type Type = PlayLayout;
    type ParentType = gtk::LayoutManager;
}

impl ObjectImpl for State {}

fn children(parent: &gtk::Widget) -> Option<[gtk::Widget; 6]> {
    std::iter::successors(parent.first_child(), WidgetExt::next_sibling)
        .collect::<Vec<_>>()
        .try_into()
        .ok()
}

fn height_at(child: &gtk::Widget, width: i32) -> i32 {
    child.measure(Orientation::Vertical, width.max(least_width(child))).1
}

fn least_width(child: &gtk::Widget) -> i32 {
    child.measure(Orientation::Horizontal, -1).0
}

fn place(child: &gtk::Widget, x: i32, y: i32, width: i32, height: i32) {
    child.size_allocate(
        &gtk::Allocation::new(x, y, width.max(least_width(child)), height.max(0)),
        -1,
    );
}

impl LayoutManagerImpl for State {
    fn request_mode(&self, _: &gtk::Widget) -> gtk::SizeRequestMode {
        gtk::SizeRequestMode::ConstantSize
    }

    fn measure(&self, parent: &gtk::Widget, along: Orientation, _: i32) -> (i32, i32, i32, i32) {
        let stacked =
            children(parent).into_iter().flatten().skip(2).map(|it| height_at(&it, ROW.0) + GAP);
        let size = if along == Orientation::Vertical { stacked.sum() } else { ROW.0 };
        (size, size, -1, -1)
    }

    fn allocate(&self, parent: &gtk::Widget, width: i32, height: i32, _: i32) {
        let Some([first, score, second, board, status, buttons]) = children(parent) else { return };
        let row = width.min(ROW.1);
        let [card, said, tools] = [&first, &status, &buttons].map(|child| height_at(child, row));
        let between = height - card - said - tools - 3 * GAP;
        let beside = (width - COLUMN - 2 * GAP).min(height);
        if beside > between.min(width) + 2 * GAP {
            let left = (width - beside - 2 * GAP - COLUMN) / 2;
            place(&board, left, 0, beside, height);
            // The buttons keep their place however long the status grows.
            let (x, tally) = (left + beside + 2 * GAP, height_at(&score, COLUMN));
            let said = height_at(&status, COLUMN).max(8 * GAP);
            let middle = (height / 2).min(height - said - tools - GAP);
            let top = middle - 2 * card - tally - 4 * GAP;
            place(&first, x, top, COLUMN, card);
            place(&score, x, top + card + GAP, COLUMN, tally);
            place(&second, x, top + card + tally + 2 * GAP, COLUMN, card);
            place(&status, x, middle, COLUMN, said);
            place(&buttons, x, middle + said + GAP, COLUMN, tools);
        } else {
            let spare = (between - width).max(0);
            let left = (width - row) / 2;
            let top = spare / 2;
            let tally = least_width(&score);
            let each = (row - tally) / 2 - GAP;
            place(&first, left, top, each, card);
            place(&score, left + each + GAP, top, tally, card.max(height_at(&score, tally)));
            place(&second, left + row - each, top, each, card);
            place(&board, 0, top + card + GAP, width, between - spare);
            let below = top + card + between - spare + 2 * GAP;
            place(&status, left, below, row, said);
            place(&buttons, left, below + said + GAP, row, tools);
        }
    }
}
