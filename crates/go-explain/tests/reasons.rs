//! Reasons for diagrams, with a judge whose views are scripted.

use go_board::{Board, Color, Game, Move, Point, PointMap, PointSet, Size};
use go_engine::{Candidate, Decision, Engine, EngineError, Request, Value};
use go_explain::{Explainer, Fate};

/// After each named move, or `-` for none: its own move, and the points that are Black's and
/// White's. Other stones are their owners'. With no views at all, it gives no ownership.
struct Script(&'static [[&'static str; 4]]);

fn points(names: &str) -> PointSet {
    names
        .split_whitespace()
        .map(|it| it.parse::<Point>().unwrap())
        .collect()
}

impl Engine for Script {
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
        let (game, board) = (request.game(), request.game().board());
        let last = game
            .last_move()
            .filter(|it| it.0 != request.color())
            .map(|it| it.1.to_string());
        let Some([_, reply, black, white]) = self
            .0
            .iter()
            .find(|it| it[0] == last.as_deref().unwrap_or("-"))
        else {
            return Ok(Decision::play(Move::Pass).with_value(Value::new(0.5, 0.0)));
        };
        let (mut owners, reply) = (PointMap::filled(0), reply.parse().unwrap());
        let shares = [
            board.stones(Color::Black),
            board.stones(Color::White),
            points(black),
            points(white),
        ];
        for (points, owner) in shares.into_iter().zip([1000, -1000, 1000, -1000]) {
            points.iter().for_each(|it| owners[it] = owner);
        }
        let lead: i32 = game
            .size()
            .points()
            .iter()
            .map(|it| i32::from(owners[it]) / 1000)
            .sum();
        let value = Value::new(0.5, f64::from(lead * request.color().sign()));
        Ok(Decision::play(reply)
            .with_candidates(vec![Candidate::new(reply)])
            .with_value(value)
            .with_ownership(owners))
    }
}

const SILENT: Script = Script(&[]);

fn black_to_play(diagram: &str) -> Game {
    Game::from_position(&diagram.parse::<Board>().unwrap(), Color::Black)
}

fn faults(mut judge: Script, game: &Game, played: &str, better: &str) -> String {
    let (mut explainer, color) = (Explainer::new(&mut judge), game.to_move());
    let moves = explainer.compare(
        game,
        color,
        played.parse().unwrap(),
        better.parse().unwrap(),
    );
    let reasons = explainer.faults(game, color, &moves.unwrap());
    reasons
        .iter()
        .map(|it| format!("{}: {it}\n", it.cause()))
        .collect()
}

fn why(judge: Script, diagram: &str, played: &str, better: &str) -> String {
    faults(judge, &black_to_play(diagram), played, better)
}

fn purpose(mut judge: Script, game: &Game, mv: &str) -> String {
    let explanation = Explainer::new(&mut judge).explain(game, game.to_move(), mv.parse().unwrap());
    explanation.unwrap().to_string()
}

const ATARI: &str = ". . . . . . .
                     . . . . . . .
                     . . . X . . .
                     . . X O X . .
                     . . X O X . .
                     O O O . O O O
                     . . . . . . .";

const THREE_IN_A_ROW: &str = ". . . . . . . . .
                              . . . . . . . . .
                              . . . . . . . . .
                              . . . . . . . . .
                              . . . . . . . . .
                              X X X X X X . . .
                              X X X X . X . . .
                              O O O O . X . . .
                              . . . O . X . . .";

#[test]
fn stones_in_atari_are_left() {
    insta::assert_snapshot!(why(SILENT, ATARI, "A7", "D2"), @"missed-capture: A missed capture: D2 captures the 2 white stones at D3. After A7, White can save them.");
    let swapped = ATARI.parse::<Board>().unwrap().inverted().to_string();
    insta::assert_snapshot!(why(SILENT, &swapped, "A7", "D2"), @"lost-stones: Stones are in danger: D2 saves the 2 black stones at D3. After A7, White can capture them.");
}

#[test]
fn the_vital_point_of_three_in_a_row_lives_or_kills() {
    insta::assert_snapshot!(why(SILENT, THREE_IN_A_ROW, "H8", "B1"), @"could-kill: A group was there to be killed: B1 kills the white group at D1. After H8, White can save it.");
    let swapped = THREE_IN_A_ROW
        .parse::<Board>()
        .unwrap()
        .inverted()
        .to_string();
    insta::assert_snapshot!(why(SILENT, &swapped, "H8", "B1"), @"could-live: A group needs a move: B1 saves the black group at D1. After H8, White can kill it.");
}

