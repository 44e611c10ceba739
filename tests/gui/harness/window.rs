//! The running program, as a person meets it.

use std::fs;

use super::atspi::{Bus, Node};
use super::desktop::{Desktop, Process, signal};
use super::eventually;

/// GTK's releases differ in what they call these roles.
const PRESSABLE: [&str; 5] = ["button", "push button", "toggle button", "tab", "page tab"];
const FIELDS: [&str; 4] = ["text", "entry", "text box", "spin button"];

pub struct Window<'a> {
    desktop: &'a Desktop,
    process: Process,
    bus: Bus,
    id: String,
}

/// A pattern is a whole name, in which `*` stands for any text.
fn matches(pattern: &str, name: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else { return pattern == name };
    name.strip_prefix(head).is_some_and(|rest| {
        (0..=rest.len()).filter_map(|skipped| rest.get(skipped..)).any(|rest| matches(tail, rest))
    })
}

/// The fields of a process's status line, from its state on; none once it has gone.
fn status(process: u32) -> Vec<String> {
    let line = fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    line.rsplit(')').next().unwrap_or("").split_whitespace().map(str::to_owned).collect()
}

fn is_running(process: u32) -> bool {
    status(process).first().is_some_and(|state| state != "Z")
}

impl<'a> Window<'a> {
    pub(super) fn new(desktop: &'a Desktop, process: Process, bus: Bus) -> Window<'a> {
        let mut window = Window { desktop, process, bus, id: String::new() };
        let own = window.process.0.id().to_string();
        let search =
            ["search", "--all", "--onlyvisible", "--pid", &own, "--name", "– (Lianzhu|连珠)"];
        let found = window.until("the main window", || desktop.run("xdotool", &search));
        window.id = found.lines().next().unwrap_or_default().to_owned();
        window
    }

    /// Every name that a screen reader could read now.
    pub fn names(&self) -> Vec<String> {
        self.bus.nodes().into_iter().map(|node| node.name).collect()
    }

    pub fn count(&self, pattern: &str) -> usize {
        self.names().iter().filter(|name| matches(pattern, name)).count()
    }

    /// Waits for a name, and returns it.
    #[track_caller]
    pub fn sees(&self, pattern: &str) -> String {
        self.sees_any(&[pattern])
    }

    #[track_caller]
    pub fn sees_any(&self, patterns: &[&str]) -> String {
        self.until(&format!("{patterns:?} to show"), || {
            self.names().into_iter().find(|name| patterns.iter().any(|p| matches(p, name)))
        })
    }

    #[track_caller]
    pub fn loses_sight_of(&self, pattern: &str) {
        self.until(&format!("{pattern:?} to go"), || (self.count(pattern) == 0).then_some(()));
    }

    /// Presses the button with this name or label, as a screen reader does.
    #[track_caller]
    pub fn press(&self, pattern: &str) {
        self.until(&format!("a button {pattern:?}"), || {
            let button = self.find(pattern, &PRESSABLE)?;
            self.bus.is_sensitive(&button).then(|| self.bus.activate(&button))?
        });
        // GTK shows the button pressed for a quarter of a second, and only then clicks it.
        std::thread::sleep(std::time::Duration::from_millis(270));
    }

    /// Fills in the text field with this name.
    #[track_caller]
    pub fn fill(&self, pattern: &str, text: &str) {
        self.until(&format!("a field {pattern:?}"), || {
            self.bus.set_text(&self.find(pattern, &FIELDS)?, text)
        });
    }

    pub fn text_of(&self, pattern: &str) -> Option<String> {
        self.bus.text(&self.find(pattern, &FIELDS)?)
    }

    /// The middle of a widget, in its window.
    #[track_caller]
    pub fn place_of(&self, pattern: &str) -> (i32, i32) {
        self.until(&format!("{pattern:?} to have a place"), || {
            let node = self.bus.nodes().into_iter().find(|node| matches(pattern, &node.name))?;
            let (x, y, width, height) = self.bus.extents(&node)?;
            (width > 0).then_some((x + width / 2, y + height / 2))
        })
    }

    /// Moves the real pointer to a widget of the main window.
    #[track_caller]
    pub fn hover(&self, pattern: &str) {
        let (x, y) = self.place_of(pattern);
        self.xdotool(&["mousemove", "--window", &self.id, &x.to_string(), &y.to_string()]);
    }

    #[track_caller]
    pub fn click(&self, pattern: &str) {
        self.hover(pattern);
        self.xdotool(&["click", "1"]);
    }

    /// Clicks a widget of the window with this title.
    #[track_caller]
    pub fn click_in(&self, title: &str, pattern: &str) {
        let ((x, y), id) = (self.place_of(pattern), self.x_window(&format!("^{title}$")));
        self.xdotool(&["windowfocus", "--sync", &id]);
        self.xdotool(&["mousemove", "--window", &id, &x.to_string(), &y.to_string(), "click", "1"]);
    }

    /// Presses real keys in the main window: xdotool's names, with spaces between.
    pub fn keys(&self, keys: &str) {
        self.xdotool(&["windowfocus", "--sync", &self.id]);
        self.xdotool(&[&["key"], &keys.split(' ').collect::<Vec<_>>()[..]].concat());
    }

    /// Types a path into the file dialog with this title, and accepts it.
    pub fn choose_file(&self, title: &str, path: &str) {
        self.xdotool(&["windowfocus", "--sync", &self.x_window(title)]);
        self.xdotool(&["key", "ctrl+l", "ctrl+a", "type", path]);
        // The dialog ignores Return until it has looked at the folder.
        self.until("the file dialog to close", || {
            let open = self.desktop.run("xdotool", &["search", "--onlyvisible", "--name", title]);
            open.is_none().then_some(()).or_else(|| {
                self.xdotool(&["key", "Return", "sleep", "0.3"]);
                None
            })
        });
    }

    /// The X server's name for the window with this title.
    #[track_caller]
    pub fn x_window(&self, title: &str) -> String {
        self.until(&format!("a window {title:?}"), || {
            let found =
                self.desktop.run("xdotool", &["search", "--onlyvisible", "--name", title])?;
            found.lines().next().map(str::to_owned)
        })
    }

    /// The program's child processes.
    pub fn engines(&self) -> Vec<u32> {
        let parent = self.process.0.id().to_string();
        let all = fs::read_dir("/proc").unwrap();
        all.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
            .filter(|&process| status(process).get(1) == Some(&parent) && is_running(process))
            .collect()
    }

    pub fn kill_engines(&self) {
        self.engines().into_iter().for_each(|engine| signal(engine, "KILL"));
    }

    /// The processor time used by the program and its engines, in hundredths of a second.
    #[allow(dead_code, reason = "the benchmark uses it")]
    pub fn processor_ticks(&self) -> u64 {
        let processes = self.engines().into_iter().chain([self.process.0.id()]);
        let times = processes.flat_map(|process| status(process).into_iter().skip(11).take(2));
        times.map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    #[allow(dead_code, reason = "the benchmark uses it")]
    pub fn peak_kibibytes(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.0.id())).unwrap();
        let mut words = status.split_whitespace().skip_while(|&word| word != "VmHWM:");
        words.nth(1).unwrap().parse().unwrap()
    }

