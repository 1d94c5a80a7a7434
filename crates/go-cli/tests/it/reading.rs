//! The GTP reading commands.

use go_board::{Board, Color};

/// The replies to `questions`, one a line, once `diagram` is set up.
fn ask(diagram: &str, questions: &str) -> String {
    let board: Board = diagram.parse().unwrap();
    let mut input = format!("boardsize {}\n", board.size().lines());
    for color in Color::BOTH {
        input.extend(
            board
                .stones(color)
                .iter()
                .map(|stone| format!("play {} {stone}\n", color.letter())),
        );
    }
    let folder = tempfile::tempdir().unwrap();
    let run = crate::deiri(
        folder.path(),
        &["--gtp", "--engine", "random"],
        &(input + questions + "\n"),
    );
    assert_eq!(run.status, 0, "{}", run.stderr);
    let replies: Vec<_> = run
        .stdout
        .split_terminator("\n\n")
        .skip(1 + board.occupied().len())
        .collect();
    replies.join("\n")
}

const KO: &str = ". . . . . . .
                  . X . . . . .
                  . X . . . . .
                  X X O O . . .
                  X X O O . . .
                  X O . O . . .
                  X X O O . . .";

#[test]
fn captures_have_gnu_gos_codes() {
    let replies = ask(
        KO,
        "attack B2\ndefend B2\nattack D2\ndefend D2\nplay B C2\nattack C2",
    );
    assert_eq!(
        replies.replace("= \n", "=\n"),
        "= 2 C2\n= 1 C2\n= 0\n= 1 PASS\n=\n= 3 B2"
    );
}

#[test]
fn strings_are_connected_and_cut() {
    let peeped = ". . . . . . .
                  . . . X . . .
                  . . . X . . .
                  O O O . O O O
                  . . . X . . .
                  . . . X . . .
                  . . . . . . .";
    assert_eq!(
        ask(peeped, "connect D3 D5\ndisconnect D3 D5\ndisconnect D2 D3"),
        "= 1 D4\n= 1 D4\n= 0"
    );
}

#[test]
fn groups_and_races_are_read() {
    let three_spaces = ". X . X . X .
                        X X X X X X X
                        . . . . . X .
                        . . . . . X .
                        X X X X X X .
                        O O O O X . .
                        . . . O X . .";
    let replies = ask(
        three_spaces,
        "owl_attack A2\nowl_defend A2\nanalyze_semeai A2 A3\nanalyze_semeai A3 A2",
    );
    assert_eq!(replies, "= 1 B1\n= 1 B1\n= 1 0 B1\n= 1 1 B1");
}

#[test]
fn senseless_questions_are_refused() {
    let replies = ask(
        KO,
        "attack G7\nowl_defend Z99\nconnect A1 D1\nconnect A1\nanalyze_semeai A1 B1\nattack B2",
    );
    let replies: Vec<_> = replies.lines().collect();
    assert!(
        replies[..5].iter().all(|reply| reply.starts_with("? ")),
        "{replies:?}"
    );
    assert_eq!(
        replies[2],
        "? the stones on A1 and D1 are of different colours"
    );
    assert_eq!(replies[5], "= 2 C2");
}

#[test]
fn all_seven_are_in_goguis_menu() {
    let menu = ask(KO, "gogui-analyze_commands");
    let one = ["attack", "defend", "owl_attack", "owl_defend"].map(|name| format!("/{name} %p"));
    let two = ["connect", "disconnect", "analyze_semeai"].map(|name| format!("/{name} %P"));
    for entry in one.iter().chain(&two) {
        assert!(
            menu.lines().any(|line| line.ends_with(entry)),
            "{entry} is not in {menu}"
        );
    }
}
