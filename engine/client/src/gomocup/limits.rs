//! The keys of a search as `INFO` lines. An engine remembers them, so only changes are sent.

use std::collections::BTreeMap;

use lianzhu_protocol::gomocup::UNLIMITED;
use lianzhu_protocol::{Go, Key};
use lianzhu_rules::Side;

/// The milliseconds for a move that has no time limit: a day, which overflows in no engine.
const LONG_TURN: i64 = 86_400_000;

#[derive(Default)]
pub(super) struct Limits {
    told: BTreeMap<String, String>,
    /// The engine's clock at its first move of this game.
    pub match_time: Option<i64>,
}

impl Limits {
    /// Has each limit sent again, or lifted, with the next move.
    pub fn repeat(&mut self) {
        self.told.values_mut().for_each(String::clear);
    }

    /// The keys and values that have changed, then the time left.
    pub fn update(&mut self, side: Side, go: &Go) -> Vec<(String, String)> {
        let limited = !go.infinite;
        let (clock, increment) = [(go.p1time, go.p1inc), (go.p2time, go.p2inc)][side.index()];
        let clock = clock.filter(|_| limited);
        let movetime = go.movetime.filter(|_| limited).map(|ms| ms.min(LONG_TURN as u64) as i64);
        self.match_time = clock.map(|clock| self.match_time.unwrap_or(clock).max(1));
        let limits = [
            ("timeout_turn", Some(movetime.or(clock).unwrap_or(LONG_TURN).max(0).to_string())),
            ("timeout_match", Some(self.match_time.unwrap_or(0).to_string())),
            ("time_increment", increment.filter(|&time| time > 0).map(|time| time.to_string())),
            ("max_depth", go.depth.filter(|_| limited).map(|depth| depth.to_string())),
            ("max_node", go.nodes.filter(|_| limited).map(|nodes| nodes.to_string())),
        ];
        let limits = limits.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
        let ours =
            go.pairs().filter(|&(key, _)| !key.is_standard() && (limited || key != Key::Iters));
        let ours = ours.map(|(key, value)| (key.to_string(), value));
        let wanted: BTreeMap<_, _> = limits.chain(ours).chain(go.other.clone()).collect();

        let lifted = self.told.keys().filter(|&key| !wanted.contains_key(key));
        let lifted = lifted.map(|key| (key.clone(), unset(key).to_owned()));
        let changed =
            wanted.clone().into_iter().filter(|(key, value)| self.told.get(key) != Some(value));
        let time_left = ("time_left".to_owned(), clock.unwrap_or(UNLIMITED).to_string());
        let news = lifted.chain(changed).chain([time_left]).collect();
        self.told = wanted;
        news
    }
}

/// The value that lifts a limit.
fn unset(key: &str) -> &'static str {
    match key {
        "max_depth" => "100",
        "max_node" => "-1",
        "time_increment" | "show_detail" => "0",
        _ => "default",
    }
}
