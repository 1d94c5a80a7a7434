//! Zip files and folders.

use std::fs;
use std::io::{Cursor, Write};

use go_sgf::Reader;
use zip::write::{SimpleFileOptions, ZipWriter};

const FILES: [(&str, &str); 6] = [
    ("c.SGF", "(;GN[three])(;GN[four])"),
    ("a/x.sgf", "(;GN[one])"),
    ("a/._x.sgf", "not a game"),
    ("b.sgf", "(;GN[cut"),
    ("b2.gib", "\\HS\n\\[GAMENAME=two\\]\n\\GE"),
    ("notes.txt", "(;GN[no])"),
];

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn records_come_in_the_order_of_their_names_and_a_bad_one_stops_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let (games, packed) = (folder.path().join("games"), folder.path().join("games.zip"));
    fs::create_dir_all(games.join("a")).unwrap();
    for (name, text) in FILES {
        fs::write(games.join(name), text).unwrap();
    }
    fs::write(&packed, zip(&FILES)).unwrap();
    for path in [games, packed] {
        let names = Reader::open(&path).unwrap().map(|game| match game {
            Ok(tree) => tree.root().text("GN").unwrap().into_owned(),
            Err(error) => error
                .file()
                .unwrap()
                .strip_prefix(&path)
                .unwrap()
                .display()
                .to_string(),
        });
        assert_eq!(
            Vec::from_iter(names),
            ["one", "b.sgf", "two", "three", "four"]
        );
    }
    assert_eq!(Reader::open(folder.path()).unwrap().flatten().count(), 8);
}

#[test]
fn an_archive_that_is_empty_cut_nested_or_a_bomb_is_refused() {
    let (small, large) = (" ".repeat(1000) + "(;)", " ".repeat(3 << 20));
    let mut liar = zip(&[("a.sgf", &small)]);
    let sizes = liar.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap() + 24;
    liar[sizes..sizes + 4].copy_from_slice(&10_u32.to_le_bytes());
    for (bytes, message) in [
        (zip(&[]), "it holds no .sgf"),
        (zip(&FILES)[..200].to_vec(), "Zip archive"),
        (
            zip(&[("a.sgf.gz", "")]),
            "an archive inside a zip file is not opened",
        ),
        (
            zip(&[("a.sgf", &large)]),
            "more than 2097152 bytes unpacked",
        ),
        (liar, "a.sgf: "),
    ] {
        let error = go_sgf::parse(bytes).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let bytes = zip(&[("a.sgf", &small)]);
    assert!(Reader::new(&bytes[..]).at_most(1003).all(|it| it.is_ok()));
    assert!(Reader::new(&bytes[..]).at_most(1002).any(|it| it.is_err()));
}
