//! Guarding, replacing and locking real files.

use std::fs::{self, File};
use std::io::read_to_string;
use std::path::Path;

use go_file::{Cause, Lock, Output, Shown};

fn write(path: &Path, kind: &'static str, force: bool) -> Result<(), go_file::Error> {
    Output::new(path, kind, force)?.write("[", "] some text")
}

#[test]
fn only_an_empty_file_or_an_unchanged_output_of_the_kind_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["out.txt", "out.txt.gz"] {
        let path = folder.path().join(name);
        let is_refused = |kind| {
            let before = fs::read(&path).unwrap();
            let cause = write(&path, kind, false).unwrap_err().cause;
            matches!(cause, Cause::Occupied(_)) && fs::read(&path).unwrap() == before
        };
        fs::write(&path, "").unwrap();
        write(&path, "review", false).unwrap();
        write(&path, "review", false).unwrap();
        assert!(is_refused("report"));
        fs::write(
            &path,
            [fs::read(&path).unwrap(), b" and my note".into()].concat(),
        )
        .unwrap();
        assert!(is_refused("review"));
        write(&path, "review", true).unwrap();
        write(&path, "review", false).unwrap();
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_file_that_appears_during_the_work_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let output = Output::new(&folder.path().join("out"), "review", false).unwrap();
    fs::write(output.path(), "mine").unwrap();
    assert!(output.write("", "").is_err());
    assert_eq!(fs::read(output.path()).unwrap(), b"mine");
}

#[test]
fn a_bad_path_is_named_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let cause = |name| {
        go_file::check(&folder.path().join(name))
            .err()
            .map(|it| it.cause)
    };
    assert!(matches!(cause(""), Some(Cause::Folder)));
    assert!(matches!(cause("missing/file"), Some(Cause::NoFolder)));
    assert!(cause("file").is_none());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_dead_writer_s_draft_is_cleared_and_a_living_one_s_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let paths =
        [".deiri-dead.part", ".deiri-alive.part", "film.part"].map(|it| folder.path().join(it));
    let files = paths.each_ref().map(|it| File::create(it).unwrap());
    files[1].lock().unwrap();
    go_file::replace(&folder.path().join("game.sgf"), b"").unwrap();
    assert_eq!(paths.map(|it| it.exists()), [false, true, true]);
}

#[test]
fn a_lock_follows_the_file_through_replacements() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count");
    let add_one = |_| {
        let lock = Lock::wait(&path, true).unwrap();
        let text = read_to_string(lock.file()).unwrap() + "x";
        go_file::replace_unsynced(&path, text.as_bytes()).unwrap();
    };
    std::thread::scope(|scope| {
        (0..4).for_each(|_| drop(scope.spawn(|| (0..50).for_each(add_one))))
    });
    assert_eq!(fs::read(&path).unwrap().len(), 200);
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let name = Path::new("碁 é\x1b[2J\n\u{202e}.sgf");
    assert_eq!(name.shown(), r"碁 é\u{1b}[2J\n\u{202e}.sgf");
}
