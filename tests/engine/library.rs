//! `lianzhu library`, and `convert` with the formats that people study in.

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::driver::{ENGINE, lianzhu};

/// A user with a folder of files, and an empty home.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        let folder = tempfile::tempdir().unwrap();
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("records/tests/samples/study");
        for entry in samples.read_dir().unwrap().map(Result::unwrap) {
            std::fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
        }
        Desk(folder)
    }

    fn run(&self, arguments: &str) -> Output {
        let mut command = lianzhu();
        command.current_dir(&self.0).env("XDG_DATA_HOME", self.0.path());
        command.args(shlex::split(arguments).unwrap()).output().unwrap()
    }

    fn text(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("library {arguments} --json"))).unwrap()
    }

    fn fails(&self, arguments: &str, status: i32, cause: &str) {
        let output = self.run(arguments);
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && stderr.contains(cause), "{stderr}");
        assert_eq!(output.stdout, b"");
    }

    /// Starts a shell's command, in which `$0` is the program.
    fn start(&self, script: &str) -> Child {
        let mut command = Command::new("sh");
        command
            .args(["-c", script, ENGINE])
            .current_dir(&self.0)
            .env("XDG_DATA_HOME", self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn games(&self) -> Value {
        self.json("games")["total"].clone()
    }
}

/// RenjuNet's XML without its end.
fn many_games(count: usize) -> String {
    let game = |id| format!("<game id='{id}'><move>h8 i9 i7 g9 a{}</move></game>\n", 1 + id % 15);
    "<database>".to_owned() + &(0..count).map(game).collect::<String>()
}

#[test]
fn add_counts_games_and_show_answers_in_the_askers_orientation() {
    let desk = Desk::new();
    for [added, duplicates] in [[4, 0], [0, 4]] {
        let report = desk.json("add games.rif.gz study.lib packed.db");
        let counts = ["added", "duplicates", "skipped"].map(|key| report[key].clone());
        assert_eq!(counts, [added, duplicates, 1].map(Value::from));
    }
    assert!(desk.0.path().join("lianzhu/library.sqlite").exists());
    let shown = desk.json("show --game renju --moves 'f10 h9 h8'");
    let counts = ["games", "black_wins", "white_wins", "draws"];
    assert_eq!(counts.map(|key| shown[key].clone()), [2, 1, 0, 1].map(Value::from));
    let expected = json!({
        "move": "g9", "games": 2, "black_wins": 1, "white_wins": 0, "draws": 1, "twins": [],
        "comment": null, "label": "好", "score": { "proven": "loss", "mate": -5 },
    });
    assert_eq!(shown["moves"][0], expected);
    assert_eq!(desk.json("show --game caro")["games"], 0);
    assert_eq!(desk.json("show --game renju --library elsewhere")["games"], 0);
    assert!(!desk.0.path().join("elsewhere").exists());
}

#[test]
fn an_evening_of_study_from_import_to_export() {
    let desk = Desk::new();
    assert_eq!(desk.text("library add playok.txt"), "Added 5 games (import 1)\n");
    assert_eq!(desk.json("players")["players"][0], json!({ "name": "opener", "games": 5 }));
    let worst = &desk.json("openings --player OPENER")["openings"][0];
    assert_eq!((&worst["moves"], &worst["losses"]), (&json!(["c3", "d4", "e6"]), &json!(2)));
    let lost = desk.json("games --player opener --result lost --side white --since 2026-03");
    assert_eq!((&lost["total"], &lost["games"][0]["id"]), (&json!(1), &json!(4)));
    assert!(desk.text("library get 4").contains("OD[swap]"));

    desk.text("library note --moves 'c3 d4 e6' --comment 'Take \u{1b}[31mBlack' --label f7=A");
    let expected = "standard, White to move: 4 games, Black won 2, White won 2, drawn 0\n\
        Take \u{FFFD}[31mBlack\nOn the board: j7 A\n\
        Move  Games  Black  White  Drawn  Label\n\
        j7        4      2      2      0  A\n";
    assert_eq!(desk.text("library show --moves 'm3 l4 k6'"), expected);

    assert_eq!(desk.text("library export out"), "out/games-1.sgf\nout/positions-1.sgf\n");
    desk.text("library delete 5");
    assert_eq!(desk.json("imports")["imports"][0]["name"], "playok.txt");
    assert_eq!(desk.json("undo")["removed"], 4);
    assert_eq!(desk.json("show --moves 'm3 l4 k6'")["labels"], json!({ "j7": "A" }));
    assert_eq!(desk.json("add out/games-1.sgf")["added"], 5);
}

#[test]
fn a_failure_names_its_cause_and_changes_nothing() {
    let desk = Desk::new();
    std::fs::write(desk.0.path().join("bad.sgf"), "(;B[hh];W[hh])").unwrap();
    for (arguments, status, cause) in [
        ("add playok.txt missing", 1, "missing: No such file"),
        ("add bad.sgf", 1, "bad.sgf: line 1, column 8: move 2: h8 is already taken"),
        ("add playok.txt --library study.lib", 1, "study.lib: this is not a Lianzhu library"),
        ("show --moves 'h8 h8'", 1, "h8 is already taken"),
        ("note --label z9=A", 1, "z9 is off the 15x15 board"),
        ("undo", 1, "there is no import to undo"),
        ("get 7", 1, "the library has no record 7"),
        ("games --since 01/02/2024", 2, "as in 2020, 2020-05 or 2020-05-17"),
        ("add game.pos --from nonesuch", 2, "expected one of sgf"),
    ] {
        desk.fails(&format!("library {arguments}"), status, cause);
    }
    assert_eq!(desk.games(), 0);
    assert_eq!(desk.json("add bad.sgf playok.txt")["skipped"], 1);
}

#[test]
fn convert_tells_a_format_by_content_extension_or_from_and_writes_a_library() {
    let desk = Desk::new();
    std::fs::copy(desk.0.path().join("game.pos"), desk.0.path().join("unnamed")).unwrap();
    desk.fails("convert unnamed --to moves", 1, "--from");
    assert_eq!(desk.text("convert unnamed --from pos --to moves"), "h8 i9 i7 pass a15\n");
    desk.text("convert game.rec --to sgf --out saved.pos");
    assert_eq!(desk.text("convert saved.pos --to moves"), "h8 i9 a15\n");
    assert_eq!(desk.text("convert playok.txt --index 4 --to moves"), "c3 d4 e6 f7 g8 h9 i9\n");

    desk.text("convert study.lib --to sgf --out study.sgf");
    desk.text("convert study.sgf --to lib --out-encoding gbk --out again.lib");
    assert_eq!(desk.text("convert again.lib --to sgf"), desk.text("convert study.lib --to sgf"));
    let printed = desk.run("convert study.lib --to lib").stdout;
    assert_eq!(printed, std::fs::read(desk.0.path().join("again.lib")).unwrap());
    assert!(desk.text("convert study.lib --game standard --to sgf").contains("RU[standard]"));
    desk.fails("convert game.sav --to lib", 1, "lib holds only 15x15 games");
    desk.fails("convert games.rif --to sgf --out games.rif", 1, "the part that could be read");
}

#[test]
#[cfg(unix)]
fn an_import_that_is_killed_or_runs_out_of_room_leaves_the_library_as_it_was() {
    let desk = Desk::new();
    desk.text("library add playok.txt");
    // A pipe holds so little that most of the games are in the transaction once it has taken them.
    let mut import = desk.start("exec $0 library add -");
    import.stdin.as_mut().unwrap().write_all(many_games(5000).as_bytes()).unwrap();
    assert_eq!(desk.games(), 5);
    import.kill().unwrap();
    import.wait().unwrap();
    assert_eq!(desk.games(), 5);

    std::fs::write(desk.0.path().join("many.rif"), many_games(5000) + "</database>").unwrap();
    let cramped = desk.start("trap '' XFSZ; ulimit -f 400; exec $0 library add many.rif");
    let output = cramped.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("library.sqlite: "));
    let full = desk.start("trap '' XFSZ; ulimit -f 0; exec $0 library games");
    assert!(full.wait_with_output().unwrap().stdout.ends_with(b"\n5 games\n"));
    assert_eq!(desk.json("add many.rif")["added"], 5000);
}

#[test]
#[cfg(unix)]
fn programs_that_make_and_fill_one_library_at_once_all_succeed() {
    let desk = Desk::new();
    let files = ["playok.txt", "games.rif", "playok.txt", "games.bdt", "games.rif", "study.lib"];
    for import in files.map(|file| desk.start(&format!("$0 library add {file}"))) {
        let output = import.wait_with_output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    assert_eq!(desk.games(), 11);
}
