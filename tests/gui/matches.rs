//! Matches between engines.

use crate::desktop_with;

#[test]
fn a_match_of_fifty_games_adds_up_and_a_game_of_it_can_be_replayed() {
    let bots = r#"[{"algorithm": "alphabeta", "depth": 9, "move_time_ms": 0}, {"algorithm": "random", "move_time_ms": 0}]"#;
    let desktop = desktop_with(&format!(r#""contest": {{"bots": {bots}}}"#));
    let window = desktop.launch(&[]);
    window.press("Match");
    window.press("Start Match");
    window.sees("50 of 50 games");
    window.sees("Lianzhu · alphabeta: +* Elo*");
    let tallies: Vec<u32> = window.names().iter().filter_map(|name| name.parse().ok()).collect();
    assert!(matches!(tallies[..], [wins, draws, 0] if wins + draws == 50), "{tallies:?}");
    window.click("1. *");
    window.sees("Engine Analysis");
    window.sees("5. *");
    window.quit();
}

#[test]
fn a_stopped_match_resumes_even_after_a_restart() {
    let bot = format!(
        r#"{{"program": {:?}, "arguments": ["hang", "--after", "12", "--once", "hung"]}}"#,
        crate::MOCK
    );
    let bots =
        r#"[{"engine": 1, "move_time_ms": 600000}, {"algorithm": "random", "move_time_ms": 0}]"#;
    let desktop = desktop_with(&format!(
        r#""engines": {{"1": {bot}}}, "contest": {{"bots": {bots}, "games": 20}}"#
    ));
    let window = desktop.launch(&[]);
    window.press("Match");
    window.press("Start Match");
    window.until("the match to be stuck", || desktop.path("hung").exists().then_some(()));
    window.press("Stop Match");
    window.sees("Resume");
    let (progress, first) = (window.sees("* of 20 games"), window.sees("1. *(* moves)"));
    window.quit();

    let window = desktop.launch(&[]);
    window.press("Match");
    window.sees(&progress);
    window.press("Resume");
    window.sees("20 of 20 games");
    window.sees(&format!("1. *{}", &first[first.len() - 9..]));
    window.quit();
}

#[test]
fn an_earlier_match_is_listed_after_a_restart_and_reopens_with_its_own_engines() {
    let setup = |algorithm: &str, games: u32| {
        let bot = |name: &str| format!(r#"{{"algorithm": "{name}", "move_time_ms": 0}}"#);
        let bots = format!("[{}, {}]", bot(algorithm), bot("random"));
        format!(r#"{{"version": 1, "contest": {{"bots": {bots}, "games": {games}}}}}"#)
    };
    let desktop = crate::Desktop::new();
    desktop.write(".local/share/lianzhu/matches/7/manifest.json", "not a match");
    for (algorithm, games) in [("heuristic", 6), ("solve", 4)] {
        desktop.write(crate::SETTINGS, &setup(algorithm, games));
        let window = desktop.launch(&[]);
        window.press("Match");
        window.press("Start Match");
        window.sees(&format!("{games} of {games} games"));
        window.quit();
    }

    let window = desktop.launch(&[]);
    window.press("Match");
    window.sees("4 of 4 games");
    window.click("Earlier Matches");
    window.press("Lianzhu · heuristic – Lianzhu · random");
    window.sees("6 of 6 games");
    window.sees("Lianzhu · heuristic: +* Elo*");
    window.click("1. *");
    window.sees("Engine Analysis");
    window.quit();
}
