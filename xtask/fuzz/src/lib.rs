//! What each fuzz target does with its bytes. A panic is a finding.
//!
//! ```sh
//! cargo fuzz run --fuzz-dir xtask/fuzz --features libfuzzer --sanitizer none sgf
//! ```

use std::fs;
use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use go_board::{Color, Game, Size};
use go_engine::{Registry, Request, Seed, Spec};
use go_eval::{Evaluator, Position};
use go_gtp::Server;
use go_mcts::TreeSearch;
use go_net::Network;
use go_patterns::Shapes;
use go_record::Record;
use go_sgf::Tree;

const REGISTRY: Registry = Registry::new(&[go_random::KIND, go_meta::KIND, go_gtp::KIND]);

/// A game record replays or is refused, and what is written of it reads back the same.
pub fn sgf(bytes: &[u8]) {
    for tree in go_sgf::parse(bytes).into_iter().flatten() {
        let text = tree.to_string();
        let again = Tree::parse(&text).expect("what was written can be read");
        assert_eq!(again.to_string(), text);
        let hash = |tree: &Tree| tree.replay().ok().map(|game| game.board().hash());
        assert_eq!(hash(&again), hash(&tree));
    }
    if let Ok(record) = Record::parse(bytes) {
        _ = record.verify(Registry::new(&[go_random::KIND]), |recipe| recipe.build());
        Record::parse(record.to_string()).expect("what was written can be read");
    }
}

/// The same for what follows the first line of a GIB file.
pub fn gib(bytes: &[u8]) {
    sgf(&[b"\\HS\n", bytes].concat());
}

/// The same for an NGF file, whose first lines must be numbers for it to be taken for one.
pub fn ngf(bytes: &[u8]) {
    sgf(&[b"Game\n19\nwhite 1D\nblack 2D\nsite\n", bytes].concat());
}

/// The same for a UGF file.
pub fn ugf(bytes: &[u8]) {
    sgf(&[b"[Header]\n", bytes].concat());
}

/// A network's file is refused, or the network answers. Gzip's checksum would stop the fuzzer
/// at the door, so the bytes are also tried as the file's contents.
pub fn network(bytes: &[u8]) {
    let mut packed = GzEncoder::new(Vec::new(), Compression::none());
    packed.write_all(bytes).expect("memory does not fail");
    let packed = packed.finish().expect("memory does not fail");
    for network in [bytes, &packed].into_iter().flat_map(Network::from_bytes) {
        let game = Game::new(Size::new(3).expect("a size"));
        let evaluation = network.evaluate(&Position::new(&game, Color::Black));
        assert!(evaluation.moves().len() <= 9);
    }
}

/// Each line that the analysis server writes is JSON. Searches end with the input.
pub fn analysis(bytes: &[u8]) {
    let (server, mut output) = (go_analysis::Server::new(TreeSearch::default()), Vec::new());
    _ = server
        .with_threads(1)
        .with_waiting(false)
        .serve(bytes, &mut output);
    for line in String::from_utf8(output)
        .expect("responses are UTF-8")
        .lines()
    {
        serde_json::from_str::<serde_json::Value>(line).expect("a response is JSON");
    }
}

/// The server answers any input, and never owns up to a fault.
pub fn gtp(bytes: &[u8]) {
    let engine = REGISTRY
        .resolve(&Spec::new("random"))
        .expect("it is listed");
    let harmless = |name| go_gtp::Command::new(name, |_| Ok(String::new()));
    let mut server = Server::new(engine.build().expect("it has no options"))
        .with_seed(Seed::new("fuzz"))
        // The real ones would open whatever file the fuzzer names.
        .with_commands(["loadsgf", "printsgf"].map(harmless));
    let mut output = Vec::new();
    server
        .serve(Cursor::new(bytes.to_vec()), &mut output)
        .expect("memory does not fail");
    let output = String::from_utf8(output).expect("responses are UTF-8");
    for response in output.split_terminator("\n\n") {
        assert!(response.starts_with(['=', '?']), "{response:?}");
        assert!(!response.ends_with(" internal error"), "{response:?}");
    }
}

