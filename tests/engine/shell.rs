//! The help, the completions and the manual pages.

use std::fs;

use tempfile::TempDir;

use crate::driver::{PATIENCE, lianzhu};

fn stdout(command: &mut assert_cmd::Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn help_lists_the_commands_under_those_who_use_them() {
    for asked in ["-h", "--help", "help"] {
        let text = stdout(lianzhu().arg(asked));
        for start in ["players:\n  play ", "students:\n  compare ", "authors:\n  match "] {
            assert!(text.contains(start), "{text}");
        }
        assert!(text.contains("--version") && !text.contains(['\x1b', '{']), "{text}");
    }
    assert!(!stdout(lianzhu().args(["library", "--help"])).contains("students"));
}

#[test]
fn bash_completes_commands_flags_and_values() {
    let script = stdout(lianzhu().args(["completions", "bash"]));
    for (typed, completed) in [
        ("sel", "selfplay"),
        ("match --gaun", "--gauntlet"),
        ("library sh", "show"),
        ("train --eval n", "network"),
    ] {
        let press_tab = format!(
            "COMP_WORDS=(lianzhu {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))\n\
             _lianzhu lianzhu ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}\n\
             echo ${{COMPREPLY[@]}}"
        );
        let mut bash = assert_cmd::Command::new("bash");
        bash.timeout(PATIENCE).write_stdin(format!("{script}\n{press_tab}"));
        assert_eq!(stdout(&mut bash).trim_end(), completed);
    }
}

#[test]
fn other_shells_get_their_own_scripts_and_an_unknown_one_is_wrong_usage() {
    assert!(stdout(lianzhu().args(["completions", "zsh"])).starts_with("#compdef lianzhu"));
    assert!(stdout(lianzhu().args(["completions", "fish"])).contains("complete -c lianzhu"));
    lianzhu().args(["completions", "csh"]).assert().code(2).stdout("");
}

#[test]
fn commands_and_their_subcommands_have_manual_pages() {
    let folder = TempDir::new().unwrap();
    lianzhu().arg("manual").arg(folder.path()).assert().success();
    for (page, word) in
        [("lianzhu", "Gomocup"), ("lianzhu-match", "gauntlet"), ("lianzhu-library-show", "moves")]
    {
        let text = fs::read_to_string(folder.path().join(format!("{page}.1"))).unwrap();
        assert!(text.contains(&format!(".TH {page} 1")) && text.contains(word), "{text}");
    }
}
