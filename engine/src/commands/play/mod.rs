//! `lianzhu play`: a person against an engine, in the terminal.

mod diagram;
mod game;
mod input;
mod opening;
mod opponent;
mod words;

use lianzhu_client::Spec;
use lianzhu_rules::{OpeningRule, Rules, Turns};
use lianzhu_search::Request;

use super::console;
use game::TerminalGame;
use input::Input;
use opponent::{ENGINE, HUMAN, Opponent};

#[derive(clap::Args)]
pub struct Args {
    /// The game: tictactoe, gomoku, standard, renju, caro, caro-overline, NAME:WxH or WxHxK
    #[arg(long, default_value = "tictactoe")]
    game: Rules,
    /// The opening rule: pro, longpro, swap, swap1, swap2, rif, yamaguchi, soosyrv8 or taraguchi10
    #[arg(long, value_name = "RULE", default_value_t)]
    opening_rule: OpeningRule,
    /// Who starts each game, and plays X unless the opening rule swaps the colours
    #[arg(long, value_enum, default_value_t = First::Human)]
    first: First,
    /// The engine's strength, from 1 (a beginner) to 10 (its best); short for -e level=N
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=i64::from(Request::MAX_LEVEL)))]
    level: Option<u32>,
    /// The opponent, such as 'algo=mcts iters=1000' or 'cmd=./bot proto=gomocup movetime=500'
    #[arg(short, long = "engine", value_name = "SPEC")]
    engine: Option<Spec>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum First {
    Human,
    Engine,
    Random,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    if let Err(misfit) = args.opening_rule.fits(args.game) {
        console::wrong_usage(misfit);
    }
    let mut spec = args.engine.unwrap_or_default();
    spec.go.level = args.level.or(spec.go.level);
    let mut opponent = Opponent::launch(spec)?;
    let mut input = Input::open();
    let mut winners = Vec::new();
    loop {
        let opener = match args.first {
            First::Human => HUMAN,
            First::Random if rand::random() => HUMAN,
            First::Engine | First::Random => ENGINE,
        };
        opponent.client.new_game(args.game).map_err(words::failure)?;
        let turns = Turns::under(args.game, args.opening_rule, opener)?;
        let mut game = TerminalGame::new(&mut opponent, &mut input, turns);
        if !game.play(&winners)? {
            opponent.client.quit();
            return Ok(());
        }
        winners.push(game.winner());
    }
}
