//! The answers that are for people: `d`, `eval` and `help`.

use lianzhu_rules::{Game, Outcome, Side, Turns};
use lianzhu_search::{ALGORITHMS, Engine, Evaluator};

const COMMANDS: &str = "\
Commands:
  uci                                 list the options
  isready                             answer readyok
  setoption name NAME value VALUE     set an option, such as Game, Algo, Threads or Hash
  ucinewgame                          clear the board and forget earlier searches
  position [game=GAME] [opening=RULE] [startpos | fen ROWS SIDE] [moves WORD...]
  go [KEY=VALUE|infinite|ponder]...   search, then answer bestmove
  ponderhit                           the expected move was played: the limits start
  stop                                end the search
  query p1turn | gameover | result | forbidden | moves | winline | fen
  query actor | black | step | opening | mate | puzzle | defences | fours | terms
  d                                   show the board
  eval                                show each side's static scores
  quit
Games: tictactoe, gomoku, standard, renju, caro, caro-overline, NAME:WxH, WxHxK
Opening rules: pro, longpro, swap, swap1, swap2, rif, yamaguchi, soosyrv8, taraguchi10
Words: a point, pass, swap, keep, more, declare:N, offer:POINT,POINT...
Keys of go: algo eval level iters depth nodes movetime seed multipv near searchmoves
  ordering table explore proofs tree steps balance wtime btime winc binc movestogo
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

pub fn diagram(turns: &Turns) -> String {
    let game = turns.game();
    let state = match game.outcome() {
        Some(Outcome::Win(side)) => format!("{} has won", side.letter().to_ascii_uppercase()),
        Some(Outcome::Draw) => "drawn".to_owned(),
        None if turns.in_opening() => format!(
            "{}: the {} holds X, and the {} must give {}",
            turns.opening_rule().title(),
            turns.role_of(turns.player_of(Side::Black)),
            turns.role_of(turns.to_act()),
            turns.step()
        ),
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