    /// Quits by the keyboard, and checks that the program leaves cleanly.
    #[track_caller]
    pub fn quit(mut self) {
        let engines = self.engines();
        self.keys("ctrl+q");
        let status = eventually(|| self.process.0.try_wait().unwrap());
        assert!(status.is_some_and(|status| status.success()), "the program ended with {status:?}");
        self.left_nothing(&engines);
    }

    /// Ends the program as a crash would, and checks that its engines go too.
    #[track_caller]
    pub fn kill(mut self) {
        let engines = self.engines();
        self.process.0.kill().unwrap();
        self.process.0.wait().unwrap();
        self.left_nothing(&engines);
    }

    #[track_caller]
    pub fn until<T>(&self, awaited: &str, ask: impl FnMut() -> Option<T>) -> T {
        let Some(answer) = eventually(ask) else {
            let mut names = self.names();
            names.retain(|name| {
                !name.is_empty() && !name.starts_with("Gtk") && !name.starts_with("Adw")
            });
            names.dedup();
            let names = names.join(" | ");
            panic!("waited for {awaited}, but saw {names}\n{:.2000}", self.desktop.read("stderr"));
        };
        answer
    }

    #[track_caller]
    fn left_nothing(&self, engines: &[u32]) {
        let gone = eventually(|| engines.iter().all(|&engine| !is_running(engine)).then_some(()));
        assert!(gone.is_some(), "an engine was left running");
        assert_eq!(self.desktop.read("stderr"), "", "the program or GTK complained");
    }

    /// The widget in one of these roles that has the name, or holds a label with it. Later windows
    /// lie on top, so they are searched first.
    fn find(&self, pattern: &str, roles: &[&str]) -> Option<Node> {
        let nodes = self.bus.nodes();
        let named = nodes.iter().rev().filter(|node| matches(pattern, &node.name));
        let outwards = |node| std::iter::successors(Some(node), |n: &&Node| nodes.get(n.parent?));
        named
            .flat_map(|node| outwards(node).take(4))
            .filter(|node| self.bus.role(node).is_some_and(|role| roles.contains(&&*role)))
            // Adaptive widgets keep spare buttons for other widths, which have no place.
            .find(|node| self.bus.extents(node).is_some_and(|(_, _, width, _)| width > 0))
            .cloned()
    }

    pub fn xdotool(&self, arguments: &[&str]) {
        assert!(self.desktop.run("xdotool", arguments).is_some(), "xdotool {arguments:?} failed");
    }
}
