//! Ends an engine's process group if this program dies without doing so.
//!
//! A killed program runs no code, and a signal to a wrapper script does not reach the engine behind
//! it. So a shell waits on a pipe from us, which closes however we end, and then kills the group.

use std::process::{Child, Command, Stdio};

/// Dropping it calls the watch off.
pub(crate) struct Watchdog(Child);

impl Watchdog {
    /// `None` where there is no shell. Windows needs none: it ends a job with its owner.
    pub fn start(group: u32) -> Option<Watchdog> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", r#"read _; kill -s KILL -- "-$0""#, &group.to_string()]);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // What is sent to our own group must not end it too.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut shell, 0);
        cfg!(unix).then(|| shell.spawn().ok())?.map(Watchdog)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
