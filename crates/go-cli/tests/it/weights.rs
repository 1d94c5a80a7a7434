//! Networks from files, in every command that takes one.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use go_board::{Color, Game, Size, Symmetry};
use go_engine::HashedFile;
use go_eval::Position;
use go_net::Network;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::site::Site;
use crate::{Run, deiri};

/// No spec could hold this path.
const FILE: &str = "my net,a=1.bin.gz";

/// The built-in network under another name, so that no test needs another's weights.
pub(crate) fn network(name: &str) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../go-net/tables/builtin.bin.gz");
    let mut plain = Vec::new();
    GzDecoder::new(fs::File::open(path).unwrap())
        .read_to_end(&mut plain)
        .unwrap();
    let rest = plain.iter().position(u8::is_ascii_whitespace).unwrap();
    let mut packer = GzEncoder::new(Vec::new(), Compression::none());
    packer
        .write_all(&[name.as_bytes(), &plain[rest..]].concat())
        .unwrap();
    packer.finish().unwrap()
}

/// A game and a network, and the network's digest.
fn folder() -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("game.sgf"),
        "(;SZ[5]KM[0.5];B[cc];W[bb])",
    )
    .unwrap();
    fs::write(folder.path().join(FILE), network("given")).unwrap();
    let digest = HashedFile::new(folder.path().join(FILE)).unwrap().digest();
    (folder, digest.to_string())
}

fn install(folder: &TempDir, name: &str, bytes: &[u8]) {
    let store = folder.path().join("data/weights");
    fs::create_dir_all(&store).unwrap();
    fs::write(store.join(name), bytes).unwrap();
}

/// The word `FILE` stands for the network's path.
fn run(folder: &TempDir, line: &str, input: &str) -> Run {
    let words = line
        .split(' ')
        .map(|it| if it == "FILE" { FILE } else { it });
    deiri(folder.path(), &words.collect::<Vec<_>>(), input)
}

