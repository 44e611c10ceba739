//! `lianzhu verify`: checks a proof by the plain rules. It uses no search.

use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use lianzhu_rules::proof::Proof;
use lianzhu_rules::{Outcome, Side};
use serde_json::json;

use crate::commands::console;

/// The largest file that is read, in MiB.
const LIMIT: u64 = 1024;

#[derive(clap::Args)]
pub struct Args {
    /// A proof, as `lianzhu solve --proof` writes it
    file: PathBuf,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let name = || args.file.display().to_string();
    let proof = read(args).with_context(name)?;
    let positions = proof.check().context("the proof is unsound").with_context(name)?;
    let start = &proof.start;
    if args.json {
        return console::print_json(&json!({
            "game": start.rules.to_string(),
            "fen": start.fen,
            "result": proof.result_word(),
            "positions": positions,
        }));
    }
    let result = match proof.result {
        Outcome::Win(Side::Black) => "a win for the first player (X)",
        Outcome::Win(Side::White) => "a win for the second player (O)",
        Outcome::Draw => "a draw",
    };
    console::print_text(&format!(
        "The proof is sound: {}, from {start}, is {result}.\n{positions} positions checked\n",
        start.rules
    ))
}

fn read(args: &Args) -> anyhow::Result<Proof> {
    let file = std::fs::File::open(&args.file)?;
    let too_large = format!("a proof may be up to {LIMIT} MiB");
    ensure!(file.metadata()?.len() <= LIMIT << 20, "{too_large}");
    let mut bytes = Vec::new();
    file.take(LIMIT << 20).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).parse()?)
}
