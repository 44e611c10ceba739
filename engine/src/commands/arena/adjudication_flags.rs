//! The flags that end the games of a match early.

use lianzhu_arena::matches::Adjudication;

use super::console;

#[derive(clap::Args)]
pub struct AdjudicationFlags {
    /// End a game once both engines have seen the same one ahead by CP, for N moves each:
    /// moves=N score=CP
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..=2)]
    resign: Option<Vec<String>>,
    /// Draw a game of M moves or more once both engines have seen it within CP of even, for N moves
    /// each: after=M moves=N score=CP
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..=3)]
    draw: Option<Vec<String>>,
    /// Draw a game that reaches N moves, of both sides together
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_moves: Option<u32>,
}

impl AdjudicationFlags {
    pub fn adjudication(&self) -> Adjudication {
        Adjudication {
            resign: console::keyed("--resign", self.resign.as_deref()),
            draw: console::keyed("--draw", self.draw.as_deref()),
            max_moves: self.max_moves,
        }
    }
}
