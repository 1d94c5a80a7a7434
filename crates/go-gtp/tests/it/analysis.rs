//! Streaming analysis and GoGui's graphics.

use std::io::{self, BufRead, BufReader, Write};
use std::thread;
use std::time::Duration;

use go_board::{Move, PointMap, Size};
use go_engine::{Candidate, Decision, Engine, EngineError, Request, Value};
use go_gtp::Server;

use crate::engines::{random_server, run};

/// Likes the first three allowed points, of which it never visits the last.
struct Analyst {
    /// Whether an analysis goes on until it is stopped.
    tireless: bool,
}

impl Engine for Analyst {
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
        let points = request.allowed() & request.game().playable(request.color());
        let candidate = |(point, visits): (go_board::Point, u64)| {
            let mut candidate = Candidate::new(point.into());
            if visits > 0 {
                (candidate.visits, candidate.win_permille) = (visits, Some(500 + visits as u16));
                (candidate.lead, candidate.prior) = (Some(1.5), Some(0.25));
                candidate.variation = vec![point.into(), Move::Pass];
            }
            candidate
        };
        let candidates: Vec<_> = points.iter().zip([100, 20, 0]).map(candidate).collect();
        let mut ownership = PointMap::filled(0);
        ownership["A2".parse().unwrap()] = 750;
        let decision = Decision::play(candidates[0].mv)
            .with_candidates(candidates)
            .with_work(120)
            .with_ownership(ownership);
        while self.tireless && request.is_analysis() && !request.is_spent(0) {
            request.report(|| decision.clone());
            thread::sleep(Duration::from_millis(1));
        }
        Ok(decision)
    }

    fn can_analyse(&self) -> bool {
        true
    }
}

fn server(tireless: bool) -> Server {
    Server::new(Analyst { tireless }).with_size(Size::MIN)
}

#[test]
fn only_an_engine_that_can_analyse_lists_the_commands() {
    assert_eq!(run(&mut server(true), "known_command kata-analyze"), "true");
    assert!(!run(&mut random_server(), "list_commands").contains("-analyze\n"));
}

#[test]
fn each_dialect_and_option() {
    let script = "1 lz-analyze 100000\n2 kata-analyze W 100000 ownership true rootInfo true pvVisits true maxmoves 1\n\
        3 lz-analyze interval 100000 minmoves 3\n4 lz-analyze 100000 avoid b A1,pass 1 avoid w B1 1\n\
        5 lz-analyze b 100000 allow b B2 1 allow w A1 1\n6 lz-analyze soon\n7 lz-analyze avoid b A1\n\
        8 deiri-best_moves b\n9 deiri-variation w\n10 deiri-display live_graphics 1\n11 deiri-display\n\
        12 lz-genmove_analyze b 100000\n13 kata-genmove_analyze 100000\n14 play b B1\n";
    let mut output = Vec::new();
    server(true).serve(script.as_bytes(), &mut output).unwrap();
    insta::assert_snapshot!(String::from_utf8(output).unwrap().replace(" \n", "\n"));
}

#[test]
fn an_analysis_streams_until_any_input_or_its_end() {
    for (tireless, next) in [
        (true, "8 protocol_version\n"),
        (true, "\n"),
        (true, ""),
        (false, "\n"),
    ] {
        let ((input, mut commands), (responses, output)) =
            (io::pipe().unwrap(), io::pipe().unwrap());
        let session = thread::spawn(move || server(tireless).serve(input, output));
        let mut lines = BufReader::new(responses).lines().map(Result::unwrap);
        commands.write_all(b"7 lz-analyze 1\n").unwrap();
        assert_eq!(lines.next().unwrap(), "=7");
        for _ in 0..3 {
            assert!(lines.next().unwrap().starts_with("info move A1 "));
        }
        commands.write_all(next.as_bytes()).unwrap();
        let still_open = (!next.is_empty()).then_some(commands);
        assert_eq!(lines.find(|line| !line.starts_with("info")).unwrap(), "");
        drop(still_open);
        assert_eq!(
            lines.collect::<String>(),
            if next.len() > 1 { "=8 2" } else { "" }
        );
        session.join().unwrap().unwrap();
    }
}

#[test]
fn an_analysis_ends_when_no_one_reads_it() {
    let ((input, mut commands), (responses, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
    drop(responses);
    commands.write_all(b"lz-analyze 1\n").unwrap();
    server(true).serve(input, output).unwrap();
}

#[test]
fn the_root_has_its_own_value_where_the_search_gives_one() {
    struct Valuer;

    impl Engine for Valuer {
        fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
            let decision = Analyst { tireless: false }.decide(request)?;
            Ok(decision.with_value(Value::new(0.25, -3.0)))
        }

        fn can_analyse(&self) -> bool {
            true
        }
    }

    let mut server = Server::new(Valuer).with_size(Size::MIN);
    let line = run(&mut server, "kata-analyze w rootInfo true");
    assert!(line.starts_with("info move A1 visits 100 winrate 0.6000"));
    assert!(line.ends_with("rootInfo visits 120 winrate 0.2500 scoreMean -3.00 scoreLead -3.00"));
    assert!(run(&mut server, "deiri-best_moves w").contains("wins 25.0%, lead -3.0"));
}
