//! Reads what other people's Gomocup engines say of a search. The protocol has no words for it.
//!
//! After `INFO show_detail 2`, Rapfi gives each line of each depth as a block, from `INFO PV n` to
//! `INFO PV DONE`. Failing that, Rapfi and PentaZen sum up the best line in a `MESSAGE`:
//!
//! ```text
//! MESSAGE Depth 3-4 | Eval 308 | Time 0ms | F6 D4 E4
//! MESSAGE dep 3-4 ev +v5 nd 59k tm 154 sp 388
//! ```

use std::cmp::Reverse;
use std::mem;

use lianzhu_protocol::Info;
use lianzhu_protocol::gomocup::Reply;
use lianzhu_rules::{Move, Score, Size, Verdict};

/// What one search has said so far.
pub(super) struct Analysis {
    size: Size,
    /// The block being read.
    block: Info,
    /// How many lines each depth has; 0 until a block says.
    width: usize,
    /// The lines of the depth in progress, and of the last whole one.
    current: Vec<Info>,
    previous: Vec<Info>,
    summary: Option<Info>,
    /// The start of a summary that PentaZen broke: it prints depths as raw bytes, and 10 ends a line.
    broken: String,
}

impl Analysis {
    pub fn new(size: Size) -> Analysis {
        Analysis {
            size,
            block: Info::default(),
            width: 0,
            current: Vec::new(),
            previous: Vec::new(),
            summary: None,
            broken: String::new(),
        }
    }

    /// Whether the engine has given a block.
    pub fn has_blocks(&self) -> bool {
        self.width > 0
    }

    /// Takes in a line. If it completes a depth, returns that depth's lines, best first.
    pub fn hear(&mut self, line: &str) -> Vec<Info> {
        let line = mem::take(&mut self.broken) + line;
        match line.split_once(' ') {
            Some(("INFO", field)) => return self.read_field(field),
            Some(("MESSAGE", text)) => match text.strip_prefix("dep ") {
                Some(depths) if depths.len() < 3 => self.broken = format!("{line}\n"),
                _ => self.read_summary(text),
            },
            _ => {}
        }
        Vec::new()
    }

    /// The lines at the end, with that of the engine's move first.
    pub fn conclude(mut self, best: Move) -> Vec<Info> {
        let mut lines = mem::take(&mut self.current);
        self.previous.retain(|old| lines.iter().all(|new| new.pv[0] != old.pv[0]));
        lines.append(&mut self.previous);
        lines.sort_by_key(|line| (line.pv[0] != best, Reverse(worth(line))));
        match (lines.first_mut(), self.summary) {
            (Some(first), summary) if first.pv[0] == best => {
                first.nodes = first.nodes.max(summary.and_then(|summary| summary.nodes));
            }
            // A setting can mirror the points of a message, and then they do not start with the move.
            (_, Some(summary)) if summary.pv.first() == Some(&best) => lines.insert(0, summary),
            (_, Some(summary)) => lines.insert(0, Info { pv: vec![best], ..summary }),
            (_, None) => {}
        }
        lines.truncate(self.width.max(1));
        numbered(lines)
    }

    fn read_field(&mut self, field: &str) -> Vec<Info> {
        let (key, value) = field.split_once(' ').unwrap_or((field, ""));
        let block = &mut self.block;
        match (key, value.trim()) {
            ("PV", "DONE") => return self.end_block(),
            ("PV", "0") => self.current.clear(),
            ("NUMPV", count) => self.width = count.parse().unwrap_or(1).min(self.size.area()),
            ("DEPTH", depth) => block.depth = depth.parse().ok(),
            ("TOTALNODES", nodes) => block.nodes = nodes.parse().ok(),
            ("TOTALTIME", time) => block.time = time.parse().ok(),
            ("SPEED", speed) => block.nps = speed.parse().ok(),
            ("EVAL", score) => read_score(score, block),
            ("WINRATE", rate) => {
                block.winrate = rate.parse().ok().map(|rate: f64| (1000.0 * rate).round() as u32);
            }
            ("BESTLINE", points) => {
                let read = |word: &str| match word.parse() {
                    Ok(Reply::Move(point)) => point.on(self.size),
                    _ => None,
                };
                block.pv = points.split_whitespace().map_while(read).collect();
            }
            _ => {}
        }
        Vec::new()
    }

