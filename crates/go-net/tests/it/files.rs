//! Good files load alike, and bad ones are refused with the cause.

use std::fs::{self, File};
use std::sync::Arc;

use go_board::{Game, Size, Symmetry};
use go_eval::{Evaluator, ModelId};
use go_net::Network;

use crate::random::{gzip, model};
use crate::{network, played, position};

fn refusal(file: &[u8]) -> String {
    Network::from_bytes(file).unwrap_err().to_string()
}

fn edited(version: usize, old: &str, new: &str) -> Vec<u8> {
    let text = String::from_utf8(model(version, false)).unwrap();
    assert!(text.contains(old), "{old:?}");
    gzip(text.replacen(old, new, 1).as_bytes())
}

#[test]
fn text_with_any_line_ends_reads_as_binary_does() {
    let seen = position(&played(Game::new(Size::NINE), "E5"));
    let raw = |network: Network| network.raw(&seen, Symmetry::ALL[0], 1.0);
    for version in 8..=17 {
        let text = String::from_utf8(model(version, false)).unwrap();
        let windows = Network::from_bytes(&gzip(text.replace('\n', "\r\n").as_bytes()));
        assert_eq!(raw(network(version, false)), raw(network(version, true)));
        assert_eq!(raw(windows.unwrap()), raw(network(version, true)));
    }
}

#[test]
fn each_fault_is_named() {
    let whole = gzip(&model(17, true));
    let mut flipped = whole.clone();
    flipped[whole.len() - 6] ^= 1;
    for (file, cause) in [
        (Vec::new(), "no gzip header"),
        (model(17, true), "no gzip header"),
        (whole[..whole.len() / 2].to_vec(), "ends early"),
        (flipped, "checksum"),
        (
            gzip(b"(;GM[1] FF[4])"),
            "\"FF[4])\" stands where a whole number should",
        ),
        (gzip(&vec![b' '; 1 << 20]), "far too long"),
        (
            gzip(&[model(8, true), b"more".to_vec()].concat()),
            "more follows",
        ),
        (
            edited(8, "\n8\n", "\n7\n"),
            "model version 7, outside 8 to 17",
        ),
        (edited(17, "\n17\n", "\n18\n"), "model version 18"),
        (edited(17, "150\n0\n", "150\n1\n"), "a human's rank"),
        (
            edited(8, "ordinary_block", "dilated_block"),
            "kind \"dilated_block\"",
        ),
        (
            edited(17, "_RELU", "_\u{1b}[2J"),
            "activation \"ACTIVATION_\\u{1b}[2J\"",
        ),
        (
            edited(8, "22\n24\n", "22\n2400000000\n"),
            "the limit is 8192",
        ),
        (
            edited(8, "19\n24\n", "19\n24\nNaN "),
            "not a finite number, in \"layer3\"",
        ),
        (
            edited(8, "layer3\n19\n", "layer3\n18\n"),
            "a size is 18 where 19 is needed",
        ),
    ] {
        assert!(refusal(&file).contains(cause), "{}", refusal(&file));
    }
}

#[test]
fn no_change_to_a_size_makes_a_panic() {
    let seen = position(&Game::new(Size::new(3).unwrap()));
    let text = String::from_utf8(model(17, false)).unwrap();
    let mut lines: Vec<&str> = text.lines().collect();
    let sizes: Vec<usize> = (0..lines.len())
        .filter(|&at| lines[at].parse::<u8>().is_ok())
        .collect();
    for (at, wrong) in sizes
        .into_iter()
        .step_by(2)
        .zip(["0", "1", "3"].into_iter().cycle())
    {
        let right = std::mem::replace(&mut lines[at], wrong);
        if let Ok(network) = Network::from_bytes(&gzip(lines.join("\n").as_bytes())) {
            assert_eq!(network.evaluate(&seen).moves().len(), 9);
        }
        lines[at] = right;
    }
}

#[test]
fn a_file_is_known_by_its_contents_and_loaded_once() {
    let (folder, bytes) = (tempfile::tempdir().unwrap(), gzip(&model(10, true)));
    let [one, other] = ["a.bin.gz", "b"].map(|name| {
        fs::write(folder.path().join(name), &bytes).unwrap();
        Network::open(&folder.path().join(name)).unwrap()
    });
    assert!(Arc::ptr_eq(&one, &other));
    assert_eq!((one.id(), one.name()), (ModelId::of(&bytes), "random-v10"));

    let huge = folder.path().join("huge");
    File::create(&huge).unwrap().set_len((1 << 30) + 1).unwrap();
    let refusal = |path| Network::open(path).unwrap_err().to_string();
    assert_eq!(refusal(&huge), "it is too large: the limit is 1 GiB");
    assert_eq!(refusal(folder.path()), "it is not a regular file");
}
