//! Engines that are missing, silent, dead, flooding or cheating.

use std::time::Duration;
use std::{fs, thread};

use lianzhu_client::{Answer, Client, Exit, Failure, FailureKind, Launch, Process, Protocol, Spec};
use lianzhu_protocol::Go;
use lianzhu_rules::{Game, Rules};
use strum::VariantArray;

use crate::driver::{PATIENCE, launch, mock};

/// A wait that is meant to run out.
const BRIEF: Duration = Duration::from_millis(200);

fn first_move(spec: &Spec, timeout: Duration) -> Result<Answer, Failure> {
    Client::launch(spec, &launch())?.search(&Game::new(Rules::GOMOKU), &Go::default(), timeout)
}

fn fault(arguments: &str, proto: Protocol, timeout: Duration) -> Failure {
    first_move(&Spec { proto, ..mock(arguments) }, timeout).unwrap_err()
}

#[test]
fn a_program_that_cannot_start_is_named() {
    let failure = |spec: &str| first_move(&spec.parse().unwrap(), PATIENCE).unwrap_err().kind;
    assert_eq!(failure("cmd='no such engine'"), FailureKind::NotFound("no such engine".into()));
    assert_eq!(failure("dir=no/such/folder"), FailureKind::NoFolder("no/such/folder".into()));
}

#[test]
fn a_silent_handshake_ends_at_the_deadline_or_when_cancelled() {
    for &proto in Protocol::VARIANTS {
        let spec = Spec { proto, ..mock("mute") };
        let failure = Client::launch(&spec, &Launch { patience: BRIEF, ..launch() }).err().unwrap();
        assert_eq!(failure.kind, FailureKind::NoHandshake(proto, BRIEF));
    }
    let launch = launch();
    let remote = launch.remote.clone();
    let log = std::sync::Arc::new(move |_: &_| {
        let remote = remote.clone();
        thread::spawn(move || remote.cancel());
    });
    let failure =
        Client::launch(&mock("mute"), &Launch { log: Some(log), ..launch }).err().unwrap();
    assert_eq!(failure.kind, FailureKind::Cancelled);
}

#[test]
fn a_hang_and_a_flood_both_end_at_the_deadline() {
    for proto in [Protocol::Uci, Protocol::Gomocup] {
        for arguments in ["hang", "flood"] {
            assert_eq!(fault(arguments, proto, BRIEF).kind, FailureKind::Silence(BRIEF));
        }
    }
}

#[test]
fn a_death_gives_the_status_and_the_last_lines() {
    for &proto in Protocol::VARIANTS {
        let failure = fault("die", proto, PATIENCE);
        assert_eq!(failure.kind, FailureKind::Exited(Exit::Status(3)));
        assert_eq!(failure.last_lines.last().unwrap(), "mock: out of cheese");
    }
    assert_eq!(
        fault("close", Protocol::Uci, PATIENCE).kind,
        FailureKind::Exited(Exit::ClosedOutput)
    );
}

#[test]
fn an_answer_that_is_no_move_is_quoted() {
    let bad = |text: &str| FailureKind::BadMove(text.to_owned());
    assert_eq!(fault("gibberish", Protocol::Uci, PATIENCE).kind, bad("e2e4"));
    assert_eq!(fault("none", Protocol::Uci, PATIENCE).kind, bad("none"));
    assert_eq!(fault("offboard", Protocol::Gomocup, PATIENCE).kind, bad("99,99"));
}

#[test]
fn junk_on_both_pipes_is_drained_and_little_of_it_is_kept() {
    let mut client = Client::launch(&mock("noise"), &launch()).unwrap();
    let answer = client.search(&Game::new(Rules::TICTACTOE), &Go::default(), PATIENCE).unwrap();
    assert_eq!(answer.best.to_string(), "a3");
    assert!(client.transcript().to_string().len() < 50_000);
}

