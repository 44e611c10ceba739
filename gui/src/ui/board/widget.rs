//! The board as a widget: a drawing, under one invisible button for each point.
//!
//! A drawing is a single opaque thing to a screen reader. The buttons give every point a name and
//! an action, and the one under the keyboard's cursor holds the focus.

use std::cell::{Cell, OnceCell, RefCell};

use gtk4::subclass::prelude::*;
use gtk4::{self as gtk, gdk, glib, graphene, gsk};
use lianzhu_rules::Point;
use relm4::adw::{self, prelude::*};

use super::geometry::Geometry;
use super::pieces::{LANDED, Painter};
use crate::i18n::tr;
use crate::ui::accessible::Named;
use crate::ui::canvas::Canvas;
use crate::view::Scene;

const SMALLEST: i32 = 170;
const ARRIVAL_MS: f64 = 380.0;

#[derive(Debug)]
pub enum BoardOutput {
    Chosen(Point),
    /// The pointer or the keyboard's cursor reached a point, or left the board.
    Hovered(Option<Point>),
}

glib::wrapper! {
    pub struct Board(ObjectSubclass<State>)
        @extends gtk::Widget, @implements gtk::Buildable, gtk::ConstraintTarget;
}

#[derive(PartialEq)]
struct Look {
    geometry: Geometry,
    dark: bool,
    coordinates: bool,
}

#[derive(Default)]
pub struct State {
    scene: RefCell<Option<Scene>>,
    /// In reading order, each with the name that it was last given.
    buttons: RefCell<Vec<(gtk::Button, String)>>,
    /// The empty board, kept for as long as it looks the same.
    surface: RefCell<Option<(Look, gsk::RenderNode)>>,
    pointer: Cell<Option<Point>>,
    cursor: Cell<Option<Point>>,
    /// The cursor is drawn only for someone who is using it.
    by_keyboard: Cell<bool>,
    arrival: OnceCell<adw::TimedAnimation>,
    output: OnceCell<Box<dyn Fn(BoardOutput)>>,
}

#[glib::object_subclass]
impl ObjectSubclass for State {
    const NAME: &str = "LianzhuBoard";
    type Type = Board;
    type ParentType = gtk::Widget;

    fn class_init(class: &mut Self::Class) {
        class.set_css_name("board");
        class.set_accessible_role(gtk::AccessibleRole::Group);
    }
}

impl ObjectImpl for State {
    fn dispose(&self) {
        self.buttons.take().iter().for_each(|(button, _)| button.unparent());
    }
}

impl WidgetImpl for State {
    fn measure(&self, _: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
        (SMALLEST, SMALLEST, -1, -1)
    }

    fn size_allocate(&self, _: i32, _: i32, _: i32) {
        let Some(geometry) = self.obj().geometry() else { return };
        for ((button, _), point) in self.buttons.borrow().iter().zip(geometry.size.points()) {
            let ((x, y), side) = (geometry.centre(point), geometry.cell as i32);
            button.measure(gtk::Orientation::Horizontal, -1);
            let place = gtk::Allocation::new(x as i32 - side / 2, y as i32 - side / 2, side, side);
            button.size_allocate(&place, -1);
        }
    }

    fn snapshot(&self, snapshot: &gtk::Snapshot) {
        let board = self.obj();
        let (Some(scene), Some(geometry)) = (&*self.scene.borrow(), board.geometry()) else {
            return;
        };
        let dark = adw::StyleManager::default().is_dark();
        let (left, top, width, height) = geometry.outline();
        let bounds = graphene::Rect::new(left as f32, top as f32, width as f32, height as f32);

        let key = Look { geometry, dark, coordinates: scene.coordinates };
        let mut surface = self.surface.borrow_mut();
        if surface.as_ref().is_none_or(|(drawn_for, _)| *drawn_for != key) {
            let node = gsk::CairoNode::new(&bounds);
            super::surface::paint(&Canvas::new(&node.draw_context()), scene, &geometry, dark);
            *surface = Some((key, node.upcast()));
        }
        surface.iter().for_each(|(_, node)| snapshot.append_node(node));

        let cairo = snapshot.append_cairo(&bounds);
        let painter = Painter { canvas: &Canvas::new(&cairo), scene, geometry, dark };
        let arrival = self.arrival.get().filter(|run| run.state() == adw::AnimationState::Playing);
        painter.position(arrival.map_or(1.0, |run| run.value()));
        if let Some(point) = self.pointer.get() {
            painter.ghost(point);
        }
        let by_keyboard = self.by_keyboard.get() && board.focus_child().is_some();
        if let Some(point) = self.cursor.get().filter(|_| by_keyboard) {
            painter.cursor(point);
        }
        if let Some((point, is_right)) = scene.badge {
            painter.badge(point, is_right);
        }
    }