/// A spec prints as one that means the same. No engine is built, so no command runs.
pub fn spec(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    _ = go_arena::parse_time_control(&text);
    _ = text.parse::<go_board::Rules>();
    let Ok(spec) = text.parse::<Spec>() else {
        return;
    };
    assert_eq!(spec.to_string().parse::<Spec>().ok().as_ref(), Some(&spec));
    if let Ok(recipe) = REGISTRY.resolve(&spec) {
        recipe.is_self_contained();
        let again = recipe.to_string().parse().expect("a recipe is a spec");
        let again = REGISTRY.resolve(&again).expect("and a sound one");
        assert_eq!(again.spec(), recipe.spec());
    }
}

/// Shapes match only on empty points, on boards smaller and larger than they are.
pub fn shapes(bytes: &[u8]) {
    let Ok(shapes) = String::from_utf8_lossy(bytes).parse::<Shapes>() else {
        return;
    };
    for diagram in [
        "X .\n. O",
        ". . . . .\n. X O . .\n. X O X .\n. O X . .\n. . . . .",
    ] {
        let board = diagram.parse().expect("it is a board");
        for found in shapes.matches(&board, Color::Black) {
            assert_eq!(board.stone(found.point), None);
        }
    }
}

/// A Sokoban level prints as one that can be read, and a short search of it is sound.
pub fn levels(bytes: &[u8]) {
    let entries = sokoban::read_collection(bytes).unwrap_or_default();
    for level in entries.iter().filter_map(|it| it.level().ok()).take(2) {
        let text = level.to_string();
        let again: sokoban::Level = text.parse().expect("what was written can be read");
        assert_eq!(again.to_string(), text);
        if text.len() <= 100 {
            let settings = sokoban::Settings::default().nodes(20).megabytes(1);
            if let sokoban::Verdict::Solved(solution) = sokoban::solve(level, &settings).verdict {
                let mut played = level.clone();
                (solution.lurd().chars()).for_each(|step| played.step(step).expect("it is legal"));
                assert!(played.is_solved());
            }
        }
    }
}

/// The metamachine refuses a tree file and leaves it alone, or plays from it. Checksums
/// would stop the fuzzer at the door, so the bytes are also imported as plain records.
pub fn tree(bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (file, export) = (folder.path().join("tree"), folder.path().join("export"));
    fs::write(&file, bytes).expect("a temporary file");
    let open = |spec: Spec| {
        let spec = spec.with("playouts", 1).with("oracle", "random");
        go_meta::Meta::new(&REGISTRY.resolve(&spec).expect("a sound spec"))
    };
    let meta = open(Spec::new("meta").with("tree", file.display())).unwrap_or_else(|_| {
        assert_eq!(fs::read(&file).expect("it is still there"), bytes);
        open(Spec::new("meta")).expect("it has no file")
    });
    _ = meta.import_sgf(&file);
    let (game, seed) = (Game::new(Size::new(5).expect("a size")), Seed::new("fuzz"));
    let request = Request::new(&game, Color::Black, &seed);
    meta.export_sgf(&request, &export).expect("it can export");
    Tree::read(&export).expect("what was written can be read");
}

/// A match's folder is refused or reported. A zero byte parts its header from its log.
pub fn results(bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let parts = bytes.splitn(2, |&byte| byte == 0);
    for (name, part) in ["match.json", "games.jsonl"].into_iter().zip(parts) {
        fs::write(folder.path().join(name), part).expect("a temporary file");
    }
    if let Ok(report) = go_arena::merge(&[folder.path()]) {
        assert!(!report.to_string().is_empty());
        assert!(report.to_html().starts_with("<!DOCTYPE html>"));
    }
}
