//! Where the reasons and overlays of `haruka` appear.

use std::fs;
use std::path::Path;

use crate::deiri;

fn gtp(input: &str) -> Vec<String> {
    let flags = [
        "--gtp",
        "--size",
        "9",
        "--engine",
        "haruka:level=1",
        "--seed",
        "1",
    ];
    let run = deiri(Path::new("."), &flags, input);
    run.stdout
        .split_terminator("\n\n")
        .map(str::to_owned)
        .collect()
}

#[test]
fn gtp_explains_the_last_move() {
    let replies = gtp("genmove b\ngomill-explain_last_move\n");
    assert!(
        replies[1].starts_with(&format!("{} ", replies[0])),
        "{replies:?}"
    );
    assert!(replies[1].contains("(deiri ") && replies[1].contains("; next best "));
}

#[test]
fn printsgf_keeps_a_reason_as_long_as_its_move() {
    let replies = gtp("play b E5\ngenmove w\ngomill-explain_last_move\nprintsgf\n\
                       undo\nplay w A1\nprintsgf\n");
    let comment = format!("]C[{}]", &replies[2][2..]);
    assert!(replies[3].contains(&comment), "{replies:?}");
    assert!(!replies[6].contains("]C["), "{replies:?}");
}

#[test]
fn each_overlay_is_in_the_menu_and_draws_something() {
    let stones = "play b C3\nplay b C5\nplay b C7\nplay w G3\nplay w G5\nplay w G7\n";
    for (command, start) in [
        ("haruka-groups", "= LABEL C3 1 C5 1 C7 1 G3 2 G5 2 G7 2"),
        ("haruka-strength", "= LABEL C3 "),
        ("haruka-influence", "= INFLUENCE C1 0.1"),
        ("haruka-moyo", "= INFLUENCE A1 0."),
        ("haruka-territory", "= INFLUENCE "),
        ("haruka-deiri b", "= LABEL "),
    ] {
        let replies = gtp(&format!("{stones}gogui-analyze_commands\n{command}\n"));
        assert!(replies[6].contains(command.trim_end_matches(" b")));
        assert!(replies[7].starts_with(start), "{}", replies[7]);
    }
}

#[test]
fn a_saved_game_has_the_reason_as_a_comment() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.sgf");
    fs::write(&file, "(;SZ[9]KM[7.5])").unwrap();
    let line = "move game.sgf --engine haruka:level=1 --seed 1 --append";
    let run = deiri(folder.path(), &line.split(' ').collect::<Vec<_>>(), "");
    let reason = run.stdout.lines().nth(2).unwrap();
    assert!(
        fs::read_to_string(file)
            .unwrap()
            .contains(&format!("C[{reason}]"))
    );
}
