//! Help, completions and the manual page.

use std::path::Path;

use crate::deiri;

fn stdout(args: &[&str]) -> String {
    let run = deiri(Path::new("."), args, "");
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.stdout
}

fn commands() -> Vec<String> {
    let help = stdout(&["--help"]);
    let lines = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names: Vec<_> = (lines.take_while(|line| !line.is_empty()))
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .map(str::to_owned)
        .collect();
    assert!(names.len() >= 11, "{help}");
    names
}

#[test]
fn each_command_s_help_has_examples_that_use_its_flags() {
    for command in commands() {
        let help = stdout(&[&command, "--help"]);
        let (options, examples) = help.split_once("Examples:\n").expect(&command);
        assert!(examples.contains(&format!("deiri {command}")), "{help}");
        for line in examples.lines().filter_map(shlex::split) {
            for flag in line.iter().filter(|word| word.starts_with("--")) {
                assert!(options.contains(flag), "{command} has no {flag}");
            }
        }
    }
}

#[test]
fn completions_and_the_manual_know_every_command() {
    let scripts = ["bash", "zsh", "fish", "powershell"].map(|it| stdout(&["completions", it]));
    let page = stdout(&["man"]);
    for command in commands() {
        assert!(scripts.iter().all(|script| script.contains(&command)));
        assert!(page.contains(&format!(".SH \"DEIRI {}\"", command.to_uppercase())));
    }
    assert!(page.contains("deiri verify game.sgf") && page.contains(r"\-\-allow\-host"));
}
