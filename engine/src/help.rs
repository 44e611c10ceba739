//! `lianzhu --help`, which lists the subcommands by who uses them.

use std::fmt::Write;

use clap::Command;

/// Each heading and its subcommands, in the order shown.
const GROUPS: &[(&str, &[&str])] = &[
    ("Commands for players", &["play", "puzzles", "review", "library", "convert"]),
    ("For students", &["compare", "tree", "solve", "verify"]),
    (
        "For engine authors",
        &[
            "match", "rate", "merge", "openings", "analyse", "tune", "check", "bench", "perft",
            "book", "mine",
        ],
    ),
    ("For training", &["learn", "selfplay", "train", "export"]),
    ("For the shell", &["completions", "help"]),
];

/// Gives the program its help. Clap can put options under headings, but not subcommands.
pub fn grouped(program: Command) -> Command {
    // Only a built command has the subcommand `help`.
    let mut built = program.clone();
    built.build();
    let header = built.get_styles().get_header();
    let literal = built.get_styles().get_literal();
    let width = built.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);

    let mut groups = String::new();
    for (heading, names) in GROUPS {
        let _ = writeln!(groups, "\n{header}{heading}:{header:#}");
        for name in *names {
            let about = built.find_subcommand(name).and_then(Command::get_about);
            let about = about.expect("each name is that of a described subcommand");
            let _ = writeln!(groups, "  {literal}{name:width$}{literal:#}  {about}");
        }
    }
    program.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n{groups}\n\
         {header}Options:{header:#}\n{{options}}{{after-help}}"
    ))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_subcommand_is_in_exactly_one_group() {
        let mut program = crate::Cli::command();
        program.build();
        let shown = program.get_subcommands().filter(|command| !command.is_hide_set());
        let mut shown: Vec<&str> = shown.map(Command::get_name).collect();
        let mut listed: Vec<&str> = GROUPS.iter().flat_map(|group| group.1).copied().collect();
        shown.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, shown);
    }
}
