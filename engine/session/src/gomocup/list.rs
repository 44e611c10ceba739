//! The lines between a command such as `BOARD` and its `DONE`.

use anyhow::bail;
use lianzhu_protocol::SyntaxError;
use lianzhu_protocol::gomocup::{Command, Owner, Xy};

use super::opening::Question;

/// More lines than any board has points and passes. The rest of a longer list is not kept.
const MAX_STONES: usize = 2000;

/// The command that opened a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// `BOARD`.
    Move,
    /// `YXBOARD`.
    Position,
    /// `SWAP2BOARD`, or a step of Soosyrv-8.
    Opening(Question),
    /// `YXBLOCK`.
    Block,
    /// `YXBLOCKUNDO`.
    Unblock,
    /// A Yixin-Board command that we do not know, which points may or may not follow.
    Unknown,
}

pub struct List {
    pub purpose: Purpose,
    stones: Vec<(Xy, Owner)>,
    points: Vec<Xy>,
    /// The first line that was no stone.
    fault: Option<String>,
}

/// What a line was to the open list.
pub enum Taken {
    /// Nothing: it is a command of its own.
    Outside,
    Inside,
    /// Its `DONE`.
    Complete(List),
    /// A command of its own, before the `DONE` that was due. The list is dropped.
    Interrupted,
}

impl List {
    pub fn new(purpose: Purpose) -> List {
        List { purpose, stones: Vec::new(), points: Vec::new(), fault: None }
    }

    /// Offers a line to the open list, if there is one.
    pub fn take(open: &mut Option<List>, line: &Result<Command, SyntaxError>, text: &str) -> Taken {
        let Some(mut list) = open.take() else { return Taken::Outside };
        let mut taken = Taken::Inside;
        match line {
            Ok(Command::Done) => return Taken::Complete(list),
            // Rapfi's managers add the owners, which the order of the stones already tells.
            Ok(Command::Stone(xy, None | Some(Owner::Own | Owner::Opponent)))
                if matches!(list.purpose, Purpose::Opening(_))
                    && list.points.len() < MAX_STONES =>
            {
                list.points.push(*xy);
            }
            Ok(Command::Stone(xy, Some(owner)))
                if !list.takes_points() && list.stones.len() < MAX_STONES =>
            {
                list.stones.push((*xy, *owner));
            }
            Ok(Command::Stone(xy, None))
                if list.takes_points() && list.points.len() < MAX_STONES =>
            {
                list.points.push(*xy);
            }
            Ok(Command::Stone(..)) => list.fault = list.fault.or(Some(text.to_owned())),
            _ if list.purpose == Purpose::Unknown => return Taken::Outside,
            Err(_) => list.fault = list.fault.or(Some(text.to_owned())),
            Ok(Command::Info(..)) => taken = Taken::Outside,
            Ok(_) => return Taken::Interrupted,
        }
        *open = Some(list);
        taken
    }

    fn takes_points(&self) -> bool {
        matches!(self.purpose, Purpose::Block | Purpose::Unblock | Purpose::Opening(_))
    }

    pub fn points(self) -> anyhow::Result<Vec<Xy>> {
        match self.fault {
            Some(line) => bail!("'{}' is not a point: expected x,y", line.trim()),
            None => Ok(self.points),
        }
    }

    pub fn stones(self) -> anyhow::Result<Vec<(Xy, Owner)>> {
        match self.fault {
            Some(line) => bail!("'{}' is not a stone: expected x,y,1 or x,y,2", line.trim()),
            None => Ok(self.stones),
        }
    }
}
