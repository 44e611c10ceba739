//! The answers that are for people: `d`, `eval` and `help`.

use lianzhu_rules::{Game, Outcome};
use lianzhu_search::{ALGORITHMS, Engine, Evaluator};

const COMMANDS: &str = "\
Commands:
  uci                                 list the options
  isready                             answer readyok
  setoption name NAME value VALUE     set an option, such as Game, Algo, Threads or Hash
  ucinewgame                          clear the board and forget earlier searches
  position [game=GAME] [startpos | fen ROWS SIDE] [moves POINT...]
  go [KEY=VALUE | infinite]...        search, then answer bestmove
  stop                                end the search
  query p1turn | gameover | result | forbidden | moves | winline | fen
  d                                   show the board
  eval                                show each side's static scores
  quit
Games: tictactoe, gomoku, standard, renju, caro, caro-overline, NAME:WxH, WxHxK
Keys of go: algo eval level iters depth nodes movetime seed multipv near searchmoves
  ordering table explore proofs tree wtime btime winc binc movestogo
For example:
  position game=gomoku moves h8 i9
  go movetime=500";

pub fn help() -> String {
    format!("{COMMANDS}\n{}", algorithms())
}

/// The list of algorithms, with a heading.
pub fn algorithms() -> String {
    let rows = ALGORITHMS.iter().map(|row| format!("\n  {:<10} {}", row.name, row.summary));
    format!("Algorithms (algo=NAME):{}", rows.collect::<String>())
}

pub fn diagram(game: &Game) -> String {
    let state = match game.outcome() {
        Some(Outcome::Win(side)) => format!("{} has won", side.letter().to_ascii_uppercase()),
        Some(Outcome::Draw) => "drawn".to_owned(),
        None => format!("{} to move", game.to_move().letter().to_ascii_uppercase()),
    };
    format!("{}\nGame: {}, {state}\nFEN: {}", game.board(), game.rules(), game.fen())
}

pub fn scores(game: &Game, engine: &mut Engine) -> String {
    let row = |&evaluator: &Evaluator| match engine.scores(game, evaluator) {
        Ok([black, white]) => format!("{:<8} X {black:<6} O {white}", evaluator.name()),
        Err(refusal) => format!("{:<8} {refusal}", evaluator.name()),
    };
    Evaluator::ALL.iter().map(row).collect::<Vec<_>>().join("\n")
}