#[test]
fn a_move_that_is_given_twice_is_not_taken_for_the_next() {
    let mut client = Client::launch(&mock("twice"), &launch()).unwrap();
    for (moves, best) in [("", "a3"), ("a3 b3", "c3")] {
        let game = Game::from_text(Rules::TICTACTOE, moves).unwrap();
        assert_eq!(client.search(&game, &Go::default(), PATIENCE).unwrap().best.to_string(), best);
    }
}

#[test]
fn a_gomocup_engine_that_drops_lines_after_its_move_is_waited_for() {
    let spec = Spec { proto: Protocol::Gomocup, ..mock("drowsy --delay 0.05") };
    let mut client = Client::launch(&spec, &launch()).unwrap();
    for (game, moves, best) in
        [("gomoku", "", "a15"), ("gomoku", "a15 b15", "c15"), ("renju", "", "a15")]
    {
        let game = Game::from_text(game.parse().unwrap(), moves).unwrap();
        assert_eq!(client.search(&game, &Go::default(), PATIENCE).unwrap().best.to_string(), best);
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::PermissionsExt;

    use super::*;
    use crate::driver::MOCK;

    #[test]
    fn a_signal_is_told_from_an_exit() {
        assert_eq!(
            fault("crash", Protocol::Uci, PATIENCE).kind,
            FailureKind::Exited(Exit::Signal(9))
        );
    }

    #[test]
    fn a_path_with_spaces_works_once_it_is_executable() {
        let folder = tempfile::Builder::new().prefix("my engines ").tempdir().unwrap();
        let path = folder.path().join("a mock's bot");
        // Copied by another process: a file that a thread of ours has open for writing cannot be run.
        std::process::Command::new("cp").arg(MOCK).arg(&path).status().unwrap();
        let spec = Spec { cmd: Some(path.display().to_string()), ..Spec::default() };
        fs::set_permissions(&path, fs::Permissions::from_mode(0o644)).unwrap();
        assert_eq!(
            first_move(&spec, PATIENCE).unwrap_err().kind,
            FailureKind::NotExecutable(path.clone())
        );
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        first_move(&spec.to_string().parse().unwrap(), PATIENCE).unwrap();
        let inside = format!("dir='{}' cmd=\"./a mock's bot\"", folder.path().display());
        first_move(&inside.parse().unwrap(), PATIENCE).unwrap();
    }

    #[test]
    fn writing_to_an_engine_that_never_reads_does_not_block() {
        let mut process = Process::spawn(&mock("mute"), &launch()).unwrap();
        let failure = (0..100_000).find_map(|_| process.send(&"isready\n".repeat(100)).err());
        assert_eq!(failure.unwrap().kind, FailureKind::NotReading);
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::path::Path;
    use std::time::Instant;

    use super::*;
    use crate::driver::{ENGINE, MOCK};

    /// Waits until a process that is not our child has ended. Nobody may be there to reap it.
    fn await_death(id: &str) {
        let deadline = Instant::now() + PATIENCE;
        let state = || fs::read_to_string(format!("/proc/{id}/stat"));
        while state().is_ok_and(|state| !state.contains(") Z ")) {
            assert!(Instant::now() < deadline, "process {id} lives on");
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// A mock engine behind a shell, which first prints a process number.
    fn wrapped(script: &str) -> Spec {
        let args = ["-c", script, MOCK].map(str::to_owned).into();
        Spec { cmd: Some("sh".to_owned()), args, ..Spec::default() }
    }

    #[test]
    fn an_engine_that_ignores_quit_is_killed_and_reaped() {
        for end in [Client::quit, drop] {
            let client = Client::launch(&mock("immortal"), &launch()).unwrap();
            let entry = format!("/proc/{}", client.process_id());
            assert!(Path::new(&entry).exists());
            end(client);
            assert!(!Path::new(&entry).exists());
        }
    }

    #[test]
    fn what_a_wrapper_script_started_ends_with_it() {
        let spec = wrapped("python3 \"$0\" mute & echo $!; wait");
        let mut process = Process::spawn(&spec, &launch()).unwrap();
        let id = process.read_line(Instant::now() + PATIENCE).unwrap().unwrap();
        drop(process);
        await_death(&id);
    }

    #[test]
    fn an_engine_outlives_the_thread_that_launched_it() {
        let launching = thread::spawn(|| Client::launch(&mock("late --delay 0.1"), &launch()));
        let mut client = launching.join().unwrap().unwrap();
        client.search(&Game::new(Rules::TICTACTOE), &Go::default(), PATIENCE).unwrap();
    }

    #[test]
    fn an_engine_that_ignores_its_input_dies_when_its_client_is_killed() {
        let engine =
            wrapped("echo id name =$$=; echo uciok; echo readyok; exec python3 \"$0\" mute");
        let args = vec!["play".to_owned(), "-e".to_owned(), engine.to_string()];
        let play = Spec { cmd: Some(ENGINE.to_owned()), args, ..Spec::default() };
        let mut process = Process::spawn(&play, &launch()).unwrap();
        let greeting = process.read_line(Instant::now() + PATIENCE).unwrap().unwrap();
        drop(process);
        await_death(greeting.split('=').nth(1).unwrap());
    }

    /// `lianzhu match` against an engine that writes its process number to a file when it is asked to
    /// move, and then does `thinking`. Returns the match and that number.
    fn match_in_thought(thinking: &str, limit: &str, folder: &Path) -> (Process, String) {
        let script = format!(
            "while read -r word rest; do case $word in
                uci) echo uciok;; isready) echo readyok;;
                go) echo $$ > new; mv new id; {thinking};;
            esac; done"
        );
        fs::write(folder.join("bot"), script).unwrap();
        let engine = format!("{} {limit}", wrapped("sh bot; exit"));
        let args = ["match", "--games", "1", "--openings", "none", "-e", &engine, "-e", "depth=1"];
        let spec = Spec {
            args: args.map(str::to_owned).into(),
            dir: Some(folder.display().to_string()),
            ..Spec::default()
        };
        let runner = Process::spawn(&spec, &launch()).unwrap();
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Ok(id) = fs::read_to_string(folder.join("id")) {
                return (runner, id.trim().to_owned());
            }
            assert!(Instant::now() < deadline, "{}", runner.transcript());
            thread::sleep(Duration::from_millis(10));
        }
    }

    fn signal(process: &Process, name: &str) {
        let command = format!("kill -s {name} {}", process.id());
        assert!(
            std::process::Command::new("sh").args(["-c", &command]).status().unwrap().success()
        );
    }

    #[test]
    fn an_engine_behind_a_wrapper_dies_however_its_client_is_ended() {
        for name in ["TERM", "HUP", "KILL"] {
            let folder = tempfile::tempdir().unwrap();
            let (runner, id) = match_in_thought("exec sleep 600", "depth=1", folder.path());
            signal(&runner, name);
            await_death(&id);
        }
    }

    #[test]
    fn time_for_which_the_runner_was_suspended_is_not_the_engines() {
        for limit in ["movetime=2000", "tc=3+0"] {
            let folder = tempfile::tempdir().unwrap();
            // It makes one move, once it is let, and then quits the game.
            let thinking = "[ -e moved ] && exit 7; touch moved
                until [ -e go ]; do sleep 0.05; done; echo bestmove b2";
            let (mut runner, _) = match_in_thought(thinking, limit, folder.path());
            signal(&runner, "STOP");
            fs::write(folder.path().join("go"), "").unwrap();
            thread::sleep(Duration::from_secs(4));
            signal(&runner, "CONT");
            runner.end(PATIENCE);
            let transcript = runner.transcript().to_string();
            assert!(transcript.contains("in 2 moves, Black forfeits by crash"), "{transcript}");
        }
    }
}
