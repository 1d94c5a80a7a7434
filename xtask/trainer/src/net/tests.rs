use std::collections::HashSet;
use std::fs;
use std::path::Path;

use clap::Parser;
use go_board::{Board, Color, Counting, Move, Size};
use go_eval::Position;

use super::studio::{Library, Studio};
use super::{Options, run, shards};
use crate::games;
use crate::random::Random;
use crate::shapes;

const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/record-v1.sgf");
/// Any network can teach.
const TEACHER: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../crates/go-net/tables/builtin.bin.gz"
);

fn train(folder: &Path, flags: &str) -> anyhow::Result<()> {
    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        options: Options,
    }
    let start = ["train-net", GAME, "--teacher", TEACHER, "--run"];
    let words = start.into_iter().chain(folder.to_str());
    run(&Line::try_parse_from(words.chain(flags.split(' ')))?.options)
}

fn positions(sizes: &[Size], key: u64, count: usize) -> Vec<Position> {
    let library = Library::new(games::load(&[GAME.into()]).unwrap(), sizes, None);
    Studio::new(&library, key).positions().take(count).collect()
}

#[test]
fn positions_cover_every_size_and_all_kinds_of_terms() {
    let all = positions(&[], 1, 12_000);
    let sizes: HashSet<usize> = all.iter().map(|it| it.board().size().lines()).collect();
    assert!(sizes.len() > 12, "{sizes:?}");
    let count = |is_such: fn(&Position) -> bool| all.iter().filter(|it| is_such(it)).count();
    assert!(count(|it| it.rules().counting == Counting::Territory) > 1000);
    assert!(count(|it| it.komi() < 0.0) > 100);
    assert!(count(|it| it.komi() > 20.0) > 100);
    assert!(count(|it| it.recent().first() == Some(&Move::Pass)) > 100);
    for size in (2..=19).map(|lines| Size::new(lines).unwrap()) {
        assert!((positions(&[size], 2, 100).iter()).all(|it| it.board().size() == size));
    }
}

#[test]
fn a_chase_runs_to_the_edge() {
    let board: Board = ". . . . . . .
                        . . . . . . .
                        . . . . . . .
                        . . . . . . .
                        . X O . . . .
                        . . X X . . .
                        . . . . . . ."
        .parse()
        .unwrap();
    let line = shapes::longest_chase(&board, Color::Black);
    assert!(line.len() >= 10, "{line:?}");
    assert_eq!(shapes::longest_chase(&board, Color::White), []);
}

#[test]
fn an_eye_shape_is_built_of_both_colours() {
    let (empty, mut random) = (Board::new(Size::NINE), Random::default());
    let built = (0..100)
        .filter_map(|_| shapes::with_eye_shape(&empty, &mut random))
        .map(|it| it.0);
    let is_mixed = |it: &Board| Color::BOTH.iter().all(|&color| it.stones(color).len() >= 3);
    assert!(built.filter(is_mixed).count() > 90);
}

#[test]
fn shards_make_the_same_labels_in_any_order_and_on_any_threads() {
    let label = |order: [&str; 2]| {
        let folder = tempfile::tempdir().unwrap();
        for flags in order {
            train(folder.path(), &format!("--positions 60 --size 7 {flags}")).unwrap();
        }
        let files = shards::labelled(folder.path()).unwrap();
        Vec::from_iter(files.iter().map(|it| fs::read(it).unwrap()))
    };
    let files = label(["--shard 1/2 --threads 1", "--shard 2/2 --threads 1"]);
    assert!(files.len() == 2 && files[0] != files[1]);
    assert!(files == label(["--shard 2/2 --threads 3", "--shard 1/2 --threads 2"]));
}

/// A run ends by comparing go-net's outputs for each exported student with PyTorch's.
#[test]
#[ignore = "needs PyTorch: set PYTHON"]
fn pytorch_learns_resumes_and_agrees_with_its_export() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, flags) = (folder.path(), "--student 32-32-rganpt --size 9 --rate 0.02");
    train(folder, "--shard 1/1 --positions 300 --size 9").unwrap();
    let curve = |folder: &Path| {
        let text = fs::read_to_string(folder.join("curve.jsonl")).unwrap();
        let last: serde_json::Value = serde_json::from_str(text.lines().last().unwrap()).unwrap();
        ["samples", "loss"].map(|name| last[name].as_f64().unwrap())
    };
    train(folder, &format!("{flags} --seconds 1")).unwrap();
    let before = curve(folder);
    train(folder, &format!("{flags} --seconds 15")).unwrap();
    let after = curve(folder);
    assert!(
        after[0] > before[0] && after[1] < before[1],
        "{before:?} {after:?}"
    );
    assert!(train(folder, "--student 32-32-r --size 9").is_err());

    // Training at a rate near zero leaves a wider student as good as its start.
    let (wider, start) = (folder.join("wider"), folder.join("32-32-rganpt.bin.gz"));
    let flags = format!(
        "--student 64-32-rganpt --size 9 --seconds 1 --rate 0.000001 --from {}",
        start.display()
    );
    train(&wider, &flags).unwrap();
    assert!((curve(&wider)[1] - after[1]).abs() < 0.02 * after[1]);
}
