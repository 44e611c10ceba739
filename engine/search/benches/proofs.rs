//! Holds the claims of many searches against exhaustive search:
//! `cargo bench -p lianzhu-search --bench proofs -- SEARCHES [SEED]`.

#[path = "../tests/search/audit.rs"]
mod audit;
#[path = "../tests/search/oracle.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod oracle;

use std::process::ExitCode;

fn main() -> ExitCode {
    // Cargo adds `--bench` to the arguments.
    let arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let numbers: Result<Vec<u64>, _> = arguments.map(|argument| argument.parse()).collect();
    let tally = match numbers.as_deref() {
        Ok([]) => audit::audit(100_000, 1),
        Ok(&[searches]) => audit::audit(searches, 1),
        Ok(&[searches, seed]) => audit::audit(searches, seed),
        _ => {
            eprintln!("expected a number of searches, and perhaps a seed");
            return ExitCode::from(2);
        }
    };
    let audit::Tally { searches, wins, losses, draws, plain, faults } = tally;
    faults.iter().for_each(|fault| println!("{fault}"));
    println!("{searches} searches claimed {wins} wins, {losses} losses and {draws} draws");
    println!("{plain} of them owed the proof of a short win or loss");
    println!("{} faults", faults.len());
    if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