    fn focus(&self, direction: gtk::DirectionType) -> bool {
        self.by_keyboard.set(true);
        self.parent_focus(direction)
    }

    fn grab_focus(&self) -> bool {
        self.by_keyboard.set(false);
        self.cursor.get().is_some_and(|point| self.obj().move_cursor(point))
    }
}

impl Board {
    pub fn new(scene: Scene, output: impl Fn(BoardOutput) + 'static) -> Board {
        let board: Board =
            glib::Object::builder().property("hexpand", true).property("vexpand", true).build();
        board.set_accessible_name(&tr!("board"));
        board.imp().output.get_or_init(|| Box::new(output));
        board.listen();
        board.show_scene(scene);
        board
    }

    fn listen(&self) {
        let redraw = glib::clone!(
            #[weak(rename_to = board)]
            self,
            move || board.queue_draw()
        );

        let motion = gtk::EventControllerMotion::new();
        motion.connect_motion(|motion, x, y| Self::of(motion).point_at(Some((x, y))));
        motion.connect_leave(|motion| Self::of(motion).point_at(None));
        self.add_controller(motion);

        let click = gtk::GestureClick::new();
        click.connect_released(|click, _, x, y| {
            let board = Self::of(click);
            if let Some(point) = board.geometry().and_then(|geometry| geometry.point_at(x, y)) {
                board.imp().by_keyboard.set(false);
                board.move_cursor(point);
                board.send(BoardOutput::Chosen(point));
            }
        });
        self.add_controller(click);

        let keys = gtk::EventControllerKey::new();
        keys.connect_key_pressed(|keys, key, _, held| Self::of(keys).key_pressed(key, held));
        self.add_controller(keys);

        let focus = gtk::EventControllerFocus::new();
        focus.connect_contains_focus_notify(|focus| Self::of(focus).queue_draw());
        self.add_controller(focus);

        let on_frame = redraw.clone();
        let target = adw::CallbackAnimationTarget::new(move |_| on_frame());
        let arrival = adw::TimedAnimation::new(self, 0.0, 1.0, 0, target);
        arrival.set_easing(adw::Easing::Linear);
        self.imp().arrival.get_or_init(|| arrival);
        adw::StyleManager::default().connect_dark_notify(move |_| redraw());
    }

    pub fn show_scene(&self, scene: Scene) {
        let state = self.imp();
        let Some(old) = state.scene.replace(Some(scene.clone())) else {
            self.lay_out_buttons(&scene);
            return self.name_buttons(&scene);
        };
        if old == scene {
            return;
        }
        if old.board.size() != scene.board.size() {
            self.lay_out_buttons(&scene);
        } else if let Some(arrival) = state.arrival.get() {
            let one_more = scene.board.stones().count() == old.board.stones().count() + 1;
            if one_more && scene.last.is_some_and(|last| old.board.get(last).is_none()) {
                let end = if scene.winning.is_empty() { LANDED } else { 1.0 };
                arrival.set_value_to(end);
                arrival.set_duration((ARRIVAL_MS * end) as u32);
                arrival.play();
            } else if old.board != scene.board {
                arrival.skip();
            }
        }
        self.name_buttons(&scene);
        if old.coordinates != scene.coordinates {
            self.queue_allocate();
        }
        self.queue_draw();
    }

