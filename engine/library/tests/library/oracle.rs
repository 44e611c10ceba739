//! The index against counting by hand, through any series of changes.

use lianzhu_library::{Filter, Kind, Library, RecordId, Tally};
use lianzhu_rules::{Game, GameTree, Move, NodeId, Rules};
use proptest::prelude::*;
use proptest::sample::Index;

const RESULTS: [&str; 4] = ["B+R", "W+", "0", "?"];

/// On so small a board, games often meet, and positions are often symmetrical.
fn any_game() -> impl Strategy<Value = GameTree> {
    let points = Just((0..9).collect::<Vec<usize>>()).prop_shuffle();
    (points, 0..5_usize, prop::sample::select(&RESULTS[..])).prop_map(|(points, length, result)| {
        let moves = points[..length].iter().map(|&at| Rules::TICTACTOE.size().point(at).into());
        let mut tree = GameTree::from_game(&Game::from_moves(Rules::TICTACTOE, moves).unwrap());
        tree.notes_mut(NodeId::ROOT).set("RE", result);
        tree
    })
}

/// The games that passed through these positions in a row.
fn by_hand(games: &[(RecordId, GameTree)], positions: &[&Game]) -> Tally {
    let wanted: Vec<_> = positions.iter().map(|game| game.canonical().0).collect();
    let mut tally = Tally::default();
    for (_, tree) in games {
        let line: Vec<_> =
            tree.line_from(NodeId::ROOT).map(|it| tree.game_at(it).canonical().0).collect();
        if line.windows(wanted.len()).any(|window| window == wanted) {
            let result = tree.notes(NodeId::ROOT).get("RE").unwrap();
            tally.games += 1;
            tally.black_wins += u64::from(result == "B+R");
            tally.white_wins += u64::from(result == "W+");
            tally.draws += u64::from(result == "0");
        }
    }
    tally
}

fn check(library: &Library, games: &[(RecordId, GameTree)], position: &Game) {
    let known = library.look_up(position).unwrap();
    assert_eq!(known.tally, by_hand(games, &[position]));
    for point in position.legal_points() {
        let mut after = position.clone();
        after.play(point.into()).unwrap();
        let mut listed = known.moves.iter();
        let found = listed.find(|it| it.played == Move::Place(point) || it.twins.contains(&point));
        assert_eq!(
            found.map(|it| it.tally).unwrap_or_default(),
            by_hand(games, &[position, &after])
        );
    }
    let filter = Filter { position: Some(position.clone()), ..Filter::default() };
    let page = library.search(&filter, 0, usize::MAX).unwrap();
    assert_eq!([page.total, page.records.len() as u64], [known.tally.games; 2]);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    /// Enough games for the first positions to have their counts kept, and to lose them again.
    #[test]
    fn counts_are_those_of_the_games_that_are_there(
        mut imported in prop::collection::vec(any_game(), 170..260),
        changes in prop::collection::vec((0..3, any::<Index>(), any_game()), 60),
        asked in prop::collection::vec(any_game(), 4),
    ) {
        let mut library = Library::in_memory()?;
        for (number, tree) in imported.iter_mut().enumerate() {
            tree.notes_mut(NodeId::ROOT).set("GN", number.to_string());
        }
        let import = library.import_trees("games", &imported, Kind::Game)?.id.unwrap();
        let mut games: Vec<_> = (1..).map(RecordId).zip(imported.clone()).collect();
        for (change, index, tree) in changes {
            let index = index.index(games.len());
            match change {
                0 => games.push((library.save(None, &tree)?, tree)),
                1 => games[index] = (library.save(Some(games[index].0), &tree)?, tree),
                _ => library.delete(games.remove(index).0)?,
            }
        }
        let mut positions: Vec<Game> = asked.iter().map(GameTree::main_game).collect();
        positions.push(Game::new(Rules::TICTACTOE));
        positions.iter().for_each(|position| check(&library, &games, position));

        library.undo_import(import)?;
        games.retain(|(_, tree)| !imported.contains(tree));
        positions.iter().for_each(|position| check(&library, &games, position));
    }
}
