use std::fs;

use go_sgf::Reader;

use crate::tree;

#[test]
fn collections_are_saved_and_streamed_plain_or_gzipped() {
    let folder = tempfile::tempdir().unwrap();
    let game = |n: usize| {
        tree(format!(
            "(;FF[4]CA[UTF-8]GN[{n}]C[{}];B[aa])",
            "é".repeat(n % 97)
        ))
    };
    let trees: Vec<_> = (0..3000).map(game).collect();
    for name in ["games.sgf", "games.sgf.gz"] {
        let path = folder.path().join(name);
        go_sgf::save(&path, &trees).unwrap();
        assert_eq!(fs::read(&path).unwrap()[0] == b'(', name == "games.sgf");
        assert!(go_sgf::read(&path).unwrap() == trees);
        let last = Reader::open(&path).unwrap().last().unwrap().unwrap();
        assert_eq!(last.root().line(), Some(5999));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_stream_yields_the_games_before_a_fault_and_names_the_file() {
    let mut games = Reader::new(&b"(;B[aa])\n(;B[bb]"[..]).named("two.sgf");
    assert!(games.next().unwrap().is_ok());
    assert!(
        games
            .next()
            .unwrap()
            .unwrap_err()
            .to_string()
            .starts_with("two.sgf:2: ")
    );
    assert!(games.next().is_none());
}

#[test]
fn a_cut_archive_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf.gz");
    tree("(;B[aa])").save(&path).unwrap();
    let bytes = fs::read(&path).unwrap();
    assert!(go_sgf::parse(&bytes[..bytes.len() - 6]).is_err());
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (
        folder.path().join("game.sgf"),
        folder.path().join("link.sgf"),
    );
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    tree("(;B[aa])").save(&link).unwrap();
    assert!(link.is_symlink());
    assert!(fs::read_to_string(&file).unwrap().contains("B[aa]"));
    assert_eq!(
        fs::metadata(&file).unwrap().permissions().mode() & 0o777,
        0o640
    );
}
