//! Records written, read, continued and verified, with a toy engine.

use go_board::Color::{Black, White};
use go_board::{Action, Game, Move, Phase, Size};
use go_engine::{
    Decision, Engine, EngineError, Kind, Recipe, Registry, Request, Seed, Setting, SpecError,
    take_turn,
};
use go_record::{Error, Record, Verdict};

/// Plays three random stones in three units of work, then passes.
struct Toy;

impl Engine for Toy {
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
        let points: Vec<_> = request.game().playable(request.color()).iter().collect();
        let point = request
            .stream("toy")
            .pick(&points)
            .filter(|_| request.game().move_count() < 6);
        Ok(Decision::play(point.map_or(Move::Pass, |&point| point.into())).with_work(3))
    }
}

const TOY: Kind =
    Kind::new("toy", "", |_| Ok(Box::new(Toy))).with_settings(&[Setting::text("file", "")]);
const ENGINES: Registry = Registry::new(&[TOY]);

fn seed() -> Seed {
    Seed::new(" a]b\\c%41\r\n碁 ")
}

fn toy(spec: &str) -> Recipe {
    ENGINES.resolve(&spec.parse().unwrap()).unwrap()
}

/// The toy plays White against a person whose turns are given.
fn play(record: &mut Record, turns: &str) {
    for turn in turns.split(", ") {
        record.act(Black, turn.parse().unwrap()).unwrap();
        while let Some(step) =
            take_turn(&mut Toy, &Request::new(record.game(), White, &seed())).unwrap()
        {
            record.add_step(White, &step).unwrap();
        }
    }
}

fn started(turns: &str) -> Record {
    let mut record = Record::new(&Game::new(Size::NINE), &seed());
    record.set_seat(White, &toy("toy"));
    play(&mut record, turns);
    record
}

fn finished() -> String {
    started("A1, A2, A3, pass, propose A1, pass, propose A2").to_string()
}

fn verify(text: &str) -> Result<Verdict, Error> {
    Record::parse(text)?.verify(ENGINES, Recipe::build)
}

fn difference(text: &str) -> String {
    verify(text).unwrap().difference.unwrap().to_string()
}

#[test]
fn a_finished_game_has_this_form_and_verifies() {
    let text = finished();
    insta::assert_snapshot!(text.replace(env!("CARGO_PKG_VERSION"), "VERSION"));
    let verdict = verify(&text).unwrap();
    assert_eq!(
        (
            verdict.difference,
            verdict.agreed[White],
            verdict.by_others[Black]
        ),
        (None, 7, 7)
    );
    let record = Record::parse(&text).unwrap();
    assert_eq!((record.seed(), record.to_string()), (Some(&seed()), text));
}

#[test]
fn the_phase_and_a_used_dispute_survive_saving() {
    let record = Record::parse(started("A1, A2, A3, pass, propose A1, pass").to_string()).unwrap();
    assert_eq!(
        (record.game().phase(), record.game().disputes(White)),
        (Phase::Proposing, 1)
    );
}

#[test]
fn the_seed_stays_secret_until_the_end_unless_revealed() {
    let mut record = started("A1");
    assert!(matches!(
        verify(&record.to_string()),
        Err(Error::SecretSeed)
    ));
    assert!(matches!(
        Record::parse(record.to_string())
            .unwrap()
            .set_seed(&Seed::new("guess")),
        Err(Error::WrongSeed)
    ));
    record.reveal_seed();
    assert_eq!(verify(&record.to_string()).unwrap().difference, None);
}

#[test]
fn tampering_is_named() {
    let text = finished();
    let second = Record::parse(&text)
        .unwrap()
        .game()
        .moves()
        .nth(3)
        .unwrap()
        .1;
    let at = text.match_indices(";W[").nth(1).unwrap().0;
    let moved = format!("{};W[ia]{}", &text[..at], &text[at + 6..]);
    assert_eq!(
        difference(&moved),
        format!("move 4 (White) differs: the record has J9, the replay gives {second}")
    );
    // Dropping the work does not take a move out of the check.
    assert_eq!(difference(&moved.replace("XN[3]", "")), difference(&moved));
    assert_eq!(
        difference(&text.replacen("XN[3]", "XN[4]", 1)),
        "move 2 (White) differs: the record has work 4, the replay gives work 3"
    );
    assert!(difference(&text.replace("RE[W", "RE[B")).starts_with("the result differs"));
    assert!(matches!(
        verify(&text.replace("XS[%20", "XS[")),
        Err(Error::WrongSeed)
    ));
    assert!(
        verify(&text.replace(";B[ag]", ";AE[ai];B[ag]"))
            .unwrap_err()
            .to_string()
            .contains("changed after an engine has moved")
    );
}

