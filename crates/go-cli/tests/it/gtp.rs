//! `--gtp` and `engines`.

use std::path::Path;

use crate::{Run, deiri};

fn gtp(flags: &[&str], input: &str) -> Run {
    deiri(
        Path::new("."),
        &[&["--gtp", "--size", "9", "--level", "1"], flags].concat(),
        input,
    )
}

#[test]
fn a_drawn_seed_is_logged_and_replays_the_game() {
    let moves = "genmove b\ngenmove w\ngenmove b\n";
    let first = gtp(&[], moves);
    let is_seed =
        |word: &&str| word.len() == 32 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let seed = first
        .stderr
        .split(|c: char| !c.is_alphanumeric())
        .find(is_seed)
        .expect(&first.stderr);
    assert_eq!(
        gtp(&["--seed", seed, "--threads", "3"], moves).stdout,
        first.stdout
    );
    assert!(first.stderr.lines().all(|line| line.starts_with("deiri: ")));
}

#[test]
fn flags_set_the_rules_and_the_komi() {
    let flags = ["--rules", "japanese", "--komi", "-2", "--engine", "mc"];
    let run = gtp(&flags, "final_score\n");
    assert_eq!((run.status, run.stdout.as_str()), (0, "= B+2\n\n"));
}

#[test]
fn the_version_can_be_what_a_client_wants() {
    assert_eq!(
        gtp(&["--override-version", "0.17"], "version\n").stdout,
        "= 0.17\n\n"
    );
}

#[test]
fn a_misspelt_engine_is_wrong_usage_and_gets_a_suggestion() {
    let run = gtp(&["--engine", "randon"], "");
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    assert!(
        run.stderr.contains("did you mean random?"),
        "{}",
        run.stderr
    );
}

#[test]
fn engines_are_listed_with_their_options() {
    let text = deiri(Path::new("."), &["engines"], "").stdout;
    // Its levels follow its network.
    let (mcts, others): (Vec<_>, Vec<_>) =
        text.split("\n\n").partition(|it| it.starts_with("mcts "));
    for part in [
        ", the default)",
        "\n  weights ",
        "in matches false)",
        "\n  level 10 ",
    ] {
        assert!(mcts[0].contains(part), "{part}");
    }
    insta::assert_snapshot!(others.join("\n\n"));
}

#[test]
fn moves_are_explained_in_a_player_s_words() {
    let input = "boardsize 9\nplay b E5\nplay w E4\nplay b D4\nplay b F4\ndeiri-why b E3\ngenmove w\ngomill-explain_last_move\n";
    let run = crate::deiri(
        std::path::Path::new("."),
        &["--gtp", "--rank", "10k", "--seed", "1"],
        input,
    );
    let replies: Vec<&str> = run.stdout.split_terminator("\n\n").collect();
    assert!(
        replies[5].starts_with("= TEXT E3 ") && replies[5].contains("the white stone at E4"),
        "{replies:?}"
    );
    assert!(replies[5].contains("\nTRIANGLE ") && replies[5].contains("E4"));
    assert!(
        replies[7].starts_with(replies[6]) && replies[7].ends_with('.'),
        "{replies:?}"
    );
}
