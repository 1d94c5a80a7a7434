//! A server of scripted engines, and a plain client for it.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use go_board::Move;
use go_engine::{
    Candidate, Decision, Engine, EngineError, Kind, Recipe, Registry, Request, Setting, Spec, Stop,
};
use go_web::Server;
use serde_json::{Value, json};

struct Passer;

impl Engine for Passer {
    fn decide(&mut self, _: &Request) -> Result<Decision, EngineError> {
        let mut pass = Candidate::new(Move::Pass);
        pass.lead = Some(0.0);
        Ok(Decision::play(Move::Pass).with_candidates(vec![pass]))
    }
}

/// The searches of `sleeper` that are under way.
pub(crate) static SLEEPING: AtomicUsize = AtomicUsize::new(0);

/// Thinks until it is stopped.
pub(crate) struct Sleeper;

impl Engine for Sleeper {
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
        SLEEPING.fetch_add(1, SeqCst);
        while !request.stop().unwrap().is_interrupted() {
            thread::sleep(Duration::from_millis(2));
        }
        SLEEPING.fetch_sub(1, SeqCst);
        Passer.decide(request)
    }
}

pub(crate) const REGISTRY: Registry = Registry::new(&[
    go_random::KIND,
    Kind::new("passer", "", |recipe| {
        assert_eq!(recipe.text("file"), None, "a request named a file");
        Ok(Box::new(Passer))
    })
    .with_settings(&[
        Setting::number("level", 1, 2, "").with_default("1"),
        Setting::number("mood", 1, 3, ""),
        Setting::text("file", ""),
    ]),
    Kind::new("sleeper", "", |_| Ok(Box::new(Sleeper))),
    Kind::new("outside", "", |recipe| {
        assert_eq!(recipe.text("command"), None, "a request named a command");
        Err(EngineError::Unsupported("it needs a command".to_owned()))
    })
    .with_settings(&[Setting::text("command", "")]),
]);

pub(crate) struct Site {
    pub(crate) address: SocketAddr,
    stop: Stop,
}

impl Site {
    pub(crate) fn start() -> Site {
        Site::with(|server| server)
    }

    pub(crate) fn with(change: impl FnOnce(Server) -> Server) -> Site {
        let adviser = REGISTRY.resolve(&Spec::new("passer")).unwrap();
        let server = change(Server::new(REGISTRY, adviser, Recipe::build));
        let (listener, stop) = (TcpListener::bind("127.0.0.1:0").unwrap(), Stop::new());
        let (address, signal) = (listener.local_addr().unwrap(), stop.clone());
        thread::spawn(move || server.run(listener, &signal).unwrap());
        Site { address, stop }
    }

    /// HTTP/1.0, so that no response comes in chunks.
    pub(crate) fn send(&self, line: &str, headers: &str, body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        write!(stream, "{line} HTTP/1.0\r\n{headers}\r\n").unwrap();
        stream.write_all(body).unwrap();
        stream
    }

    pub(crate) fn open(&self, call: &str, body: &[u8]) -> TcpStream {
        let headers = format!("Host: localhost\r\nContent-Length: {}\r\n", body.len());
        self.send(&format!("POST /api/{call}"), &headers, body)
    }

    pub(crate) fn upload(&self, call: &str, body: impl AsRef<[u8]>) -> Value {
        let (_, text) = response(self.open(call, body.as_ref()));
        serde_json::from_str(text.lines().last().unwrap()).unwrap()
    }

    pub(crate) fn call(&self, call: &str, body: Value) -> Value {
        self.upload(call, body.to_string())
    }

    pub(crate) fn begin(&self, engine: &str, color: &str) -> Value {
        let setup =
            json!({"engine": engine, "size": 5, "handicap": 0, "rules": "chinese", "color": color});
        self.call("begin", setup)
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

/// The status and the whole text.
pub(crate) fn response(mut stream: TcpStream) -> (u16, String) {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    (text[9..12].parse().unwrap(), text)
}
