//! As much of the screen readers' protocol, AT-SPI, as it takes to read a window and press things.

use gtk4::gio::{self, DBusCallFlags, DBusConnection, DBusConnectionFlags};
use gtk4::glib::Variant;
use gtk4::prelude::*;

const ROOT: &str = "/org/a11y/atspi/accessible/root";
/// The bit of AT-SPI's state set that says a widget can be used.
const SENSITIVE: u32 = 1 << 24;

/// A widget, as a screen reader is told of it.
#[derive(Clone, Debug)]
pub struct Node {
    path: String,
    pub name: String,
    /// Its place in the same list.
    pub parent: Option<usize>,
}

/// A connection to one program. Any call can fail, since widgets come and go meanwhile.
pub struct Bus {
    connection: DBusConnection,
    peer: String,
}

impl Bus {
    /// Waits until the program has told the registry of itself and has a window.
    pub fn connect(address: &str, process: u32) -> Option<Bus> {
        let flags = DBusConnectionFlags::AUTHENTICATION_CLIENT
            | DBusConnectionFlags::MESSAGE_BUS_CONNECTION;
        let connection =
            DBusConnection::for_address_sync(address, flags, None, gio::Cancellable::NONE).unwrap();
        let to = |peer: &str| Bus { connection: connection.clone(), peer: peer.to_owned() };
        let is_ours = |peer: &str| {
            let (daemon, question) = ("org.freedesktop.DBus", Some((peer,).to_variant()));
            let owner = to(daemon).call("/", daemon, "GetConnectionUnixProcessID", question);
            owner.and_then(|owner| owner.get()) == Some((process,))
        };
        super::eventually(|| {
            let programs = to("org.a11y.atspi.Registry").accessible(ROOT, "GetChildren")?;
            let peers: Vec<_> =
                programs.child_value(0).iter().map(|it| it.child_value(0)).collect();
            let ours = peers.iter().filter_map(Variant::str).find(|peer| is_ours(peer));
            ours.map(to).filter(|bus| !bus.children(ROOT).is_empty())
        })
    }

    /// Every widget that is showing, each parent before its children.
    pub fn nodes(&self) -> Vec<Node> {
        let mut nodes = Vec::new();
        let mut waiting = vec![(ROOT.to_owned(), None)];
        while let Some((path, parent)) = waiting.pop() {
            let children = self.children(&path).into_iter().rev();
            waiting.extend(children.map(|child| (child, Some(nodes.len()))));
            nodes.push(Node { name: self.name(&path).unwrap_or_default(), path, parent });
        }
        nodes
    }

    pub fn role(&self, node: &Node) -> Option<String> {
        Some(self.accessible(&node.path, "GetRoleName")?.get::<(String,)>()?.0)
    }

    pub fn is_sensitive(&self, node: &Node) -> bool {
        let state = self.accessible(&node.path, "GetState").and_then(|reply| reply.get());
        state.is_some_and(|(words,): (Vec<u32>,)| words[0] & SENSITIVE != 0)
    }

    /// Does what a click would.
    pub fn activate(&self, node: &Node) -> Option<()> {
        let reply =
            self.call(&node.path, "org.a11y.atspi.Action", "DoAction", Some((0,).into()))?;
        reply.get::<(bool,)>()?.0.then_some(())
    }

    pub fn set_text(&self, node: &Node, text: &str) -> Option<()> {
        let interface = "org.a11y.atspi.EditableText";
        self.call(&node.path, interface, "SetTextContents", Some((text,).to_variant())).map(drop)
    }

    pub fn text(&self, node: &Node) -> Option<String> {
        let whole = Some((0, i32::MAX).to_variant());
        Some(self.call(&node.path, "org.a11y.atspi.Text", "GetText", whole)?.get::<(String,)>()?.0)
    }

    /// Left, top, width and height, within the widget's window.
    pub fn extents(&self, node: &Node) -> Option<(i32, i32, i32, i32)> {
        let within_window = Some((1u32,).to_variant());
        let reply =
            self.call(&node.path, "org.a11y.atspi.Component", "GetExtents", within_window)?;
        reply.child_value(0).get()
    }

    fn name(&self, path: &str) -> Option<String> {
        let property = Some(("org.a11y.atspi.Accessible", "Name").to_variant());
        let reply = self.call(path, "org.freedesktop.DBus.Properties", "Get", property)?;
        reply.child_value(0).as_variant()?.get()
    }

    fn children(&self, path: &str) -> Vec<String> {
        let Some(reply) = self.accessible(path, "GetChildren") else { return Vec::new() };
        let children = reply.child_value(0);
        children.iter().filter_map(|child| Some(child.child_value(1).str()?.to_owned())).collect()
    }

    fn accessible(&self, path: &str, method: &str) -> Option<Variant> {
        self.call(path, "org.a11y.atspi.Accessible", method, None)
    }

    fn call(&self, path: &str, on: &str, method: &str, with: Option<Variant>) -> Option<Variant> {
        let (peer, flags, cancel) =
            (Some(&*self.peer), DBusCallFlags::NONE, gio::Cancellable::NONE);
        let wait = super::PATIENCE.as_millis() as i32;
        self.connection
            .call_sync(peer, path, on, method, with.as_ref(), None, flags, wait, cancel)
            .ok()
    }
}