#[test]
fn a_kill_is_claimed_only_where_the_judge_and_the_reader_agree() {
    const KILLED: &str = "A2 B2 C2 D2 D1 A1 C1";
    let game = black_to_play(THREE_IN_A_ROW);
    let mut agrees = Script(&[["-", "B1", "", ""], ["B1", "pass", KILLED, ""]]);
    let why = Explainer::new(&mut agrees)
        .explain(&game, Color::Black, "B1".parse().unwrap())
        .unwrap();
    assert_eq!(why.to_string(), "B1 kills the white group at D1.");
    let claim = why.reasons[0].claims()[0];
    assert_eq!(
        (claim.fate, claim.stones),
        (Fate::Dead, points("A2 B2 C2 D2 D1"))
    );

    let doubts = Script(&[["-", "B1", "", ""], ["B1", "pass", "", ""]]);
    assert!(!purpose(doubts, &game, "B1").contains("kills"));
    // White lives after E2, whatever this judge thinks.
    let errs = Script(&[["-", "B1", "", ""], ["E2", "pass", KILLED, ""]]);
    assert_eq!(
        purpose(errs, &game, "E2"),
        "E2 attacks the white group at D1."
    );
}

#[test]
fn ladders_are_read_to_the_end() {
    let works = ". . . . . . . . .
                 . . . . . . . . .
                 . . . . . . . . .
                 . . . . . . . . .
                 . . . . . . . . .
                 . . O . . . . . .
                 . O X . . . . . .
                 . . O O . . . . .
                 . . . . . . . . .";
    insta::assert_snapshot!(why(SILENT, works, "D3", "G7"), @"ladder: Running fails: White plays E3 and takes the black stone at C3 in a ladder.");
    let is_broken = ". . . . . . . . .
                     . . . . . . . . .
                     . . . . . . O . .
                     . . . . . . O . .
                     . . . . . . . . .
                     . . . . . . . . .
                     . X O . . . . . .
                     . . X X . . . . .
                     . . . . . . . . .";
    insta::assert_snapshot!(why(SILENT, is_broken, "C4", "G3"), @"ladder: The ladder fails: White runs at D3 and gets the white stone at C3 out.");
}

#[test]
fn a_peep_is_ignored() {
    let diagram = ". . . . X . . . .
                   . . . . X . . . .
                   . . . . X . . . .
                   . . . . X . . . .
                   . O O O . O O O .
                   . . . . X . . . .
                   . . . . X . . . .
                   . . . . X . . . .
                   . . . . X . . . .";
    insta::assert_snapshot!(why(SILENT, diagram, "A9", "E5"), @"cut: A cutting point is left: E5 keeps E1 and E6 connected. After A9, White can cut.");
}

fn opening(moves: &str) -> Game {
    let mut game = Game::new(Size::NINETEEN);
    for mv in moves.split_whitespace() {
        game.play(game.to_move(), mv.parse().unwrap()).unwrap();
    }
    game
}

#[test]
fn a_joseki_is_left() {
    let game = opening("Q16 R17 Q17 R16");
    let book = go_patterns::Joseki::builtin().moves(&game, Color::Black);
    let standard = book
        .iter()
        .find(|it| it.point().row() > 9 && it.point().column() > 9);
    let better = standard.unwrap().point().to_string();
    assert!(faults(SILENT, &game, "P15", &better).contains("joseki: This departs from joseki"));
    assert!(faults(SILENT, &game, "D4", &better).contains("joseki: This leaves a joseki"));
}

