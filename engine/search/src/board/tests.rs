//! Holds the fast board against the rules, and its updates against a board built afresh.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use lianzhu_rules::{Point, Threat, Variant};
use proptest::prelude::*;

use super::*;
use crate::pattern::Weights;

static GAMES: LazyLock<Vec<(Rules, Arc<Tables>)>> = LazyLock::new(|| {
    [
        "tictactoe",
        "6x5x4",
        "gomoku:9x9",
        "standard:9x9",
        "renju:9x9",
        "renju:8x8",
        "caro:9x9",
        "caro-overline:9x9",
        "26x4x6",
        "3x26x7",
        "17x8x8",
    ]
    .map(|name| name.parse::<Rules>().unwrap())
    .map(|rules| (rules, Arc::new(Tables::new(rules, &Weights::built_in(rules)))))
    .into()
});

/// Gomoku after these moves, with untrained move scores.
pub(crate) fn gomoku_board(moves: &str) -> Board {
    static TABLES: LazyLock<Arc<Tables>> =
        LazyLock::new(|| Arc::new(Tables::new(Rules::GOMOKU, &Weights::untrained(Rules::GOMOKU))));
    Board::new(&Game::from_text(Rules::GOMOKU, moves).unwrap(), Arc::clone(&TABLES))
}

/// A position that is not over, with about `black` in 8 of its stones Black's.
fn position(rules: Rules, stones: &[(usize, u8)], black: u8, to_move: Side) -> Game {
    let mut board = lianzhu_rules::Board::new(rules);
    for &(pick, colour) in stones.iter().take(rules.size().area() - 1) {
        let (point, side) = (
            rules.size().point(pick % rules.size().area()),
            Side::BOTH[usize::from(colour >= black)],
        );
        if board.get(point).is_none() && !board.wins_at(point, side) {
            board.set(point, Some(side));
        }
    }
    Game::from_board(board, to_move).unwrap()
}

fn positions() -> impl Strategy<Value = (Game, Arc<Tables>)> {
    (0..GAMES.len(), prop::collection::vec((any::<usize>(), 0..8u8), 0..60), 1..8u8, 0..2usize)
        .prop_map(|(game, stones, black, side)| {
            (position(GAMES[game].0, &stones, black, Side::BOTH[side]), Arc::clone(&GAMES[game].1))
        })
        .no_shrink()
}

impl std::fmt::Debug for Tables {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Tables")
    }
}

fn after(game: &Game, point: Point) -> Game {
    let mut game = game.clone();
    game.play(point.into()).unwrap();
    game
}

fn points(board: &Board, cells: CellSet) -> BTreeSet<Point> {
    cells.map(|cell| board.grid().point(cell)).collect()
}

/// All that a search can see of a board.
fn view(board: &Board) -> impl PartialEq + std::fmt::Debug + use<> {
    let scores = MoveScores::new(board);
    let cells: Vec<_> = scores
        .map(|(cell, score)| {
            (
                cell,
                score,
                Side::BOTH.map(|side| (board.code(cell, side), board.threats_at(cell, side))),
            )
        })
        .collect();
    (
        board.hash(),
        board.value(),
        board.empties(),
        Side::BOTH.map(|side| board.threats(side)),
        cells,
    )
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1500))]

    #[test]
    fn fives_fours_and_fouls_match_the_rules((game, tables) in positions()) {
        let mut board = Board::new(&game, tables);
        for point in game.board().empty_points() {
            for side in Side::BOTH {
                let cell = board.grid().cell(point);
                let (fast, slow) = (board.threats_at(cell, side), game.board().threat(point, side));
                prop_assert_eq!(board.is_foul(cell, side), game.board().is_forbidden(point, side), "{} {}", game.fen(), point);
                prop_assert_eq!(fast.has(Threats::FIVE), slow == Some(Threat::Five));
                if !board.is_foul(cell, side) {
                    let four = matches!(slow, Some(Threat::Four | Threat::FourThree | Threat::DoubleFour | Threat::OpenFour));
                    prop_assert_eq!(fast.has(Threats::FOUR), four, "{} {}", game.fen(), point);
                }
            }
        }
    }

    #[test]
    fn the_stoppers_of_a_five_are_exactly_the_moves_that_stop_it((game, tables) in positions()) {
        let (board, other) = (Board::new(&game, tables), !game.to_move());
        if board.threats(other).has(Threats::FIVE) {
            let stops = |&point: &Point| {
                let mut stones = game.board().clone();
                stones.set(point, Some(!other));
                stones.winning_points(other).is_empty()
            };
            let expected: BTreeSet<Point> = game.board().empty_points().filter(stops).collect();
            prop_assert_eq!(points(&board, board.five_stoppers()), expected, "{}", game.fen());
        }
    }

    #[test]
    fn every_move_outside_the_defences_to_a_three_loses((game, tables) in positions()) {
        let (board, side) = (Board::new(&game, Arc::clone(&tables)), game.to_move());
        if board.threats(!side).has(Threats::UNSTOPPABLE) && !(board.threats(side) | board.threats(!side)).has(Threats::FIVE) {
            let defences = points(&board, board.three_defences());
            for point in game.safe_points().into_iter().filter(|point| !defences.contains(point)).take(12) {
                let game = after(&game, point);
                let four = Board::new(&game, Arc::clone(&tables)).first_with(!side, Threats::UNSTOPPABLE).unwrap();
                let game = after(&game, board.grid().point(four));
                for reply in game.safe_points() {
                    let game = after(&game, reply);
                    prop_assert!(!game.is_over() && !game.board().winning_points(!side).is_empty(), "{}", game.fen());
                }
            }
        }
    }

    #[test]
    fn playing_and_taking_back_match_a_fresh_board((mut game, tables) in positions(), picks in prop::collection::vec(any::<usize>(), 1..6)) {
        let mut board = Board::new(&game, Arc::clone(&tables));
        let start = view(&board);
        for pick in picks {
            let moves = crate::tactics::sensible_moves(&game);
            let Some(&next) = moves.get(pick % moves.len().max(1)) else { break };
            game.play(next).unwrap();
            board.play(board.grid().cell_of_move(next));
            prop_assert_eq!(view(&board), view(&Board::new(&game, Arc::clone(&tables))));
        }
        (0..board.ply()).for_each(|_| board.undo());
        prop_assert_eq!(view(&board), start);
    }
}

#[test]
fn a_quiet_point_has_the_quiet_score_under_every_rule_set() {
    for rules in Variant::ALL.map(Rules::five_in_a_row) {
        let board =
            Board::new(&Game::new(rules), Arc::new(Tables::new(rules, &Weights::built_in(rules))));
        let mut scores = MoveScores::new(&board);
        assert_eq!(scores.remove(board.grid().cell(rules.size().centre())), QUIET_SCORE, "{rules}");
    }
}
