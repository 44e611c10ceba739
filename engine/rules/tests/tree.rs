//! Editing a game tree.

use lianzhu_rules::{Game, GameTree, IllegalMove, NodeId, Rules, Side};

fn add_line(tree: &mut GameTree, moves: &str) -> NodeId {
    (moves.split(' '))
        .fold(NodeId::ROOT, |node, next| tree.add(node, next.parse().unwrap()).unwrap())
}

fn game(moves: &str) -> Game {
    Game::from_text(Rules::GOMOKU, moves).unwrap()
}

#[test]
fn a_known_move_is_found_and_a_new_one_is_a_variation() {
    let mut tree = GameTree::from_game(&game("h8 i9 i7"));
    assert_eq!(add_line(&mut tree, "h8 i9 i7"), tree.main_end());
    assert!(!tree.has_variations());
    let side_line = add_line(&mut tree, "h8 h9 g7");
    assert!(tree.has_variations());
    assert_eq!(tree.game_at(side_line), game("h8 h9 g7"));
    assert_eq!(tree.main_game(), game("h8 i9 i7"));
}

#[test]
fn an_illegal_move_leaves_the_tree_as_it_was() {
    let mut tree = GameTree::from_game(&game("h8"));
    let taken = "h8".parse().unwrap();
    assert!(matches!(tree.add(tree.main_end(), taken), Err(IllegalMove::Taken(_))));
    assert_eq!(tree, GameTree::from_game(&game("h8")));
}

#[test]
fn promoting_reorders_every_fork_on_the_way() {
    let mut tree = GameTree::from_game(&game("h8 i9"));
    add_line(&mut tree, "g7 g8");
    let deep = add_line(&mut tree, "g7 f6");
    tree.promote(deep);
    assert_eq!(tree.main_game(), game("g7 f6"));
    assert_eq!(tree.nodes().count(), 6);
}

#[test]
fn removing_a_variation_keeps_the_other_nodes_valid() {
    let mut tree = GameTree::from_game(&game("h8 i9 i7"));
    let kept = add_line(&mut tree, "h8 h9");
    tree.remove(tree.path(tree.main_end())[2]);
    assert_eq!(tree.main_end(), kept);
    assert_eq!(tree, GameTree::from_game(&game("h8 h9")));
}

#[test]
fn set_up_stones_and_the_side_to_move_stay_at_the_root() {
    let mut played = Game::from_fen(Rules::TICTACTOE, "3/1x1/3 o").unwrap();
    played.play("a1".parse().unwrap()).unwrap();
    let tree = GameTree::from_game(&played);
    assert_eq!((tree.start().stone_count(), tree.start().to_move()), (1, Side::White));
    assert_eq!(tree.main_game(), played);
}

#[test]
fn putting_back_a_list_of_children_undoes_a_removal_with_its_notes() {
    let mut tree = GameTree::from_game(&game("h8 i9 i7"));
    let deep = add_line(&mut tree, "g7 f6");
    add_line(&mut tree, "a1");
    tree.notes_mut(deep).append_comment("sharp");
    let (before, firsts): (_, Vec<_>) = (tree.clone(), tree.children(NodeId::ROOT).collect());
    tree.remove(firsts[1]);
    assert!(!tree.contains(deep) && tree.contains(firsts[2]));
    assert_eq!(tree.nodes().count(), 5);
    tree.set_children(NodeId::ROOT, &firsts);
    assert_eq!(tree, before);
}
