//! What the client needs of each protocol.

use lianzhu_protocol::{Go, Query, Reply};
use lianzhu_rules::{Action, Move, Rules, Turns, printable};

use crate::{Failure, FailureKind, Identity, Process};

/// One protocol's side of the conversation.
pub(crate) trait Speaker: Send {
    fn handshake(&mut self, process: &mut Process) -> Result<Identity, Failure>;
    fn set_option(&mut self, process: &mut Process, name: &str, value: &str)
    -> Result<(), Failure>;
    fn new_game(&mut self, process: &mut Process, rules: Rules) -> Result<(), Failure>;
    /// Whether the engine can be asked for the next word of an opening.
    fn decides(&mut self, process: &mut Process, turns: &Turns) -> Result<bool, Failure>;
    /// The response, unless the protocol or the engine has no such query.
    fn query(&mut self, _: &mut Process, _: &Turns, _: Query) -> Result<Option<String>, Failure> {
        Ok(None)
    }
    /// The lines that start a search, once the engine is ready for them.
    fn go(&mut self, process: &mut Process, turns: &Turns, go: &Go) -> Result<String, Failure>;
    /// The lines that tell a pondering engine that it guessed right, where a protocol has them.
    fn ponder_hit(&self) -> String {
        String::new()
    }
    fn stop(&self) -> String;
    fn quit(&self) -> String;
    /// All that a line means, which may be nothing.
    fn hear(&mut self, line: &str) -> Vec<Said>;
}

/// A line from the engine, in terms that all the protocols share.
pub(crate) enum Said {
    Reply(Reply),
    /// A question, which this text answers.
    Prompt(String),
    /// The reply that it expects to the move which follows.
    Expects(Move),
    /// The end of a search.
    Move(Result<Action, FailureKind>),
    /// The end of a search of this position, whose answer is the first of these words.
    Words(Turns, Vec<Action>),
}

/// Commands as text. Each stays one line, whatever outside text it holds.
pub(crate) fn lines(commands: impl IntoIterator<Item = impl ToString>) -> String {
    commands.into_iter().map(|command| format!("{}\n", printable(&command.to_string()))).collect()
}