    fn end_block(&mut self) -> Vec<Info> {
        let block = mem::take(&mut self.block);
        if block.pv.is_empty() {
            return Vec::new();
        }
        self.current.push(block);
        if self.current.len() < self.width {
            return Vec::new();
        }
        self.previous = mem::take(&mut self.current);
        self.previous.sort_by_key(|line| Reverse(worth(line)));
        numbered(self.previous.clone())
    }

    fn read_summary(&mut self, text: &str) {
        let mut info = Info::default();
        let words: Vec<&str> = text.split([' ', '|']).filter(|word| !word.is_empty()).collect();
        for pair in words.windows(2) {
            let value = pair[1];
            match pair[0].to_ascii_lowercase().as_str() {
                "depth" | "dep" => {
                    info.depth = value.split('-').next().and_then(|d| d.parse().ok())
                }
                "eval" | "ev" => read_score(value, &mut info),
                "node" | "nd" | "n" => info.nodes = read_count(value),
                "time" | "tm" => info.time = value.trim_end_matches("ms").parse().ok(),
                "multipv" if value != "1" => return,
                _ => info.pv.extend(self.read_point(value)),
            }
        }
        let raw_depth = text.strip_prefix("dep ").and_then(|depths| depths.bytes().next());
        info.depth = info.depth.or(raw_depth.map(u32::from));
        if info.depth.is_some() && info.win_rate().is_some() && !text.contains("[Pondering]") {
            // Rapfi's last message has the totals, but no line.
            if let Some(earlier) = self.summary.take().filter(|_| info.pv.is_empty()) {
                info.pv = earlier.pv;
            }
            self.summary = Some(info);
        }
    }

    /// A point such as `E4`, whose row counts from the top.
    fn read_point(&self, word: &str) -> Option<Move> {
        let point = word.parse::<Move>().ok()?.point()?;
        self.size.from_top_left(point.col.into(), point.row.into()).map(Move::from)
    }
}

/// An estimate, or a win or loss in so many plies: `+M3`, `-v16`, or `+M*` if the count is unknown.
fn read_score(word: &str, info: &mut Info) {
    match word.split_once(['M', 'v']) {
        Some(("+", "*")) => info.proven = Some(Verdict::Win),
        Some(("-", "*")) => info.proven = Some(Verdict::Loss),
        Some(("+", plies)) => info.score = plies.parse().ok().map(Score::Win),
        Some(("-", plies)) => info.score = plies.parse().ok().map(Score::Loss),
        _ => info.score = word.parse().ok().map(Score::Estimate),
    }
    info.proven = info.proven.or(info.score.and_then(Score::verdict));
}

/// A count such as `164` or `59k`.
fn read_count(word: &str) -> Option<u64> {
    let digits = word.trim_end_matches(char::is_alphabetic);
    let unit = word[digits.len()..].to_ascii_lowercase();
    let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == unit)?;
    digits.parse::<u64>().ok()?.checked_mul(1000_u64.pow(power as u32))
}

/// Orders lines from the soonest loss to the soonest win.
fn worth(line: &Info) -> (Verdict, i64) {
    let within = match line.score {
        Some(Score::Estimate(estimate)) => estimate.into(),
        Some(Score::Win(plies)) => -i64::from(plies),
        Some(Score::Loss(plies)) => plies.into(),
        Some(Score::Draw) | None => 0,
    };
    (line.proven.unwrap_or(Verdict::Draw), within)
}

fn numbered(lines: Vec<Info>) -> Vec<Info> {
    lines.into_iter().zip(1..).map(|(line, rank)| Info { multipv: Some(rank), ..line }).collect()
}
