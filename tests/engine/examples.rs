//! The Python engine and front end in examples/.

use lianzhu_client::{Client, Spec};
use lianzhu_protocol::Go;
use lianzhu_rules::{Game, Rules};

use crate::check::check;
use crate::driver::{ENGINE, PATIENCE, launch};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples");

fn engine() -> Spec {
    let args = vec![format!("{FOLDER}/engine.py")];
    Spec { cmd: Some("python3".to_owned()), args, ..Spec::default() }
}

#[test]
fn the_example_engine_passes_check() {
    let (status, text) = check(&engine(), PATIENCE.as_secs());
    assert!(status == 0 && text.ends_with(" 0 failed, 0 skipped\n"), "{text}");
}

#[test]
fn the_example_engine_wins_at_once_and_otherwise_blocks() {
    let mut client = Client::launch(&engine(), &launch()).unwrap();
    for (moves, best) in [("a1 b1 a2 b2", "a3"), ("a1 b2 a2", "a3"), ("a1", "b2")] {
        let game = Game::from_text(Rules::TICTACTOE, moves).unwrap();
        assert_eq!(client.search(&game, &Go::default(), PATIENCE).unwrap().best.to_string(), best);
    }
}

#[test]
fn the_example_front_end_plays_a_whole_game() {
    let mut python = assert_cmd::Command::new("python3");
    python.args([&format!("{FOLDER}/frontend.py"), "tictactoe", ENGINE]).timeout(PATIENCE);
    let assert = python.write_stdin("a3\nz9\nb3\nc3\na2\n").assert().success().stderr("");
    let text = String::from_utf8_lossy(&assert.get_output().stdout);
    assert!(text.contains("z9 is not a free point") && text.contains(" 3 X X O\n"), "{text}");
    assert!(text.ends_with("You lose\n"), "{text}");
}
