//! What differs between systems in starting and ending a child. All of the crate's `unsafe` is here.

pub(crate) use imp::*;

#[cfg(unix)]
#[allow(unsafe_code)]
mod imp {
    use std::os::fd::AsRawFd;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, ChildStdin, Command, ExitStatus};

    /// Puts the child in a process group of its own: Ctrl-C then reaches us and not the engine, and
    /// the programs that a wrapper script starts can be ended with it. On Linux the child is also
    /// killed when the thread that starts it ends, as it does if we are killed.
    pub fn isolate(command: &mut Command) {
        command.process_group(0);
        #[cfg(target_os = "linux")]
        // SAFETY: between fork and exec the closure makes one system call, and touches no memory.
        unsafe {
            command.pre_exec(|| {
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                Ok(())
            });
        }
    }

    /// Makes a write to a full pipe fail instead of waiting.
    pub fn never_block(pipe: &ChildStdin) {
        // SAFETY: the descriptor is open while `pipe` is borrowed, and no memory is passed.
        unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
    }

    /// Kills whatever is left in the child's process group.
    pub fn kill_group(child: &Child) {
        if let Ok(group) = libc::pid_t::try_from(child.id()) {
            // SAFETY: no memory is passed.
            unsafe { libc::killpg(group, libc::SIGKILL) };
        }
    }

    pub fn signal(status: ExitStatus) -> Option<i32> {
        status.signal()
    }

    pub fn is_not_a_program(error: &std::io::Error) -> bool {
        error.raw_os_error() == Some(libc::ENOEXEC)
    }
}

#[cfg(not(unix))]
mod imp {
    use std::process::{Child, ChildStdin, Command, ExitStatus};

    pub fn isolate(_command: &mut Command) {
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(_command, CREATE_NO_WINDOW);
        }
    }

    pub fn never_block(_: &ChildStdin) {}

    pub fn kill_group(_: &Child) {}

    pub fn signal(_: ExitStatus) -> Option<i32> {
        None
    }

    pub fn is_not_a_program(error: &std::io::Error) -> bool {
        const ERROR_BAD_EXE_FORMAT: i32 = 193;
        error.raw_os_error() == Some(ERROR_BAD_EXE_FORMAT)
    }
}
