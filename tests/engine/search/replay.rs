//! A replay shows, at each step, what a search that was really stopped there knew.

use lianzhu_arena::analysis::{Known, Replay};
use lianzhu_client::{Answer, Client, Spec};
use lianzhu_protocol::Go;
use lianzhu_rules::{
    Bound, Game, Move, Outcome, ResultSource, Score, StepKind, TraceDetail, Verdict, Weighed,
};

use crate::driver::{PATIENCE, launch};

/// The protocol has four decimals.
const ROUNDING: f64 = 2e-4;

struct Searches {
    client: Client,
    game: Game,
    go: Go,
}

impl Searches {
    fn new(rules: &str, moves: &str, keys: &str) -> Searches {
        let spec: Spec = format!("{keys} seed=7 steps=100000 option.Hash=4").parse().unwrap();
        let game = Game::from_text(rules.parse().unwrap(), moves).unwrap();
        Searches { client: Client::launch(&spec, &launch()).unwrap(), game, go: spec.go }
    }

    fn answer(&mut self, changes: Go) -> Answer {
        self.client.search(&self.game, &changes.or(&self.go), PATIENCE).unwrap()
    }

    fn replay(&mut self) -> Replay {
        let trace = self.answer(Go::default()).tree.unwrap();
        assert!(trace.complete && trace.steps.as_ref().unwrap().complete);
        Replay::new(trace)
    }
}

fn reached(replay: &Replay) -> Vec<Known> {
    let nodes = 0..replay.trace().nodes.len();
    nodes.map(|node| replay.known(node)).filter(|known| known.reached).collect()
}

/// The engine can be stopped before any node, and then tells the values that have returned.
#[test]
fn alphabeta_stopped_before_each_node_knows_what_the_replay_shows_there() {
    for (rules, moves, keys) in [
        ("tictactoe", "b2 b1 a1", "algo=alphabeta depth=6"),
        ("tictactoe", "b2 a1", "algo=alphabeta depth=4 table=true ordering=true"),
        ("tictactoe", "b2 b1 a1", "algo=alphabeta depth=3 multipv=6"),
        ("tictactoe", "b2 b1 a1 c3", "algo=minimax depth=3"),
        ("renju", "h8 i9 g8", "algo=alphabeta depth=2 near=1 eval=pattern"),
    ] {
        let mut searches = Searches::new(rules, moves, keys);
        let mut replay = searches.replay();
        for (place, step) in replay.steps().to_vec().iter().enumerate().skip(1) {
            if step.kind != StepKind::Enter {
                continue;
            }
            replay.seek(place);
            let stopped = searches.answer(Go { nodes: Some(step.node as u64), ..Go::default() });
            let nodes = stopped.tree.unwrap().nodes;
            assert_eq!(reached(&replay).len(), nodes.len(), "{keys}, step {place}");
            for (known, node) in reached(&replay).iter().zip(&nodes) {
                match &node.detail {
                    TraceDetail::AlphaBeta { value, pruned, .. } => {
                        assert_eq!(known.value, *value, "{keys}, step {place}");
                        assert!(known.cut_off || pruned.is_empty());
                    }
                    TraceDetail::Minimax { value } => {
                        assert_eq!(known.value, value.map(|value| (value, Bound::Exact)))
                    }
                    TraceDetail::Mcts { .. } => panic!("{keys} ran simulations"),
                }
            }
            if let Some((_, child)) = replay.known(0).best {
                assert_eq!(replay.moves_to(child), [stopped.best], "{keys}, step {place}");
            }

            // The window that the search really handed down is the one shown for the parent.
            let parent = replay.known(replay.ancestry(step.node).nth(1).unwrap());
            replay.seek(place + 1);
            let child = replay.known(step.node);
            assert_eq!((child.alpha, child.beta), (parent.alpha, parent.beta), "{keys}");
        }
    }
}

/// Alpha-beta as textbooks have it, with MAX and MIN, which stops after so many steps.
struct Textbook {
    steps_left: usize,
    nodes: Vec<Known>,
}

const WIN: i32 = 100;

fn score(value: i32) -> Score {
    match value {
        0 => Score::Estimate(0),
        1.. => Score::Win((WIN - value) as u32),
        _ => Score::Loss((WIN + value) as u32),
    }
}