#[test]
fn a_missing_revision_or_newer_format_is_no_mismatch() {
    assert!(matches!(
        verify(&finished().replace("XW[1", "XW[2")),
        Err(Error::Spec(SpecError::MissingRevision { .. }))
    ));
    assert!(
        verify(&finished().replace("XV[1]", "XV[2]"))
            .unwrap_err()
            .to_string()
            .contains("does not know that record format")
    );
    assert!(matches!(
        verify("(;SZ[9]XW[another program's];B[aa];W[bb])"),
        Err(Error::NothingToVerify)
    ));
}

#[test]
fn a_record_cannot_name_a_file_or_a_command() {
    assert!(matches!(
        verify(&finished().replace("toy]", "toy:file=a]")),
        Err(Error::OutsideEngine(_))
    ));
}

#[test]
fn an_engine_can_join_an_ordinary_record_and_nothing_is_lost() {
    let mut record =
        Record::parse("(;SZ[9]ZZ[kept];B[aa]C[hello](;W[bb])(;W[cc]))(;SZ[13])").unwrap();
    record.set_seed(&seed()).unwrap();
    record.set_seat(White, &toy("toy"));
    play(&mut record, "A1, resign");
    let text = record.to_string();
    assert!(
        ["ZZ[kept]", "C[hello]", ";W[cc]", "SZ[13]", "RE[W+R]"]
            .iter()
            .all(|part| text.contains(part)),
        "{text}"
    );
    let verdict = verify(&text).unwrap();
    assert_eq!(
        (
            verdict.difference,
            verdict.agreed[White],
            verdict.by_others[White]
        ),
        (None, 1, 1)
    );
}

#[test]
fn undone_turns_of_a_file_become_a_variation() {
    let mut record = Record::parse(started("A1, A2, resign").to_string()).unwrap();
    for _ in 0..3 {
        record.undo();
    }
    let reread = Record::parse(record.to_string()).unwrap();
    assert_eq!(
        (reread.game().move_count(), reread.to_act()),
        (2, Some(Black))
    );
    play(&mut record, "J1");
    let text = record.to_string();
    assert!(text.contains(";B[ah]"), "{text}");
    assert_eq!(
        (
            Record::parse(&text).unwrap().game().move_count(),
            verify(&text).unwrap().difference
        ),
        (4, None)
    );
}

#[test]
fn a_result_from_outside_ends_the_game() {
    let mut record = started("A1");
    record.end("W+T");
    let mut record = Record::parse(record.to_string()).unwrap();
    assert_eq!(
        (record.to_act(), record.result().as_deref(), record.seed()),
        (None, Some("W+T"), Some(&seed()))
    );
    assert!(record.act(Black, Action::Move(Move::Pass)).is_err());
}

#[test]
fn a_move_that_shares_its_node_with_the_start_can_be_undone() {
    for (text, stones) in [
        ("(;SZ[9]B[aa];W[bb])", 0),
        ("(;SZ[9];AW[cc]B[aa];W[bb])", 1),
    ] {
        let mut record = Record::parse(text).unwrap();
        while record.undo().is_some() {}
        record.act(Black, "E5".parse().unwrap()).unwrap();
        let reread = Record::parse(record.to_string()).unwrap();
        assert_eq!(reread.game().turns(), record.game().turns(), "{text}");
        assert_eq!(reread.game().start().occupied().len(), stones, "{text}");
    }
}

#[test]
fn another_programs_properties_are_not_taken_for_ours_after_saving() {
    let mut record = Record::parse("(;SZ[9]XS[theirs];B[aa]XN[a][b];W[bb])").unwrap();
    record.set_seed(&seed()).unwrap();
    let tree = Record::parse(record.to_string()).unwrap().to_tree();
    let comments: Vec<_> = tree.main_line().filter_map(|it| it.comment()).collect();
    assert_eq!(comments, ["XS[theirs]", "XN[a][b]"]);
}

#[test]
fn a_game_goes_on_under_a_later_revision_whose_turns_alone_replay() {
    const LATER: Registry = Registry::new(&[TOY.with_revision(2)]);
    let mut record = started("A1, A2");
    let seat = record.seat(White).unwrap();
    assert_eq!(seat.successor(ENGINES), None);
    let recipe = seat.successor(LATER).unwrap().recipe(LATER).unwrap();
    record.set_seat(White, &recipe);
    play(&mut record, "A3");
    record.reveal_seed();
    let record = Record::parse(record.to_string()).unwrap();
    assert!(matches!(
        record.verify(LATER, Recipe::build),
        Err(Error::Spec(SpecError::MissingRevision { .. }))
    ));
    let verdict = record.verify_remaining(LATER, Recipe::build).unwrap();
    assert_eq!((verdict.superseded[White], verdict.agreed[White]), (2, 1));
    assert_eq!(verdict.difference, None);
}
