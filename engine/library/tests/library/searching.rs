//! Lists of games, openings and players.

use lianzhu_library::{Filter, GameResult, Kind, Library};
use lianzhu_rules::{NamedOpening, OpeningRule, Rules, Side};

use crate::{renju, trees};

const GAMES: &str = "
    (;PB[Ёж]PW[Ёжик]EV[Spring Cup]DT[2024.3.9]RE[W+]RU[RIF];B[hh];W[hg];B[ig]C[Слабый ход?])
    (;PB[Ёжик]PW[Ёж]EV[100% League]DT[2025]RE[B+R];B[hh];W[ih];B[ii])
    (;PB[Ёж]PW[O'Three]DT[17/05/2023]RE[B+]RU[gomoku];B[aa];W[bb];B[cd])
    (;PB[O'Three]PW[Ёж]RE[Draw];B[hh];W[ig];B[ii])
    (;B[hh])";

fn library() -> Library {
    let mut library = Library::in_memory().unwrap();
    library.import_trees("games", &trees(GAMES), Kind::Game).unwrap();
    library
}

#[test]
fn each_part_of_a_filter_narrows_the_list() {
    let library = library();
    let all = Filter::default;
    let player = |name: &str| Filter { player: name.to_owned(), ..all() };
    let date = |text: &str| text.parse().ok();
    for (filter, expected) in [
        (all(), &[5, 4, 3, 2, 1][..]),
        (Filter { by_date: true, ..all() }, &[2, 1, 3, 5, 4]),
        (player("ёжик"), &[2, 1]),
        (player("o'th"), &[4, 3]),
        (player("' OR 1 --"), &[]),
        (Filter { side: Some(Side::White), ..player("ЁЖ") }, &[4, 2]),
        (Filter { result: Some(GameResult::PlayerLost), ..player("Ёж") }, &[2, 1]),
        (Filter { result: Some(GameResult::BlackWon), ..all() }, &[3, 2]),
        (Filter { result: Some(GameResult::Unknown), ..all() }, &[5]),
        (Filter { event: "%".to_owned(), ..all() }, &[2]),
        (Filter { comment: "слабый ХОД?".to_owned(), ..all() }, &[1]),
        (Filter { comment: "*".to_owned(), ..all() }, &[]),
        (Filter { from: date("2024-03-09"), ..all() }, &[2, 1]),
        (Filter { from: date("2025-06"), ..all() }, &[2]),
        (Filter { to: date("2024"), ..all() }, &[3, 1]),
        (Filter { to: date("2024-03-08"), ..all() }, &[3]),
        (Filter { rules: Some(Rules::GOMOKU), ..all() }, &[3]),
        (Filter { opening_rule: Some(OpeningRule::Rif), ..all() }, &[1]),
        (Filter { opening: NamedOpening::with_code("D4"), ..all() }, &[2, 1]),
        (Filter { position: Some(renju("h8 g8")), ..player("Ёжик") }, &[2, 1]),
    ] {
        let page = library.search(&filter, 0, 10).unwrap();
        let ids: Vec<u32> = page.records.iter().map(|record| record.id.0).collect();
        assert_eq!((&ids[..], page.total), (expected, expected.len() as u64), "{filter:?}");
    }
    assert_eq!(library.rule_sets().unwrap(), [Rules::RENJU, Rules::GOMOKU]);
    let page = library.search(&all(), 3, 1).unwrap();
    assert_eq!((page.total, page.records[0].date.as_str()), (5, "2025"));
}

#[test]
fn the_opening_that_a_player_lost_most_comes_first_named_or_not() {
    let library = library();
    assert_eq!(library.players(1).unwrap(), [("Ёж".to_owned(), 4)]);
    let openings = library.openings(&Filter { player: "Ёж".to_owned(), ..Filter::default() });
    let rows: Vec<_> = (openings.unwrap().iter())
        .map(|it| (it.name.map(NamedOpening::code), it.tally.games, it.wins, it.losses))
        .collect();
    assert_eq!(rows, [(Some("D4"), 2, 0, 2), (Some("I7"), 1, 0, 0), (None, 1, 1, 0)]);
}
