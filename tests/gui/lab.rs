//! The Lab.

use crate::harness::{Desktop, Window};

fn lab<'a>(desktop: &'a Desktop, game: &str, moves: &str) -> Window<'a> {
    desktop.write("game.txt", moves);
    let window = desktop.launch(&["--game", game, "game.txt"]);
    window.sees("Engine Analysis");
    window.keys("alt+3");
    window.sees("Search Tree");
    window
}

#[test]
fn the_algorithms_are_compared_and_a_tree_unfolds() {
    let desktop = Desktop::new();
    let window = desktop.launch(&[]);
    window.press("Lab");
    for name in ["549,946", "20,866", "b2, draw", "a3 ✓", "This position is solved*"] {
        window.sees(name);
    }
    window.press("Search Tree");
    window.sees("20,866 nodes, depth 9");
    window.press("a3: 0*");
    window.sees("a3 · Its value for X is 0.");
    window.quit();
}

#[test]
fn a_win_has_one_number_and_a_replay_finds_it_only_at_the_end() {
    let desktop = Desktop::new();
    let window = lab(&desktop, "tictactoe", "b2 b1");
    window.keys("ctrl+2");
    for name in ["a3, win 3", "a3: win 3*", "Root: win 3*"] {
        window.sees(name);
    }
    window.keys("bracketleft");
    window.sees("The search starts*");
    window.sees("Root: ?, α = −∞, β = +∞");
    assert_eq!(window.count("*win 3*"), 0);
    window.keys("period slash period");
    window.sees("a3 is worth win 3, the best yet for MAX (X), so α rises to win 3.");
    window.sees("Root: ?, α = win 3, β = +∞");
    window.sees("Current line: MAX: *");
    window.keys("comma");
    window.sees("Root: ?, α = −∞, β = +∞");

    let spread = || window.place_of("b3: *").0 - window.place_of("a3: *").0;
    window.keys("bracketright");
    window.sees("Root: win 3*");
    window.until("cards of full size", || (spread() == 98).then_some(()));
    window.keys("minus");
    window.until("smaller cards", || (spread() < 85).then_some(()));

    window.click("Whose tree to show");
    window.xdotool(&["sleep", "0.5", "key", "End", "Up", "Return"]);
    window.sees("Root: win, * visits");
    window.keys("period slash slash slash slash slash slash slash period period");
    window.sees("Select: MAX (X) takes *");
    window.sees("= UCT");
    // Where the mean is 0, the sum is the same number.
    assert!(window.count("1.967") >= 7, "every child has its bonus");
    window.quit();
}

#[test]
fn on_a_large_board_alphabeta_blocks_a_three_and_each_evaluator_says_what_it_sees() {
    let desktop = Desktop::new();
    let window = lab(&desktop, "gomoku", "h8 i9 g8 i10 f8");
    window.sees("The share of its visits*");
    window.sees("Value for White");
    window.keys("ctrl+2");
    window.sees("* nodes, depth 4");
    window.keys("comma");
    window.sees_any(&["*: MAX (White) plays e8, *", "*: MAX (White) plays i8, *"]);
    window.keys("ctrl+3");
    window.sees("Points that make an open four");
    window.press("network  *");
    window.sees("Black h8");
    window.quit();
}

#[test]
fn an_experiment_exports_its_counts_and_a_learned_network_plays() {
    let desktop = Desktop::new();
    let window = lab(&desktop, "tictactoe", "b2 b1 a1");
    window.keys("ctrl+4");
    window.press("Run");
    window.sees("alphabeta ordering=true table=true");
    window.sees("Run");
    window.press("Export as CSV…");
    window.choose_file("^Export", desktop.path("nodes.csv").to_str().unwrap());
    let text =
        window.until("the file", || Some(desktop.read("nodes.csv")).filter(|it| !it.is_empty()));
    assert!(text.starts_with("search,depth,nodes,milliseconds\nminimax,1,7,"), "{text}");
    assert_eq!(text.lines().count(), 1 + 4 * 6);

    window.click("Nodes against depth");
    window.xdotool(&["sleep", "0.5", "key", "End", "Return"]);
    window.sees("A network starts from random weights*");
    window.press("Run");
    window.sees("Move loss");
    window.press("Stop");
    window.sees("Train Further");
    window.press("Play Against It");
    window.sees("My network, Tic-Tac-Toe · puct");
    window.press("b2");
    window.sees("*, O");
    window.quit();
}
