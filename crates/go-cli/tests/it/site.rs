//! `deiri serve`, and the page's side of its calls.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};

use serde_json::Value;

pub(crate) struct Site {
    child: Child,
    address: String,
}

impl Site {
    pub(crate) fn start(folder: &Path, flags: &[&str]) -> Site {
        let mut command = crate::binary(folder);
        command
            .args(["serve", "--port=0", "--threads=1"])
            .args(flags);
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        let address = line.split('/').nth(2).unwrap().to_owned();
        Site { child, address }
    }

    pub(crate) fn call(&self, name: &str, body: Value) -> Value {
        let (mut stream, body) = (TcpStream::connect(&self.address).unwrap(), body.to_string());
        let head = format!("Host: localhost\r\nContent-Length: {}", body.len());
        write!(stream, "POST /api/{name} HTTP/1.0\r\n{head}\r\n\r\n{body}").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        serde_json::from_str(response.lines().last().unwrap()).unwrap()
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