    /// Takes the focus, and draws the cursor if the keyboard is what the user last used.
    pub fn take_focus(&self) {
        let window = self.root().and_downcast::<gtk::Window>();
        let by_keyboard = window.is_some_and(|window| window.gets_focus_visible());
        self.grab_focus();
        self.imp().by_keyboard.set(by_keyboard);
    }

    fn of(controller: &impl IsA<gtk::EventController>) -> Board {
        controller.widget().and_downcast().expect("the controller is the board's")
    }

    fn send(&self, output: BoardOutput) {
        self.imp().output.get().inspect(|tell| tell(output));
    }

    fn geometry(&self) -> Option<Geometry> {
        let (width, height) = (f64::from(self.width()), f64::from(self.height()));
        self.imp().scene.borrow().as_ref().map(|scene| Geometry::fit(scene, width, height))
    }

    fn point_at(&self, place: Option<(f64, f64)>) {
        let point = place.and_then(|(x, y)| self.geometry()?.point_at(x, y));
        if self.imp().pointer.replace(point) != point {
            self.send(BoardOutput::Hovered(point));
            self.queue_draw();
        }
    }

    fn lay_out_buttons(&self, scene: &Scene) {
        let (state, size) = (self.imp(), scene.board.size());
        let had_focus = self.focus_child().is_some();
        state.buttons.take().iter().for_each(|(button, _)| button.unparent());
        let buttons = size.points().map(|point| {
            let focusable = point == size.centre();
            let button = gtk::Button::builder().can_target(false).focusable(focusable).build();
            button.set_parent(self);
            button.connect_clicked(glib::clone!(
                #[weak(rename_to = board)]
                self,
                move |_| {
                    board.send(BoardOutput::Chosen(point));
                }
            ));
            (button, String::new())
        });
        state.buttons.replace(buttons.collect());
        state.pointer.set(None);
        state.cursor.set(Some(size.centre()));
        if had_focus {
            self.grab_focus();
        }
    }

    fn name_buttons(&self, scene: &Scene) {
        let mut buttons = self.imp().buttons.borrow_mut();
        for ((button, name), point) in buttons.iter_mut().zip(scene.board.size().points()) {
            let described = scene.describe(point);
            if *name != described {
                button.set_accessible_name(&described);
                *name = described;
            }
        }
    }

    /// Only the cursor's button can take the focus, so that Tab leaves the board in one step.
    fn move_cursor(&self, point: Point) -> bool {
        let (state, Some(geometry)) = (self.imp(), self.geometry()) else { return false };
        let button = |point| state.buttons.borrow()[geometry.size.index(point)].0.clone();
        button(point).set_focusable(true);
        let focused = button(point).grab_focus();
        if let Some(old) = state.cursor.replace(Some(point)).filter(|&old| old != point) {
            button(old).set_focusable(false);
        }
        self.queue_draw();
        focused
    }

    fn key_pressed(&self, key: gdk::Key, held: gdk::ModifierType) -> glib::Propagation {
        let (right, down) = match key {
            _ if held.intersects(gtk::accelerator_get_default_mod_mask()) => (0, 0),
            gdk::Key::Left | gdk::Key::KP_Left => (-1, 0),
            gdk::Key::Right | gdk::Key::KP_Right => (1, 0),
            gdk::Key::Up | gdk::Key::KP_Up => (0, -1),
            gdk::Key::Down | gdk::Key::KP_Down => (0, 1),
            _ => (0, 0),
        };
        let cursor = self.imp().cursor.get().filter(|_| (right, down) != (0, 0));
        let Some((cursor, geometry)) = cursor.zip(self.geometry()) else {
            return glib::Propagation::Proceed;
        };
        let (x, y) = geometry.size.to_top_left(cursor);
        let next = geometry.size.from_top_left(i64::from(x) + right, i64::from(y) + down);
        let next = next.unwrap_or(cursor);
        self.imp().by_keyboard.set(true);
        self.move_cursor(next);
        self.send(BoardOutput::Hovered(Some(next)));
        glib::Propagation::Stop
    }
}
