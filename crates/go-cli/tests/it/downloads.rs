//! `deiri weights`, against a server of the test's own.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;
use std::thread;

use go_engine::HashedFile;
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::weights::network;
use crate::{Run, deiri};

fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/nets/own.bin.gz", listener.local_addr().unwrap());
    (listener, url)
}

/// Takes one request, and sends this much of an answer.
fn answer(listener: &TcpListener, status: &str, length: usize, body: &[u8]) -> TcpStream {
    let mut stream = listener.accept().unwrap().0;
    let lines = BufReader::new(&stream).lines().map(Result::unwrap);
    lines.take_while(|line| !line.is_empty()).for_each(drop);
    write!(
        stream,
        "HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
    )
    .unwrap();
    // The client may hang up first.
    _ = stream.write_all(body);
    stream
}

fn get(folder: &TempDir, status: &str, length: usize, body: &[u8]) -> Run {
    let (listener, url) = listen();
    thread::scope(|scope| {
        scope.spawn(|| drop(answer(&listener, status, length, body)));
        deiri(folder.path(), &["weights", "get", &url], "")
    })
}

fn files(folder: &TempDir) -> usize {
    fs::read_dir(folder.path().join("data/weights")).map_or(0, Iterator::count)
}

#[test]
fn a_download_is_installed_and_listed_and_never_replaces_another_network() {
    let folder = tempdir().unwrap();
    let list = |flags: &[&str]| deiri(folder.path(), &[&["weights"], flags].concat(), "").stdout;
    assert!(list(&[]).contains("deiri weights get small"));
    let (first, second) = (network("first"), network("second"));
    for (body, count) in [(&first, 1), (&first, 1), (&second, 2)] {
        let run = get(&folder, "200 OK", body.len(), body);
        assert_eq!((run.status, files(&folder)), (0, count), "{}", run.stderr);
    }
    let path = folder.path().join("data/weights/own.bin.gz");
    assert!(fs::read(&path).unwrap() == first);
    let digest = HashedFile::new(path).unwrap().digest().hex();
    let listed: Value = serde_json::from_str(list(&["--json"]).lines().last().unwrap()).unwrap();
    assert_eq!(
        (&listed["name"], &listed["bytes"]),
        (&"own.bin.gz".into(), &first.len().into())
    );
    assert_eq!(listed["sha256"], digest);
    assert!(list(&[]).contains(&digest));
}

#[test]
fn a_redirect_is_followed() {
    let (folder, (listener, url), body) = (tempdir().unwrap(), listen(), network("moved"));
    thread::spawn(move || {
        answer(&listener, "302 Found\r\nLocation: /elsewhere", 0, b"");
        answer(&listener, "200 OK", body.len(), &body);
    });
    assert_eq!(
        deiri(folder.path(), &["weights", "get", &url], "").status,
        0
    );
    assert!(folder.path().join("data/weights/own.bin.gz").is_file());
}

#[test]
fn a_failed_download_says_why_and_leaves_nothing() {
    let (folder, whole) = (tempdir().unwrap(), network("whole"));
    let half = &whole[..whole.len() / 2];
    for (status, length, body, cause) in [
        ("404 Not Found", 0, &b""[..], "404"),
        ("200 OK", whole.len(), half, "cannot download own.bin.gz"),
        ("200 OK", half.len(), half, "ends early"),
        ("200 OK", 6, b"<html>", "no network that Deiri can use"),
        ("200 OK", (1 << 30) + 1, b"", "larger than 1 GiB"),
    ] {
        let run = get(&folder, status, length, body);
        assert_eq!((run.status, files(&folder)), (1, 0), "{cause}");
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
    assert_eq!(
        deiri(folder.path(), &["weights", "get", "medium"], "").status,
        2
    );
}

#[test]
fn a_killed_download_leaves_nothing() {
    let (folder, (listener, url)) = (tempdir().unwrap(), listen());
    let mut command = crate::binary(folder.path());
    command.args(["weights", "get", &url]).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let _open = answer(&listener, "200 OK", 1 << 20, &[0; 1000]);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(files(&folder), 0);
}
