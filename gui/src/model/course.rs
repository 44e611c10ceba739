//! A line of a record, turn by turn. Under an opening rule a node may hold several turns: the
//! decisions that were taken there, and then the next stone.

use lianzhu_rules::{Action, GameTree, NodeId, Player, Turns};

/// A moment between two turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub node: NodeId,
    /// How many of the node's decisions have been taken.
    pub decided: usize,
}

impl Moment {
    /// When all that the node records has been decided.
    pub fn after(node: NodeId) -> Moment {
        Moment { node, decided: usize::MAX }
    }
}

pub struct Course {
    pub turns: Turns,
    /// The moment before each action of the history, and the one after the last.
    pub moments: Vec<Moment>,
}

impl Course {
    /// The turns that lead to a moment.
    pub fn to(end: Moment, tree: &GameTree, opener: Player) -> Course {
        let mut course = Course::through(end, &tree.path(end.node), tree, opener);
        for _ in course.moments.split_off(course.place_of(end).unwrap_or(0) + 1) {
            course.turns.undo();
        }
        course
    }

    /// The turns of a line from the root, for as long as it keeps the record's opening rule. If it
    /// breaks the rule before `moment`, as a variation may, it is played without one.
    pub fn through(moment: Moment, line: &[NodeId], tree: &GameTree, opener: Player) -> Course {
        let ruled = Turns::under(tree.rules(), tree.opening_rule(), opener).ok();
        let ruled = ruled.filter(|turns| turns.game() == tree.start());
        let ruled = ruled.map(|turns| Course::follow(turns, line, tree));
        ruled.filter(|course| course.place_of(moment).is_some()).unwrap_or_else(|| {
            // After a move that the rules refuse, a game starts afresh.
            let game = tree.game_at(moment.node);
            let start = tree.path(moment.node).len() - 1 - game.moves().len();
            Course::follow(Turns::new(game.start(), opener), &line[start..], tree)
        })
    }

    /// The number of actions before a moment, if the course passes through its node.
    pub fn place_of(&self, moment: Moment) -> Option<usize> {
        self.moments.iter().rposition(|it| it.node == moment.node && it.decided <= moment.decided)
    }

    pub fn end(&self) -> Moment {
        self.moments[self.moments.len() - 1]
    }

    /// A decision for which the rule has no place is left over from another line, and is skipped.
    fn follow(mut turns: Turns, line: &[NodeId], tree: &GameTree) -> Course {
        let mut moments = Vec::new();
        for &node in line {
            let played = tree.move_at(node).filter(|_| node != line[0]);
            if played.is_some_and(|next| turns.act(Action::Play(next)).is_err()) {
                break;
            }
            moments.push(Moment { node, decided: 0 });
            for (decision, decided) in tree.decisions(node).unwrap_or_default().into_iter().zip(1..)
            {
                if turns.act(decision).is_err() {
                    break;
                }
                moments.push(Moment { node, decided });
            }
        }
        Course { turns, moments }
    }
}
