//! The Lab: what it asks of an engine, and how it shows the answers.

use lianzhu_arena::analysis::{Family, Offered, Row};
use lianzhu_protocol::Reply;
use lianzhu_rules::{Steps, Trace};

use super::*;
use crate::view::lab::{PanelView, TreeView};

/// An engine's answer with these `tree` lines.
fn answer_with(lines: &str) -> Row {
    let mut nodes = Vec::new();
    let mut taken = Vec::new();
    for line in lines.lines() {
        match format!("tree {line}").parse().unwrap() {
            Reply::TreeNode(_, node) => nodes.push(node),
            Reply::TreeStep(step) => taken.push(step),
            other => panic!("{other:?}"),
        }
    }
    let tree = Some(Trace { nodes, complete: true, steps: Some(Steps { taken, complete: true }) });
    let answer = Answer { best: Move::Pass, lines: Vec::new(), tree, elapsed: Duration::ZERO };
    Row { name: String::new(), answer, stopped: false, verdict: None }
}

/// The Lab, with an engine whose algorithms have names that ours has not.
fn lab(rules: &str, moves: &str, tab: LabTab) -> Rig {
    let mut rig = Rig::after(rules, moves);
    rig.send(EngineEvent::Identified(rig.job().0, Ok(Default::default())));
    rig.send(LabEvent::Show(tab));
    rig.send(Event::Show(Page::Lab));
    let kinds =
        [("treeless", None), ("plain", Some(Family::Minimax)), ("clever", Some(Family::AlphaBeta))];
    let offered = kinds.map(|(name, family)| Offered { name: name.to_owned(), family });
    rig.send(LabEvent::Found(rig.job().0, Ok(Box::new(Found::Algorithms(offered.into())))));
    rig
}

fn showing(moves: &str, lines: &str) -> Rig {
    let mut rig = lab("tictactoe", moves, LabTab::Tree);
    rig.send(LabEvent::Found(rig.job().0, Ok(Box::new(Found::Tree(Some(answer_with(lines)))))));
    rig
}

fn tree(rig: &Rig) -> TreeView {
    let PanelView::Tree(tree) = view::lab(&rig.model).panel else { panic!("another panel shows") };
    *tree
}

fn titles(rig: &Rig) -> Vec<String> {
    tree(rig).cards.into_iter().map(|card| card.title).collect()
}

fn lab_job(rig: &Rig) -> &LabJob {
    let (_, Job::Lab(_, _, job)) = rig.job() else { panic!("{:?}", rig.job()) };
    job
}

#[test]
fn a_tree_is_offered_for_whichever_algorithm_records_one_and_first_for_one_that_prunes() {
    let rig = lab("tictactoe", "", LabTab::Tree);
    assert_eq!(tree(&rig).algorithms, ["plain", "clever"]);
    let LabJob::Tree(search) = lab_job(&rig) else { panic!("no tree was asked for") };
    assert_eq!(search.engines[0].go.algo.as_deref(), Some("clever"));
}

#[test]
fn depth_first_searches_share_a_depth_and_keep_near_the_stones_of_a_large_board() {
    for (rules, moves, depth, near) in
        [("tictactoe", "b2", 8, 0), ("gomoku", "h8", 4, 1), ("7x7x4", "", 4, 1)]
    {
        let rig = lab(rules, moves, LabTab::Comparison);
        let LabJob::Comparison(comparison) = lab_job(&rig) else { panic!() };
        let keys: Vec<_> = comparison.engines.iter().map(|it| (it.go.depth, it.go.near)).collect();
        assert_eq!(keys, [(None, None), (Some(depth), Some(near)), (Some(depth), Some(near))]);
    }
}

#[test]
fn a_wide_tree_unfolds_a_page_at_a_time_and_its_cards_never_overlap() {
    let children = (3..14).map(|id| format!("\nnode {id} parent 0 move a1 minimax"));
    let start = "node 0 minimax\nnode 1 parent 0 move a1 minimax\nnode 2 parent 1 move b1 minimax";
    let mut rig = showing("", &children.fold(start.to_owned(), |lines, line| lines + &line));
    rig.send(LabEvent::Step(TreeStep::Choose(Branch::Node(1))));
    let cards = tree(&rig).cards;
    let columns =
        |depth| cards.iter().filter(|it| it.depth == depth).map(|it| it.column).collect::<Vec<_>>();
    assert_eq!((columns(0), columns(2)), (vec![4.5], vec![0.0]));
    assert_eq!(columns(1), (0..10).map(f64::from).collect::<Vec<_>>());
    assert_eq!(cards.last().unwrap().branch, Branch::More(0));
    rig.send(LabEvent::Step(TreeStep::Choose(Branch::More(0))));
    assert_eq!(tree(&rig).cards.len(), 14);
}