#[test]
fn quiet_moves_have_their_names() {
    let game = opening("R16 D4 K10 K4");
    let moves = [
        "D16", "P17", "F3", "C3", "R12", "K12", "L12", "L11", "K5", "L5", "K6", "K9", "pass",
    ];
    insta::assert_snapshot!(moves.map(|it| purpose(SILENT, &game, it)).join("\n"), @"
    D16 takes an empty corner.
    P17 encloses the corner with R16.
    F3 approaches D4.
    C3 invades under D4.
    R12 extends along the side from R16.
    K12 is a one-point jump from K10.
    L12 is a knight's move from K10.
    L11 is a diagonal move from K10.
    K5 attaches to K4.
    L5 is a shoulder hit on K4.
    K6 caps K4.
    K9 extends from K10.
    A pass offers to end the game and count.
    ");
}

const SETTLED: &str = ". X . X O . O . .
                       X X X X O O O . .
                       . X . X O . O . .
                       X X X X O O O . .
                       . . . X O . . . .
                       X X X X O . . . .
                       . . . X O O O O O
                       . . . X X X X X O
                       . . . . . . . . .";

#[test]
fn a_safe_group_is_defended_while_the_endgame_is_open() {
    let judge = Script(&[["A9", "H1", "", "G1 H1 J1"], ["J1", "pass", "A9 G1 H1", ""]]);
    insta::assert_snapshot!(why(judge, SETTLED, "A9", "J1"), @"
    needless-defence: A needless defence: nothing threatens the 23 black stones at D2, even without A9.
    direction: The wrong direction: J1 is a hane on J2, and is worth about 6 points in the lower right, against next to nothing for A9. After A9, White plays H1.
    ");
}

#[test]
fn an_invasion_without_room_fails() {
    let judge = Script(&[
        ["J8", "H1", "", "J8 G1 H1 J1"],
        ["J1", "pass", "G1 H1", "J8"],
    ]);
    insta::assert_snapshot!(why(judge, SETTLED, "J8", "J1"), @"
    failed-invasion: The invasion fails: J8 cannot live in White's area in the upper right.
    direction: The wrong direction: J1 is a hane on J2, and is worth about 6 points in the lower right, against next to nothing for J8. After J8, White plays H1.
    ");
}

#[test]
fn the_wrong_direction_is_sized_by_ownership() {
    let judge = Script(&[
        ["B2", "G7", "A1 A2", ""],
        ["G7", "pass", "G8 G9 H7 H8 H9 J7", ""],
    ]);
    insta::assert_snapshot!(faults(judge, &Game::new(Size::NINE), "B2", "G7"), @"direction: The wrong direction: G7 takes an empty corner, and is worth about 7 points in the upper right, against about 3 for B2. After B2, White plays G7.");
}

#[test]
fn a_ko_is_left_or_fought_for_nothing() {
    let diagram = ". . . . . . . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . . X O . . . . .
                   . X O . O . . . .
                   . . X O . . . . .
                   . . . . . . . . .";
    const EVEN: &[[&str; 4]] = &[["D3", "pass", "", ""], ["G7", "pass", "", ""]];
    insta::assert_snapshot!(why(Script(EVEN), diagram, "G7", "D3"), @"ko: The ko matters most: D3 takes the ko.");
    insta::assert_snapshot!(why(Script(EVEN), diagram, "D3", "G7"), @"ko: The ko can wait: D3 takes the ko, but G7 is worth more.");
}

#[test]
fn only_a_costly_move_gets_a_warning() {
    let mut judge = Script(&[
        ["-", "B1", "", ""],
        ["B1", "pass", "A2 B2 C2 D2 D1", ""],
        ["H8", "B1", "", ""],
        ["E1", "pass", "A2 B2 C2 D2", ""],
    ]);
    let game = black_to_play(THREE_IN_A_ROW);
    let mut warning = |mv: &str| {
        let found = Explainer::new(&mut judge).warning(&game, Color::Black, mv.parse().unwrap());
        found.unwrap().map(|it| it.comparison.loss.to_string())
    };
    assert_eq!(
        ["B1", "E1", "H8"].map(&mut warning),
        [None, None, Some("10 points".to_owned())]
    );
}

#[test]
fn a_hint_leads_its_rivals_even_if_the_judge_would_resign() {
    struct Gloomy;

    impl Engine for Gloomy {
        fn decide(&mut self, _: &Request) -> Result<Decision, EngineError> {
            let candidates =
                [("E5", 90, -9.0), ("C3", 1, -2.0), ("G7", 9, -11.0)].map(|(mv, visits, lead)| {
                    let mut candidate = Candidate::new(mv.parse().unwrap());
                    (candidate.visits, candidate.lead) = (visits, Some(lead));
                    candidate
                });
            Ok(Decision::new(go_engine::Choice::Resign).with_candidates(candidates.into()))
        }
    }

    let hint = Explainer::new(&mut Gloomy)
        .hint(&Game::new(Size::NINE), Color::Black)
        .unwrap();
    let rows: Vec<_> = hint
        .opinion
        .candidates
        .iter()
        .map(|it| it.mv.to_string())
        .collect();
    assert_eq!(
        (hint.mv.to_string().as_str(), rows.join(" ").as_str()),
        ("E5", "E5 G7")
    );
}
