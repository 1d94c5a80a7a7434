//! The tree file.

use std::path::PathBuf;
use std::{fs, thread};

use go_board::{Game, Rules, Size};
use go_meta::Error;
use tempfile::TempDir;

use crate::oracles::{Counted, KO, build, decide, game};

struct Scratch {
    path: PathBuf,
    _folder: TempDir,
}

impl Scratch {
    fn new() -> Scratch {
        let folder = tempfile::tempdir().unwrap();
        Scratch {
            path: folder.path().join("tree.sgf"),
            _folder: folder,
        }
    }

    fn open(&self, oracle: &str) -> Counted {
        Counted::new(&format!("depth=2,tree={},", self.path.display()), oracle)
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }

    /// Searches this position in a new process, as it were, and counts the oracle's calls.
    fn calls_for(&self, moves: &str) -> u64 {
        let mut counted = self.open("");
        counted.decide(&game(moves));
        counted.calls()
    }
}

#[test]
fn a_saved_tree_answers_as_before_with_no_call() {
    let mut handicap = Game::new(Size::NINE).with_rules(Rules::AGA);
    handicap
        .place_handicap(&go_board::fixed_handicap(Size::NINE, 2).unwrap())
        .unwrap();
    let games = [
        game(KO).with_rules(Rules::JAPANESE),
        game("C3 pass pass"),
        game("C3 pass D3"),
        handicap,
    ];
    for quirk in ["", ",quirk=endless", ",quirk=resign,at=12"] {
        let scratch = Scratch::new();
        let mut first = scratch.open(quirk);
        let decisions = games.each_ref().map(|game| first.decide(game));
        // The first is still running: each move has been saved at once.
        let (mut second, saved) = (scratch.open(quirk), scratch.text());
        for (game, decision) in games.iter().zip(decisions) {
            assert_eq!(second.decide(game).candidates(), decision.candidates());
        }
        assert_eq!((second.calls(), scratch.text()), (0, saved));
    }
}

#[test]
fn the_format_is_pinned() {
    let scratch = Scratch::new();
    let mut small = Game::new(Size::new(3).unwrap());
    small.play(small.to_move(), "B2".parse().unwrap()).unwrap();
    scratch.open("").decide(&small);
    insta::assert_snapshot!(scratch.text());
}

#[test]
fn another_oracles_values_are_kept_but_not_used() {
    let scratch = Scratch::new();
    let calls = scratch.calls_for("");
    let mut other = scratch.open(",alias=other]\\");
    other.decide(&game(""));
    assert_eq!((other.calls(), scratch.calls_for("")), (calls, 0));
}

#[test]
fn a_save_only_appends() {
    let scratch = Scratch::new();
    scratch.calls_for("");
    let before = scratch.text();
    scratch.calls_for(KO);
    assert!(scratch.text().len() > before.len() && scratch.text().starts_with(&before));
}

#[test]
fn writers_at_once_lose_nothing() {
    let (scratch, openings) = (&Scratch::new(), ["A1", "B1", "C1", "D1", "E1", "C2"]);
    let lines = |opening| ["A5", "B5", "C5"].map(|reply| format!("{opening} {reply}"));
    thread::scope(|scope| {
        for opening in openings {
            scope.spawn(move || {
                let mut counted = scratch.open("");
                lines(opening).map(|moves| counted.decide(&game(&moves)))
            });
        }
    });
    for moves in openings.into_iter().flat_map(lines) {
        assert_eq!(scratch.calls_for(&moves), 0, "{moves}");
    }
}

#[test]
fn a_kill_at_any_point_of_a_save_loses_only_that_move() {
    let scratch = Scratch::new();
    scratch.calls_for("");
    let safe = scratch.text().len();
    scratch.calls_for(KO);
    let under_way = scratch
        .text()
        .replacen(&"0".repeat(16), &format!("{safe:016}"), 1);
    for length in [safe, safe + 1, safe + 100, under_way.len()] {
        fs::write(&scratch.path, &under_way[..length]).unwrap();
        assert_eq!(scratch.calls_for(""), 0);
        assert_ne!(scratch.calls_for(KO), 0);
        assert_eq!(scratch.calls_for(KO), 0);
    }
}

