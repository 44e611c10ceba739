//! One simulation's way down the tree of `mcts`: the position at its end, and which of that
//! position's moves get a node.

use lianzhu_rules::{Game, Move, Outcome, Side, Verdict};

use super::playout::{Geometry, Position};
use crate::job::{Job, Rng};
use crate::tactics::sensible_moves;
use crate::tree::{Node, PASS, Proof, ROOT, Spot, Tree, move_at, spot_of};

/// Boards of more points than this are large: their trees start with the points near stones.
const SMALL_AREA: usize = 49;
/// How far from a stone is near.
const REACH: usize = 2;

pub(super) struct Path<'a> {
    game: &'a Game,
    root: Position<'a>,
    root_moves: Vec<Spot>,
    /// By side, where it could win at the root.
    root_wins: [Vec<Spot>; 2],
    root_empties: usize,
    /// The nodes from the root down, and the moves between them.
    nodes: Vec<usize>,
    played: Vec<Spot>,
    position: Position<'a>,
    /// Room to list moves in.
    moves: Vec<Spot>,
    /// The moves of the last playout, if steps are recorded.
    pub playout: Option<Vec<Spot>>,
}

impl<'a> Path<'a> {
    pub fn new<'job: 'a>(job: &Job<'job>, geometry: &'a Geometry) -> Path<'a> {
        let game = job.game;
        let size = game.rules().size();
        let wins = |side| {
            let points = game.board().winning_points(side);
            points.into_iter().map(|point| spot_of(size, point.into())).collect()
        };
        Path {
            game,
            root: Position::new(game, geometry),
            root_moves: job.moves.iter().map(|&next| spot_of(size, next)).collect(),
            root_wins: Side::BOTH.map(wins),
            root_empties: size.area() - game.stone_count(),
            nodes: Vec::new(),
            played: Vec::new(),
            position: Position::new(game, geometry),
            moves: Vec::new(),
            playout: job.request.steps.map(|_| Vec::new()),
        }
    }

    /// Goes back to the root, and returns it.
    #[inline]
    pub fn restart(&mut self) -> usize {
        self.played.clear();
        self.nodes.clear();
        self.nodes.push(ROOT);
        ROOT
    }

    /// Goes on to a child of the last node.
    #[inline]
    pub fn follow(&mut self, tree: &Tree, child: usize) {
        self.nodes.push(child);
        self.played.push(tree[child].spot);
    }

    /// Sets up the position at the end of the path. Selection has no need of it.
    #[inline]
    pub fn set_up_position(&mut self) {
        self.position.reset_to(&self.root);
        self.played.iter().for_each(|&spot| self.position.play(spot));
    }

    /// Goes on to a child at its first visit, and plays its move. A draw is noted in it.
    #[inline]
    pub fn follow_new(&mut self, tree: &mut Tree, child: usize) {
        self.follow(tree, child);
        self.position.play(tree[child].spot);
        if self.is_draw() {
            tree[child].proof.get_or_insert(Proof::at_once(Verdict::Draw));
        }
    }

    pub fn nodes(&self) -> &[usize] {
        &self.nodes
    }

    pub fn end(&self) -> usize {
        self.nodes[self.depth()]
    }

    pub fn depth(&self) -> usize {
        self.played.len()
    }

    pub fn last_mover(&self) -> Side {
        !self.position.to_move
    }

    /// Plays on from the last node to the end of the game.
    pub fn play_randomly(&mut self, rng: &mut Rng) -> Outcome {
        self.position.play_out(rng, self.playout.as_mut())
    }

    pub fn back_up_proofs(&self, tree: &mut Tree) {
        tree.back_up_proofs(&self.nodes, |depth| self.all_moves(depth));
    }

    /// Gives the last node its moves, if it needs some and there is room. Most nodes are visited
    /// only once, so this waits for the second visit.
    #[inline]
    pub fn list_moves(&mut self, tree: &mut Tree) {
        let node = self.end();
        if self.may_list(tree) && !(node == ROOT && self.list_winning_move(tree)) {
            let complete = self.find_likely_moves();
            tree.add_children(node, self.moves.iter().map(|&spot| Node::new(spot, 1.0)), complete);
        }
    }

    /// Gives a new last node a move that wins at once, if it has one, and then no other.
    #[inline]
    pub fn list_winning_move(&self, tree: &mut Tree) -> bool {
        let Some(win) = self.may_list(tree).then(|| self.winning_move()).flatten() else {
            return false;
        };
        let mut child = Node::new(win, 1.0);
        child.proof = Some(Proof::at_once(Verdict::Win));
        tree.add_children(self.end(), [child].into_iter(), true);
        true
    }

    #[inline]
    fn may_list(&self, tree: &mut Tree) -> bool {
        let node = &tree[self.end()];
        node.is_leaf() && node.proof.is_none() && tree.has_room(self.root_empties + 1)
    }

    /// Had the side been able to win on an earlier turn in the tree, it would have. So a win is
    /// either one that it had at the root, or runs through its last stone.
    #[inline]
    fn winning_move(&self) -> Option<Spot> {
        let position = &self.position;
        let side = position.to_move;
        let allowed = |spot: &Spot| self.depth() > 0 || self.root_moves.contains(spot);
        let old = self.root_wins[side.index()].iter().copied().find(|spot| {
            allowed(spot) && position.is_empty(*spot) && position.wins_at(*spot, side)
        });
        old.or_else(|| match self.played[..] {
            [.., last, _] if last != PASS => position.win_through(last, side),
            _ => None,
        })
    }

    /// Whether the moves played, of which none won, have ended the game in a draw.
    #[inline]
    fn is_draw(&self) -> bool {
        let stones = || self.played.iter().filter(|&&spot| spot != PASS).count();
        match self.played[..] {
            [.., PASS, PASS] => true,
            [PASS] => self.game.moves().last() == Some(&Move::Pass),
            _ => self.depth() >= self.root_empties && stones() == self.root_empties,
        }
    }

    /// Lists the moves that the last node starts with, and says whether they are all that it has.
    fn find_likely_moves(&mut self) -> bool {
        let rules = self.game.rules();
        let size = rules.size();
        let depth = self.depth();
        self.moves.clear();
        if size.area() <= SMALL_AREA {
            self.moves
                .extend((0..size.area() as Spot).filter(|&spot| self.position.is_empty(spot)));
        } else if depth == 0 && self.game.stone_count() == 0 {
            let near = size.points().filter(|point| point.distance(size.centre()) <= REACH as u8);
            self.moves.extend(near.map(|point| spot_of(size, point.into())));
        } else {
            self.position.near_stones(REACH, |spot| self.moves.push(spot));
        }
        if depth == 0 {
            self.moves.retain(|spot| self.root_moves.contains(spot));
        } else if rules.has_fouls(self.position.to_move) {
            let game = self.game_at(depth);
            self.moves.retain(|&spot| game.board().foul(size.point(spot.into())).is_none());
        }
        if self.moves.is_empty() {
            self.moves = self.all_moves(depth);
            return true;
        }
        let may_pass = rules.has_fouls(Side::Black);
        !may_pass
            && self.moves.len()
                == if depth == 0 { self.root_moves.len() } else { self.root_empties - depth }
    }

    /// Every move that is not a foul, in the path's position at this depth.
    fn all_moves(&self, depth: usize) -> Vec<Spot> {
        if depth == 0 {
            return self.root_moves.clone();
        }
        let moves = sensible_moves(&self.game_at(depth));
        moves.into_iter().map(|next| spot_of(self.game.rules().size(), next)).collect()
    }

    fn game_at(&self, depth: usize) -> Game {
        let mut game = self.game.clone();
        for &spot in &self.played[..depth] {
            game.play(move_at(game.rules().size(), spot)).expect("the tree holds legal moves");
        }
        game
    }
}