fn json(folder: &TempDir, line: &str) -> Value {
    let run = run(folder, &format!("{line} --json"), "");
    serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{line}: {}", run.stderr))
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_record_names_its_network_by_digest_and_needs_that_file_again() {
    let (folder, digest) = folder();
    json(
        &folder,
        "move game.sgf --seed s --level 7 --weights FILE --append",
    );
    let record = read(&folder, "game.sgf");
    assert!(
        record.contains(&digest[7..]) && !record.contains("net,a"),
        "{record}"
    );
    let (verify, play) = (
        "verify game.sgf --seed s",
        "move game.sgf --seed s --play pass",
    );
    assert_eq!(json(&folder, verify)["status"], "missing-weights");
    for line in [play, "--load game.sgf --seed s"] {
        assert!(run(&folder, line, "").stderr.contains("with --weights"));
    }
    assert_eq!(
        run(&folder, &format!("{play} --weights builtin"), "").status,
        1
    );
    json(&folder, &format!("{play} --weights FILE --append"));
    assert_eq!(
        json(&folder, &format!("{verify} --weights FILE"))["status"],
        "verified"
    );
    install(&folder, "any.bin.gz", &network("given"));
    assert_eq!(json(&folder, verify)["status"], "verified");
}

#[test]
fn a_game_keeps_its_network() {
    let (folder, _) = folder();
    json(&folder, "move game.sgf --seed s --level 1 --append");
    let refused = run(
        &folder,
        "move game.sgf --seed s --play pass --weights FILE",
        "",
    );
    assert!(
        refused.stderr.contains("this game is played by"),
        "{}",
        refused.stderr
    );
}

#[test]
fn a_path_in_a_record_is_refused() {
    let (folder, _) = folder();
    fs::write(folder.path().join("a.gz"), network("given")).unwrap();
    let seat = format!("XB[{}:mcts:weights=a.gz]", go_mcts::KIND.revision());
    fs::write(
        folder.path().join("game.sgf"),
        format!("(;SZ[5]XV[1]XS[s]{seat};B[cc];W[bb])"),
    )
    .unwrap();
    for line in ["move game.sgf", "move game.sgf --engine mcts"] {
        assert_ne!(run(&folder, line, "").status, 0);
    }
    assert_eq!(json(&folder, "verify game.sgf")["status"], "unverifiable");
}

#[test]
fn a_damaged_or_missing_file_stops_every_command_at_its_start() {
    let (folder, _) = folder();
    let whole = network("cut");
    fs::write(folder.path().join("cut.bin.gz"), &whole[..whole.len() / 2]).unwrap();
    for line in [
        "--gtp",
        "--size 5",
        "--engine random",
        "move game.sgf --seed s --append",
        "review game.sgf",
        "score game.sgf",
        "serve --port 0",
        "match mcts random",
    ] {
        for (file, cause) in [
            ("cut.bin.gz", "ends early"),
            ("nowhere.gz", "nowhere.gz"),
            (".", "not a regular file"),
            ("small", "run deiri weights get small"),
        ] {
            let run = run(&folder, &format!("{line} --weights {file}"), "name\n");
            assert_eq!((run.status, run.stdout.as_str()), (1, ""), "{line} {file}");
            assert!(run.stderr.contains(cause), "{line} {file}: {}", run.stderr);
        }
    }
}

#[test]
fn shards_of_a_match_agree_wherever_each_keeps_the_file() {
    let (folder, digest) = folder();
    fs::create_dir(folder.path().join("plan")).unwrap();
    fs::write(folder.path().join("plan/copy.gz"), network("given")).unwrap();
    let plan = "engines = ['mcts:level=1,weights=copy.gz', 'mcts:level=1']";
    fs::write(folder.path().join("plan/match.toml"), plan).unwrap();
    let flags = "--size 5 --games 4 --max-moves 6";
    let engines = "mcts:level=1 mcts:level=1,weights=builtin --weights FILE";
    json(
        &folder,
        &format!("match {engines} {flags} --shard 1/2 --out one"),
    );
    json(
        &folder,
        &format!("match --config plan/match.toml {flags} --shard 2/2 --out two"),
    );
    let report = json(&folder, "match --report one two");
    assert_eq!(
        (
            &report["games"],
            report["engines"].as_array().unwrap().len()
        ),
        (&json!(4), 2)
    );
    for name in [
        "one/match.json",
        "two/match.json",
        "one/games.jsonl",
        "one/report.html",
    ] {
        let text = read(&folder, name);
        assert!(text.contains(&digest) && !text.contains(".gz"), "{name}");
    }
}

#[test]
fn reviews_use_the_strongest_installed_network_that_loads_and_say_so() {
    let (folder, digest) = folder();
    let review = |flags: &str| json(&folder, &format!("review game.sgf --visits 2{flags}"));
    assert_eq!(review("")["judge"], "mcts");
    install(&folder, "own.bin.gz", &network("a-longer-name"));
    install(&folder, "b7c96h3tfrs-test5-cnorm.bin.gz", &network("known"));
    install(&folder, "b10c384h6nbttflrs.bin.gz", b"damaged");
    for (flags, judge) in [
        ("", "mcts with known"),
        (" --weights own.bin.gz", "mcts with a-longer-name"),
        (" --weights builtin", "mcts"),
        (" --engine mcts:network=false", "mcts"),
        (" --engine mc", "mc"),
    ] {
        assert_eq!(review(flags)["judge"], judge, "{flags}");
    }
    assert_eq!(review(" --weights FILE")["weights"], digest);
    let stderr = run(&folder, "review game.sgf --visits 2", "").stderr;
    assert!(stderr.contains("is passed over") && stderr.contains("judging by mcts with known"));
}

#[test]
fn on_the_console_hints_use_an_installed_network_and_the_opponent_does_not() {
    let (folder, _) = folder();
    install(&folder, "own.bin.gz", &network("installed"));
    for (flags, opponent, adviser) in [
        ("--level 1", "mcts at", Some("installed")),
        (
            "--level 1 --weights FILE",
            "mcts with given at",
            Some("given"),
        ),
        ("--engine random --weights FILE", "random", Some("given")),
        ("--level 1 --weights builtin", "mcts at", None),
    ] {
        let said = run(&folder, &format!("-s 3 -white {flags}"), "hint\nscore\n").stdout;
        assert!(said.contains(&format!(" and {opponent} ")), "{said}");
        let signatures: Vec<_> = said
            .lines()
            .filter(|it| it.starts_with("Judged by"))
            .collect();
        let expected = adviser.map(|it| vec![format!("Judged by mcts with {it}."); 2]);
        assert_eq!(signatures, expected.unwrap_or_default(), "{said}");
    }
}

#[test]
fn in_the_browser_too_the_opponent_changes_only_when_asked() {
    let (folder, digest) = folder();
    install(&folder, "own.bin.gz", &network("installed"));
    for (flags, adviser) in [(&[][..], "installed"), (&["--weights", FILE], "given")] {
        let site = Site::start(folder.path(), flags);
        let setup = json!({
            "engine": "mcts", "level": 1, "size": 3, "handicap": 0, "rules": "chinese", "color": "white"
        });
        let state = site.call("begin", setup);
        let sgf = site.call("reply", json!({"sgf": state["sgf"]}))["state"]["sgf"].clone();
        assert_eq!(
            sgf.as_str().unwrap().contains(&digest[7..]),
            !flags.is_empty()
        );
        let hint = site.call("analyse", json!({"sgf": sgf}));
        assert_eq!(hint["adviser"], format!("mcts with {adviser}"));
    }
}

#[test]
fn raw_outputs_have_katago_s_keys_and_are_white_s() {
    let (folder, _) = folder();
    let ask = |flags: &str, command: &str| {
        let setup = "boardsize 5\nkomi -20\nplay b A5\n";
        let said = run(&folder, flags, &format!("{setup}{command}\n")).stdout;
        said.trim_start_matches("= \n\n").to_owned()
    };
    let one = ask("--gtp", "kata-raw-nn 3");
    assert_eq!(one, ask("--gtp --weights FILE", "kata-raw-nn w 3 0.2"));
    let (keys, numbers): (Vec<_>, Vec<_>) =
        (one.split_whitespace().skip(1)).partition(|word| word.parse::<f64>().is_err());
    assert_eq!(
        keys.join(" "),
        "symmetry whiteWin whiteLoss noResult whiteLead whiteScoreSelfplay whiteScoreSelfplaySq \
         varTimeLeft shorttermWinlossError shorttermScoreError policy policyPass whiteOwnership"
    );
    assert_eq!(
        (numbers.len(), numbers[0], numbers[10]),
        (10 + 26 + 25, "3", "NAN")
    );
    let policy: f64 = numbers[11..36]
        .iter()
        .map(|it| it.parse::<f64>().unwrap())
        .sum();
    assert!((policy - 1.0).abs() < 1e-4);
    let mut game = Game::new(Size::new(5).unwrap()).with_komi("-20".parse().unwrap());
    game.play(Color::Black, "A5".parse().unwrap()).unwrap();
    for (color, sign) in [(Color::Black, -1.0), (Color::White, 1.0)] {
        let raw = Network::builtin().raw(&Position::new(&game, color), Symmetry::ALL[0], 0.0);
        let said = ask("--gtp", &format!("kata-raw-nn {color} 0"));
        assert!(said.contains(&format!("whiteLead {:.3}\n", sign * raw.lead)));
    }
    assert_eq!(
        ask("--gtp", "kata-raw-nn ALL").matches("symmetry").count(),
        8
    );
    for arguments in ["", "8", "0 1.5", "0 nan", "0 0 0"] {
        assert!(ask("--gtp", &format!("kata-raw-nn {arguments}")).starts_with("? syntax error"));
    }
    assert_eq!(
        ask("--gtp --engine mc", "known_command kata-raw-nn"),
        "= false\n\n"
    );
}

#[test]
fn symmetries_are_numbered_as_katago_numbers_them() {
    let (folder, _) = folder();
    let values = |stone: &str, symmetry: usize| {
        let script = format!("boardsize 5\nplay b {stone}\nkata-raw-nn {symmetry}\n");
        let said = run(&folder, "--gtp", &script).stdout;
        said[said.find("whiteWin").unwrap()..said.find("policy").unwrap()].to_owned()
    };
    // Where the network sees a stone on B1.
    for (symmetry, seen) in (1..).zip(["B5", "D1", "D5", "E4", "A4", "E2", "A2"]) {
        assert_eq!(values("B1", symmetry), values(seen, 0), "{symmetry}");
    }
}
