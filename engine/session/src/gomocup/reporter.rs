//! What a manager is told of a search, in the forms that it has asked for.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use lianzhu_protocol::gomocup::{Reply, Xy};
use lianzhu_protocol::{Dialect, Info};
use lianzhu_rules::{Move, Score};
use lianzhu_search::Report;

use super::board::Board;
use crate::output::Output;
use crate::report;

/// The bits of `show_detail`.
const REALTIME: u8 = 1;
const BLOCKS: u8 = 2;

#[derive(Default)]
pub struct Reporter {
    /// Whether `YXSHOWINFO` has come.
    pub verbose: bool,
    /// Whether the running search numbers its lines.
    pub ranked: bool,
    detail: u8,
    /// Whether messages are worded as Rapfi's are under its `message_mode` of `ucilike`.
    uci_like: bool,
}

impl Reporter {
    pub fn set_detail(&mut self, value: &str) -> Result<()> {
        let detail = value.parse().ok().filter(|&detail| detail <= REALTIME | BLOCKS);
        self.detail =
            detail.with_context(|| format!("INFO show_detail needs 0 to 3, not '{value}'"))?;
        Ok(())
    }

    pub fn set_message_mode(&mut self, value: &str) -> Result<()> {
        self.uci_like = match value.to_ascii_lowercase().as_str() {
            "default" => false,
            "ucilike" => true,
            _ => bail!("INFO message_mode needs default or ucilike, not '{value}'"),
        };
        Ok(())
    }

    pub fn step(&self, report: &Report, board: &Board, out: &mut Output) {
        let realtime = self.verbose || self.detail & REALTIME != 0;
        self.blocks(report, board, out);
        if realtime || self.uci_like {
            self.messages(report, board, out);
        }
        if realtime && let Some(best) = report.best_move().point() {
            out.line(Reply::Message(format!("REALTIME BEST {}", board.xy(best))));
        }
    }

    pub fn heartbeat(&self, nodes: u64, elapsed: Duration, out: &mut Output) {
        // Readers of the other wording take any message for a line of the search.
        if !self.uci_like {
            out.line(message(&report::effort(nodes, elapsed)));
        }
    }

    pub fn conclusion(&self, report: &Report, board: &Board, out: &mut Output) {
        self.blocks(report, board, out);
        self.messages(report, board, out);
    }

    fn messages(&self, report: &Report, board: &Board, out: &mut Output) {
        for (info, line) in report::infos(report, self.ranked).zip(&report.lines) {
            if self.uci_like {
                out.line(uci_like(&info, line.score, board));
            } else {
                out.line(message(&info));
            }
        }
    }

    /// Rapfi's blocks, from which Yixin-Board writes a win rate on the first point of each line.
    fn blocks(&self, report: &Report, board: &Board, out: &mut Output) {
        if self.detail & BLOCKS == 0 {
            return;
        }
        let speed = report::effort(report.nodes, report.elapsed).nps.unwrap_or(0);
        for (rank, line) in report.lines.iter().enumerate() {
            let points = line.moves.iter().map(|&next| xy(next, board).to_string());
            out.line(format_args!("INFO PV {rank}"));
            out.line(format_args!("INFO NUMPV {}", report.lines.len()));
            out.line(format_args!("INFO DEPTH {}", report.depth));
            out.line(format_args!("INFO TOTALNODES {}", report.nodes));
            out.line(format_args!("INFO TOTALTIME {}", report.elapsed.as_millis()));
            out.line(format_args!("INFO SPEED {speed}"));
            out.line(format_args!("INFO EVAL {}", eval(line.score)));
            out.line(format_args!("INFO WINRATE {:.4}", line.score.win_rate()));
            out.line(format_args!("INFO BESTLINE {}", points.collect::<Vec<_>>().join(" ")));
            out.line("INFO PV DONE");
        }
    }
}

fn message(info: &Info) -> Reply {
    Reply::Message(info.fields(Dialect::Uci).to_string().trim_start().to_owned())
}

/// `depth 3-4 ev 12 n 900 n/ms 300 tm 3 pv E4 F5`, where `E4` is the manager's `4,3`.
fn uci_like(info: &Info, score: Score, board: &Board) -> Reply {
    let label = |&next: &Move| match xy(next, board) {
        Xy::PASS => "PASS".to_owned(),
        Xy(x, y) => format!("{}{}", char::from(b'A' + x as u8), y + 1),
    };
    let depth = info.depth.unwrap_or(0);
    Reply::Message(format!(
        "depth {depth}-{}{} ev {} n {} n/ms {} tm {} pv {}",
        info.pv.len().max(depth as usize),
        info.multipv.map_or(String::new(), |rank| format!(" multipv {rank}")),
        eval(score),
        info.nodes.unwrap_or(0),
        info.nps.unwrap_or(0) / 1000,
        info.time.unwrap_or(0),
        info.pv.iter().map(label).collect::<Vec<_>>().join(" "),
    ))
}

/// A score as Rapfi writes it, with wins and losses in plies.
fn eval(score: Score) -> String {
    match score {
        Score::Estimate(estimate) => estimate.to_string(),
        Score::Win(plies) => format!("+M{plies}"),
        Score::Loss(plies) => format!("-M{plies}"),
        Score::Draw => "0".to_owned(),
    }
}

fn xy(next: Move, board: &Board) -> Xy {
    next.point().map_or(Xy::PASS, |point| board.xy(point))
}