#[test]
fn a_damaged_file_is_reported_and_left_untouched() {
    let scratch = Scratch::new();
    scratch.calls_for("");
    let sound = scratch.text();
    for (damaged, cause) in [
        ("(;SZ[9];B[ee])".to_owned(), "not a metamachine tree"),
        (sound[..sound.len() / 2].to_owned(), "cut short"),
        (sound.clone() + "garbage", "text outside"),
        (sound.replace("MV[1]", "MV[2]"), "it has version 2"),
        (sound.replace("MW[0", "MW[9"), "not a place"),
        (
            sound.replacen(".5 passes", "1.5 passes", 1),
            "line 2: the record does not match",
        ),
        (sound.replacen(";W[", ";B[", 1), "checksum"),
    ] {
        fs::write(&scratch.path, &damaged).unwrap();
        let error = build(&format!("tree={},oracle=shuffler", scratch.path.display()))
            .err()
            .unwrap();
        assert!(
            matches!(error, Error::Damaged { .. }) && error.to_string().contains(cause),
            "{error}"
        );
        assert_eq!(scratch.text(), damaged);
    }
}

#[test]
fn line_ends_a_byte_order_mark_and_joining_are_no_damage() {
    let scratch = Scratch::new();
    scratch.calls_for("");
    let sound = scratch.text();
    for variant in [
        sound.replace('\n', "\r\n"),
        format!("\u{feff}{}", sound.trim_end()),
        sound.repeat(2),
    ] {
        fs::write(&scratch.path, variant).unwrap();
        assert_eq!(scratch.calls_for(""), 0);
        assert_ne!(scratch.calls_for(KO), 0);
        assert_eq!(scratch.calls_for(KO), 0);
    }
}

#[test]
fn work_before_a_breakdown_is_saved() {
    let (scratch, whole) = (Scratch::new(), Scratch::new().calls_for(""));
    let error = decide(
        &mut scratch.open(&format!(",quirk=fail,at={whole}")).meta,
        &game(""),
    )
    .unwrap_err();
    assert_eq!(
        error.to_string(),
        "meta's oracle failed again after a restart: out of cheese"
    );
    assert!((1..whole / 2).contains(&scratch.calls_for("")));
}

#[test]
fn a_save_that_fails_is_made_up_for_at_exit() {
    let scratch = Scratch::new();
    let mut counted = scratch.open("");
    fs::write(&scratch.path, "in the way").unwrap();
    counted.decide(&game(""));
    assert_eq!(scratch.text(), "in the way");
    fs::remove_file(&scratch.path).unwrap();
    drop(counted);
    assert_eq!(scratch.calls_for(""), 0);
}

#[test]
fn a_suicide_under_earlier_rules_stays_in_the_history() {
    let mut game = game("A1 A3 pass B2 pass B1").with_rules(Rules::NEW_ZEALAND);
    for mv in ["A2", "pass"] {
        game.play(game.to_move(), mv.parse().unwrap()).unwrap();
    }
    game.set_rules(Rules::CHINESE);
    let scratch = Scratch::new();
    let open = || Counted::new(&format!("top=20,tree={},", scratch.path.display()), "");
    // A1 would bring back the position before the suicide.
    let decision = open().decide(&game);
    assert_eq!(decision.candidates().len(), 20);
    for candidate in decision.candidates() {
        assert_eq!(game.check(game.to_move(), candidate.mv), Ok(()));
    }
    let mut again = open();
    assert_eq!(again.decide(&game).candidates(), decision.candidates());
    assert_eq!(again.calls(), 0);
}

#[test]
fn only_a_tree_without_a_file_starts_again_when_it_is_full() {
    let (scratch, game) = (Scratch::new(), Game::new(Size::NINE));
    for file in [String::new(), format!("tree={},", scratch.path.display())] {
        // One search is more than a megabyte.
        let options = format!("memory=1,top=20,depth=12,playouts=220,{file}");
        let mut counted = Counted::new(&options, "");
        let first = counted.decide(&game);
        let second = counted.decide(&game);
        assert_eq!(first == second, file.is_empty());
    }
}