impl Textbook {
    fn step(&mut self) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        Some(())
    }

    fn search(&mut self, game: &Game, ply: i32, mut alpha: i32, mut beta: i32) -> Option<i32> {
        let end = |value: i32| (value.abs() < WIN).then(|| score(value));
        self.step()?;
        let id = self.nodes.len();
        self.nodes.push(Known {
            reached: true,
            alpha: end(alpha),
            beta: end(beta),
            ..Known::default()
        });
        let is_max = ply % 2 == 0;
        let window = alpha + 1..beta;
        let mut best = match game.outcome() {
            Some(Outcome::Draw) => 0,
            Some(Outcome::Win(_)) if is_max => ply - WIN,
            Some(Outcome::Win(_)) => WIN - ply,
            None if is_max => -WIN,
            None => WIN,
        };
        for point in game.legal_points() {
            let child = self.nodes.len();
            let mut after = game.clone();
            after.play(point.into()).unwrap();
            let value = self.search(&after, ply + 1, alpha, beta)?;
            self.step()?;
            if if is_max { value > best } else { value < best } {
                best = value;
                self.nodes[id].best = Some((score(best), child));
            }
            if is_max {
                alpha = alpha.max(best);
            } else {
                beta = beta.min(best);
            }
            self.nodes[id].alpha = end(alpha);
            self.nodes[id].beta = end(beta);
            if alpha >= beta {
                self.step()?;
                self.nodes[id].cut_off = true;
                break;
            }
        }
        self.step()?;
        let bound = match best {
            _ if game.is_over() || window.contains(&best) => Bound::Exact,
            _ if best >= window.end => Bound::Lower,
            _ => Bound::Upper,
        };
        self.nodes[id].value = Some((score(best), bound));
        Some(best)
    }
}

#[test]
fn every_step_of_alphabeta_forwards_and_back_is_that_of_a_textbook_search_stopped_there() {
    let mut searches = Searches::new("tictactoe", "b2 b1 a1", "algo=alphabeta depth=6");
    let mut replay = searches.replay();
    let count = replay.steps().len();
    let mut cutoffs = 0;
    for taken in (0..=count).chain((0..count).rev()) {
        replay.seek(taken);
        let mut textbook = Textbook { steps_left: taken, nodes: Vec::new() };
        let finished = textbook.search(&searches.game, 0, -WIN, WIN).is_some();
        assert_eq!((reached(&replay), taken == count), (textbook.nodes, finished), "step {taken}");

        let Some(step) = replay.taken().last() else { continue };
        if let StepKind::Cutoff { because } = step.kind {
            let known = replay.known(step.node);
            let limit = if replay.is_max(step.node) { known.beta } else { known.alpha };
            assert_eq!(replay.known(because).best.map(|(value, _)| value), limit);
            assert!(replay.ancestry(step.node).skip(1).step_by(2).any(|node| node == because));
            cutoffs += 1;
        }
    }
    assert!(cutoffs > 20, "{cutoffs}");
}

/// The visits, mean and proof that a stopped search gives a node, as the root's side sees them.
fn counts(replay: &Replay, stopped: &Answer, node: usize) -> (u64, Option<f64>, Option<Verdict>) {
    let detail = stopped.tree.as_ref().unwrap().nodes.get(node).map(|node| &node.detail);
    let Some(&TraceDetail::Mcts { visits, win_rate, proven, .. }) = detail else {
        return (0, None, None);
    };
    match replay.is_max(node) {
        true => (visits, Some(1.0 - win_rate), proven.map(|verdict| -verdict)),
        false => (visits, Some(win_rate), proven),
    }
}

/// The terms are those of the stopped search, and the highest sum that is not proven lost was chosen.
fn check_choice(stopped: &Answer, parent: usize, chosen: Move, among: &[Weighed]) {
    let nodes = &stopped.tree.as_ref().unwrap().nodes;
    let children = nodes.iter().filter(|node| node.from.is_some_and(|(it, _)| it == parent));
    let mut open = among.to_vec();
    for child in children {
        let TraceDetail::Mcts { win_rate, exploration, proven, .. } = child.detail else {
            panic!()
        };
        let next = child.from.unwrap().1;
        assert!(among.contains(&Weighed { next, mean: win_rate, bonus: exploration }), "{among:?}");
        open.retain(|it| it.next != next || proven != Some(Verdict::Loss));
    }
    let sum = |it: &Weighed| it.mean + it.bonus;
    let taken = sum(open.iter().find(|it| it.next == chosen).unwrap());
    assert!(open.iter().all(|it| sum(it) <= taken + ROUNDING), "{chosen} of {open:?}");
}