#[test]
fn a_cut_off_says_why_and_prunes_nothing_before_it_comes() {
    let mut rig = showing(
        "b2 a3 a1 c3",
        "node 0 alphabeta value cp 0 bound exact
         node 1 parent 0 move b3 alphabeta value cp 0 bound exact
         node 2 parent 0 move a2 alphabeta value loss 2 bound upper alpha cp 0 pruned c2 b1 c1
         node 3 parent 2 move b3 alphabeta value loss 2 bound exact alpha cp 0
         step 0 enter
         step 1 enter
         step 1 return cp 0 bound exact by table
         step 0 update cp 0 alpha cp 0
         step 2 enter
         step 3 enter
         step 3 return loss 2 bound exact by rules
         step 2 update loss 2 alpha cp 0 beta loss 2
         step 2 cutoff because 0",
    );
    rig.send(LabEvent::Step(TreeStep::To(8)));
    assert_eq!(titles(&rig), ["Root: ?", "b3: 0", "a2: ?", "b3: loss 1"]);
    rig.send(LabEvent::Step(TreeStep::Next));
    assert_eq!(titles(&rig).last().unwrap(), "3 pruned");
    assert_eq!(
        tree(&rig).sentence,
        "Cut-off, as α ≥ β: with b3, MIN (O) makes this position worth ≤ loss 1, but MAX (X) is \
         already sure of 0 by playing b3 and need never come here, so the 3 moves left are skipped."
    );
    let code = view::lab(&rig.model).code;
    assert_eq!(code.lines[code.current.unwrap()].1, "if α ≥ β: skip the other moves");
}

#[test]
fn simulations_are_shown_for_the_side_to_move_at_the_root_on_every_row() {
    let mut rig = showing(
        "b2 b1",
        "node 0 mcts visits 5 mean 0.2 bonus 0 proven loss
         node 1 parent 0 move a1 mcts visits 4 mean 0.75 bonus 0.5
         node 2 parent 1 move c3 mcts visits 3 mean 0.1 bonus 0.25
         step 0 iteration
         step 1 expand
         step 2 expand
         step 1 select c3 among c3 0.1 0.25
         step 2 judge 0 by playout a3 c1 a2",
    );
    rig.send(LabEvent::Step(TreeStep::Choose(Branch::Node(1))));
    assert_eq!(titles(&rig), ["Root: win", "a1: 0.75", "c3: 0.90"]);
    rig.send(LabEvent::Step(TreeStep::To(4)));
    assert!(tree(&rig).sentence.ends_with("lowest: 0.900 − 0.250 = 0.650."));
    rig.send(LabEvent::Step(TreeStep::Next));
    assert!(tree(&rig).sentence.ends_with("X wins, which counts 1 for X."));
    assert_eq!(view::lab(&rig.model).scene.preview.len(), 5);
}

#[test]
fn steps_that_make_no_sense_break_nothing() {
    use rand::RngExt;
    let mut random: rand::rngs::Xoshiro256PlusPlus = rand::SeedableRng::seed_from_u64(1);
    let kinds = [
        "enter",
        "iteration",
        "expand prior 7",
        "cutoff because 1",
        "update win 0",
        "select z26 among",
        "select a1 among a1 -3 9",
        "judge 5 by playout z26 a1 pass",
        "backup visits 0 mean 2",
        "return draw bound lower by children",
        "backup visits 18446744073709551615 mean 0",
    ];
    for root in ["node 0 alphabeta pruned z26", "node 0 mcts visits 0 mean 0 bonus 0"] {
        let mut lines =
            format!("{root}\nnode 1 parent 0 move a1 minimax\nnode 2 parent 1 move z26 minimax");
        for _ in 0..300 {
            let kind = kinds[random.random_range(0..kinds.len())];
            lines += &format!("\nstep {} {kind}", random.random_range(0..3));
        }
        let mut rig = showing("", &lines);
        for taken in 1..=300 {
            rig.send(LabEvent::Step(TreeStep::Next));
            assert_eq!(tree(&rig).taken, Some(taken));
        }
    }
}
