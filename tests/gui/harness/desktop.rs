//! A private X server, message bus and home folder.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::Window;
use super::atspi::Bus;

/// One bus serves as both the session's and the screen reader's. It can start the accessibility
/// registry and nothing else.
const BUS: &str = r#"<busconfig>
  <type>session</type>
  <listen>ADDRESS</listen>
  <servicedir>/usr/share/dbus-1/accessibility-services</servicedir>
  <policy context="default">
    <allow send_destination="*"/>
    <allow receive_sender="*"/>
    <allow own="*"/>
  </policy>
</busconfig>"#;

/// A child process that ends with its owner.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        // A server that is asked to end clears away its socket; one that is killed does not.
        if matches!(self.0.try_wait(), Ok(None)) {
            signal(self.0.id(), "TERM");
        }
        self.0.wait().ok();
    }
}

pub fn signal(process: u32, name: &str) {
    let script = format!("kill -{name} {process}");
    Command::new("sh").args(["-c", &script]).status().expect("sh runs");
}

pub struct Desktop {
    // The order of the fields is the order of taking down.
    servers: Vec<Process>,
    home: TempDir,
    environment: Vec<(&'static str, String)>,
}

impl Desktop {
    pub fn new() -> Desktop {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().to_str().unwrap().to_owned();
        let environment = vec![
            ("PATH", std::env::var("PATH").unwrap_or_default()),
            ("HOME", folder.clone()),
            ("XDG_RUNTIME_DIR", folder.clone()),
            ("LANG", "C.UTF-8".into()),
            ("GDK_BACKEND", "x11".into()),
            ("GDK_DEBUG", "gl-disable".into()),
            ("GSK_RENDERER", "cairo".into()),
            ("GSETTINGS_BACKEND", "memory".into()),
            ("GIO_USE_VFS", "local".into()),
            ("GIO_USE_VOLUME_MONITOR", "unix".into()),
            ("ADW_DISABLE_PORTAL", "1".into()),
        ];
        let mut desktop = Desktop { servers: Vec::new(), home, environment };

        let screen = "-displayfd 1 -screen 0 1400x1000x24 -nolisten tcp -noreset -fbdir .";
        let display = desktop.serve("Xvfb", screen);
        desktop.set("DISPLAY", &format!(":{display}"));
        let address = format!("unix:path={folder}/bus");
        desktop.set("DBUS_SESSION_BUS_ADDRESS", &address);
        desktop.set("AT_SPI_BUS_ADDRESS", &address);
        desktop.write("bus.conf", &BUS.replace("ADDRESS", &address));
        desktop.serve("dbus-daemon", "--config-file=bus.conf --print-address");
        desktop
    }

    /// Sets a variable for the programs started from now on.
    pub fn set(&mut self, name: &'static str, value: &str) {
        self.environment.retain(|(known, _)| *known != name);
        self.environment.push((name, value.to_owned()));
    }

    /// A path in the home folder, which is also every program's working folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// A file's text; empty if there is no such file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.environment.clone()).current_dir(self.home.path());
        command
    }

    /// Runs a tool to its end and returns what it printed, if it succeeded.
    pub fn run(&self, tool: &str, arguments: &[&str]) -> Option<String> {
        let output = self.command(tool).args(arguments).output();
        let output = output.unwrap_or_else(|error| panic!("{tool} is needed: {error}"));
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Starts the program, and waits for its window.
    pub fn launch(&self, arguments: &[&str]) -> Window<'_> {
        self.attach(self.spawn(arguments))
    }

    pub fn spawn(&self, arguments: &[&str]) -> Process {
        // The program finds the engine beside itself.
        super::engine();
        let mut command = self.command(super::programs::gui());
        let errors = File::create(self.path("stderr")).unwrap();
        Process(command.args(arguments).stdin(Stdio::null()).stderr(errors).spawn().unwrap())
    }

    pub fn attach(&self, process: Process) -> Window<'_> {
        let address = format!("unix:path={}", self.path("bus").display());
        let bus = Bus::connect(&address, process.0.id());
        let bus = bus.unwrap_or_else(|| panic!("no window opened\n{}", self.read("stderr")));
        Window::new(self, process, bus)
    }

    /// Starts a server, and returns the line in which it says where it listens.
    fn serve(&mut self, program: &str, arguments: &str) -> String {
        let mut command = self.command(program);
        command.args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server =
            command.spawn().unwrap_or_else(|error| panic!("{program} is needed: {error}"));
        let mut line = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert!(!line.is_empty(), "{program} did not start");
        self.servers.insert(0, Process(server));
        line.trim().to_owned()
    }
}