/// Within a simulation, a node is as the search before it left it until it has counted the result,
/// and from then on as a search that ends with this simulation leaves it.
#[test]
fn every_step_of_a_simulation_is_that_of_the_search_stopped_before_it_or_after_it() {
    for (rules, moves, keys) in [
        ("tictactoe", "b2 b1", "algo=mcts iters=150"),
        ("tictactoe", "b2 a1 c3", "algo=mcts iters=60 proofs=false explore=0.5"),
        ("gomoku", "h8 i9", "algo=mcts iters=60"),
        ("tictactoe", "b2 a1", "algo=puct iters=60"),
        ("renju", "h8 i9 g8 i10 f8", "algo=puct iters=60"),
    ] {
        let mut searches = Searches::new(rules, moves, keys);
        let mut replay = searches.replay();
        let mut before = searches.answer(Go { iters: Some(1), ..Go::default() });
        before.tree.as_mut().unwrap().nodes.clear();
        let mut after = before.clone();
        let mut counted = Vec::new();
        let mut iterations = 0;
        let mut choices = 0;
        for (place, step) in replay.steps().to_vec().into_iter().enumerate() {
            replay.seek(place + 1);
            match step.kind {
                StepKind::Iteration => {
                    iterations += 1;
                    before = after;
                    after = searches.answer(Go { iters: Some(iterations), ..Go::default() });
                    counted.clear();
                }
                StepKind::Select { chosen, among } => {
                    check_choice(&before, step.node, chosen, &among);
                    choices += 1;
                }
                StepKind::Judge { result, by } => {
                    let points = |stopped| {
                        let (visits, mean, _) = counts(&replay, stopped, 0);
                        visits as f64 * mean.unwrap_or(0.0)
                    };
                    let result = replay.for_root(step.node, result);
                    let gained = points(&after) - points(&before);
                    assert!((gained - result).abs() < ROUNDING * iterations as f64, "{keys}");
                    if let ResultSource::Playout(playout) = by {
                        let line = [replay.moves_to(step.node), playout].concat();
                        assert_eq!(result_of(&searches.game, &line), result, "{keys}");
                    }
                }
                StepKind::Backup { .. } => counted.push(step.node),
                StepKind::Expand { prior } => assert_eq!(prior.is_some(), keys.contains("puct")),
                kind => panic!("{keys} took the step {kind:?}"),
            }
            for (node, known) in reached(&replay).into_iter().enumerate() {
                let stopped = if counted.contains(&node) { &after } else { &before };
                let shown = (known.visits, known.mean, known.proven);
                assert_eq!(shown, counts(&replay, stopped, node), "{keys}, step {place}");
            }
            if counted.last() == Some(&0) {
                assert_eq!(reached(&replay).len(), after.tree.as_ref().unwrap().nodes.len());
            }
        }
        assert!(choices >= 10, "{keys}: {choices}");
    }
}

/// For the side to move at the start of the line, which must end the game with its last move.
fn result_of(game: &Game, line: &[Move]) -> f64 {
    let mut end = game.clone();
    line.iter().for_each(|&next| end.play(next).unwrap());
    match end.outcome().unwrap() {
        Outcome::Win(winner) => f64::from(winner == game.to_move()),
        Outcome::Draw => 0.5,
    }
}

#[test]
fn steps_change_no_search_and_a_short_record_is_the_start_of_the_whole() {
    for keys in ["algo=alphabeta depth=5", "algo=mcts iters=200", "algo=puct iters=100"] {
        let mut searches = Searches::new("4x4x4", "b2 c3 c2", &format!("{keys} ordering=true"));
        let whole = searches.replay();
        let plain = Go { steps: Some(0), tree: Some(100_000), ..Go::default() };
        let plain = searches.answer(plain).tree.unwrap();
        assert_eq!((&plain.nodes, plain.steps), (&whole.trace().nodes, None), "{keys}");
        for short in [Go { steps: Some(9), ..Go::default() }, Go { tree: Some(3), ..Go::default() }]
        {
            let trace = searches.answer(short).tree.unwrap();
            let steps = trace.steps.unwrap();
            assert!(!steps.complete && !steps.taken.is_empty(), "{keys}");
            assert!(whole.steps().starts_with(&steps.taken), "{keys}");
        }
    }
}
