//! Bytes in, bytes out.

use std::io::{self, Cursor, Read, Write};

use go_board::Move;
use go_engine::Request;
use go_gtp::{Command, Server};
use proptest::prelude::*;

use crate::engines::{Scripted, random_server};

fn serve(mut server: Server, input: impl Read + Send + 'static) -> String {
    let mut output = Vec::new();
    server.serve(input, &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

fn check(input: &'static [u8], output: &str) {
    assert_eq!(serve(random_server(), input), output);
}

#[test]
fn ids_are_echoed_on_success_and_failure() {
    check(
        b"0 protocol_version\n41 dance\n7\n",
        "=0 2\n\n?41 unknown command\n\n?7 unknown command\n\n",
    );
}

#[test]
fn comments_blank_lines_and_control_characters_are_dropped() {
    check(
        b"# caf\xe9\n \t\r\n\n 3\tproto\x00col_\x7fversion\r # \xff\n",
        "=3 2\n\n",
    );
}

#[test]
fn a_script_may_have_a_byte_order_mark_and_no_last_newline() {
    check(
        b"\xef\xbb\xbfprotocol_version\r\nprotocol_version",
        "= 2\n\n= 2\n\n",
    );
}

#[test]
fn nothing_is_answered_after_quit() {
    check(b"9 quit\nname\n", "=9 \n\n");
}

#[test]
fn a_reply_never_holds_a_blank_line() {
    let command = Command::new("poem", |_| Ok("a\n\n \n\r\nb\n".to_owned()));
    assert_eq!(
        serve(random_server().with_command(command), &b"poem"[..]),
        "= a\nb\n\n"
    );
}

#[test]
fn a_long_line_is_refused_but_a_long_comment_is_not() {
    let long = || io::repeat(b'9').take(20 * Server::MAX_LINE as u64);
    let input = (b"5 quit ".chain(long()))
        .chain(&b"\n6 protocol_version #"[..])
        .chain(long());
    assert_eq!(
        serve(random_server(), input),
        "?5 the line is longer than 65536 bytes\n\n=6 2\n\n"
    );
}

#[test]
fn a_long_line_is_refused_before_it_ends() {
    let (input, mut commands) = io::pipe().unwrap();
    let (mut responses, output) = io::pipe().unwrap();
    let server = std::thread::spawn(move || random_server().serve(input, output));
    commands
        .write_all(&vec![b'x'; Server::MAX_LINE + 1])
        .unwrap();
    let refusal = "? the line is longer than 65536 bytes\n\n";
    let mut received = vec![0; refusal.len()];
    responses.read_exact(&mut received).unwrap();
    assert_eq!(received, refusal.as_bytes());
    commands.write_all(b"xx\n1 quit\n").unwrap();
    server.join().unwrap().unwrap();
    assert_eq!(io::read_to_string(responses).unwrap(), "=1 \n\n");
}

#[test]
fn an_interrupt_stops_earlier_commands_and_not_later_ones() {
    let mut first = true;
    let engine = Scripted(move |request: &Request| {
        while first && !request.is_spent(0) {
            std::thread::yield_now();
        }
        assert_eq!(request.is_spent(0), std::mem::take(&mut first));
        Move::Pass
    });
    let input = &b"genmove b\n# interrupt\r\n# interrupt\ngenmove w\n"[..];
    assert_eq!(serve(Server::new(engine), input), "= pass\n\n= pass\n\n");
}

#[test]
fn a_panic_fails_one_command_only() {
    let server = random_server().with_command(Command::new("trip", |_| panic!("tripped")));
    assert_eq!(
        serve(server, &b"trip\nplay b A1\n"[..]),
        "? internal error\n\n= \n\n"
    );
}

#[test]
fn a_closed_output_ends_the_session_cleanly() {
    struct Closed;
    impl Write for Closed {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::BrokenPipe.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    random_server().serve(&b"name\nname\n"[..], Closed).unwrap();
}

proptest! {
    #[test]
    fn any_bytes_get_whole_responses(input in prop::collection::vec(any::<u8>(), 0..2000)) {
        let output = serve(random_server(), Cursor::new(input));
        for response in output.split_terminator("\n\n") {
            prop_assert!(response.starts_with(['=', '?']), "{output:?}");
        }
    }
}
