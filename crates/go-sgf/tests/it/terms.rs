//! Rules, komi and handicap, and what is assumed of them.

use go_board::{Komi, Rules};

use crate::tree;

#[track_caller]
fn check(record: &str, terms: &str, assumptions: &[&str]) {
    let tree = tree(format!("(;{record})"));
    let (game, info) = (tree.replay().unwrap(), tree.info().unwrap());
    assert_eq!(
        format!("{} {} {}", game.rules(), game.komi(), game.handicap()),
        terms
    );
    assert_eq!(info.assumptions(None, None), assumptions);
}

#[test]
fn what_is_not_plainly_stated_is_named() {
    check("RU[NewZealand]KM[7]", "new-zealand 7 0", &[]);
    check(
        "",
        "chinese 0 0",
        &[
            "chinese rules, as the record names none",
            "no komi, as the record gives none",
        ],
    );
    check(
        "RU[Ours]KM[1]",
        "chinese 1 0",
        &["chinese rules, as RU[Ours] is not understood"],
    );
    check(
        "RU[GOE]KM[8]",
        "new-zealand 8 0",
        &["new-zealand rules, as the nearest to RU[GOE]"],
    );
    let unknown = tree("(;RU[Ours])");
    assert!(
        unknown
            .info()
            .unwrap()
            .assumptions(Some(Rules::AGA), Some(Komi::ZERO))
            .is_empty()
    );
}

#[test]
fn fox_s_even_game_has_the_usual_komi() {
    check(
        "AP[foxwq]RU[Japanese]KM[0]HA[0]",
        "japanese 6.5 0",
        &["komi 6.5, for KM[0]"],
    );
    check(
        "AP[foxwq]RU[Chinese]KM[0]",
        "chinese 7.5 0",
        &["komi 7.5, for KM[0]"],
    );
    check("AP[foxwq]RU[Chinese]KM[0]HA[1]", "chinese 0 0", &[]);
    check("RU[Chinese]KM[0]HA[0]", "chinese 0 0", &[]);
}

#[test]
fn only_stones_that_were_placed_are_a_handicap() {
    for (rest, stones) in [
        ("HA[2]AB[aa:ba];W[cc]", 2),
        ("HA[2];B[aa];B[bb];W[cc]", 2),
        ("HA[2];B[aa];W[];B[bb];W[cc]", 2),
        ("HA[三子]AB[aa:ca];W[cc]", 3),
        ("HA[分先];B[aa];W[cc];B[bb]", 0),
    ] {
        check(
            &format!("RU[cn]KM[0]{rest}"),
            &format!("chinese 0 {stones}"),
            &[],
        );
    }
    for rest in ["", ";W[cc];B[aa];B[bb]", ";B[aa];W[cc];B[bb]"] {
        let assumed = ["no handicap, as HA[2] comes without stones"];
        check(&format!("RU[cn]KM[0]HA[2]{rest}"), "chinese 0 0", &assumed);
    }
}

#[test]
fn a_bot_game_keeps_the_terms_that_its_moves_were_made_under() {
    check("XV[1]AP[foxwq]RU[jp]KM[0]", "japanese 0 0", &[]);
    check(
        "XV[1]RU[New Zealand]KM[0]HA[2];W[aa]",
        "new-zealand 0 2",
        &[],
    );
    check(
        "XV[1]RU[NewZealand]KM[0]",
        "chinese 0 0",
        &["chinese rules, as RU[NewZealand] is not understood"],
    );
}
