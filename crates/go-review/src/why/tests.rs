use go_board::{Board, Color, Game, PointMap, Size};

use super::{Comparison, purposes, reasons};

fn black_to_play(diagram: &str) -> Game {
    Game::from_position(&diagram.parse::<Board>().unwrap(), Color::Black)
}

fn compare<'a>(game: &'a Game, played: &str, better: &str) -> Comparison<'a> {
    Comparison {
        game,
        color: game.to_move(),
        played: played.parse().unwrap(),
        better: better.parse().unwrap(),
        reply: None,
        ownership: None,
    }
}

fn first_reason(comparison: &Comparison) -> String {
    let reason = &reasons(comparison)[0];
    format!("{}: {reason}", reason.cause())
}

fn why(diagram: &str, played: &str, better: &str) -> String {
    first_reason(&compare(&black_to_play(diagram), played, better))
}

const ATARI: &str = ". . . . . . .
                     . . . . . . .
                     . . . X . . .
                     . . X O X . .
                     . . X O X . .
                     O O O . O O O
                     . . . . . . .";

#[test]
fn stones_in_atari_are_left() {
    insta::assert_snapshot!(why(ATARI, "A7", "D2"), @"missed-capture: A missed capture: D2 captures the 2 white stones at D3.");
}

#[test]
fn a_capture_that_the_judge_does_not_see_is_no_reason() {
    let game = black_to_play(ATARI);
    let mut comparison = compare(&game, "A7", "D2");
    comparison.ownership = Some(Default::default());
    insta::assert_snapshot!(first_reason(&comparison), @"search: The reading finds no single cause: only the search's numbers favour D2.");
}

#[test]
fn a_move_is_explained_against_a_pass() {
    let purposes = purposes(&black_to_play(ATARI), Color::Black, "D2".parse().unwrap());
    insta::assert_snapshot!(purposes[0], @"D2 captures the 2 white stones at D3.");
}

#[test]
fn own_stones_are_left_in_atari() {
    let diagram = ". . . . . . .
                   . . . . . . .
                   . . . O . . .
                   . . O X O . .
                   . . O X O . .
                   . . . . . . .
                   . . X X X . .";
    insta::assert_snapshot!(why(diagram, "A7", "D2"), @"lost-stones: Stones are lost: D2 saves the 2 black stones at D3, which White can now capture with D2.");
}

#[test]
fn running_from_a_ladder_that_works() {
    let diagram = ". . . . . . . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . . O . . . . . .
                   . O X . . . . . .
                   . . O O . . . . .
                   . . . . . . . . .";
    insta::assert_snapshot!(why(diagram, "D3", "G7"), @"ladder: Running fails: White plays E3 and takes the black stone at C3 in a ladder.");
}

#[test]
fn chasing_into_a_ladder_breaker() {
    let diagram = ". . . . . . . . .
                   . . . . . . . . .
                   . . . . . . O . .
                   . . . . . . O . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . X O . . . . . .
                   . . X X . . . . .
                   . . . . . . . . .";
    insta::assert_snapshot!(why(diagram, "C4", "G3"), @"ladder: The ladder fails: White runs at D3 and gets the white stone at C3 out.");
}

#[test]
fn the_vital_point_of_three_in_a_row_lives_or_kills() {
    let diagram = ". . . . . . . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   X X X X X X . . .
                   X X X X . X . . .
                   O O O O . X . . .
                   . . . O . X . . .";
    insta::assert_snapshot!(why(diagram, "H8", "B1"), @"could-kill: A group could have been killed: B1 kills the white group at D1, which lives after H8.");
    let swapped = diagram.parse::<Board>().unwrap().inverted().to_string();
    insta::assert_snapshot!(why(&swapped, "H8", "B1"), @"could-live: A group could have lived: B1 saves the black group at D1, which dies after H8.");
}

#[test]
fn a_peep_is_ignored_or_a_cut_is_missed() {
    let diagram = ". . . . X . . . .
                   . . . . X . . . .
                   . . . . X . . . .
                   . . . . X . . . .
                   . O O O . O O O .
                   . . . . X . . . .
                   . . . . X . . . .
                   . . . . X . . . .
                   . . . . X . . . .";
    let game = black_to_play(diagram);
    let mut comparison = compare(&game, "A9", "E5");
    comparison.reply = Some("E5".parse().unwrap());
    let found: Vec<_> = reasons(&comparison)
        .iter()
        .map(ToString::to_string)
        .collect();
    insta::assert_snapshot!(found.join("\n"), @"White can now cut at E5; E5 keeps E1 and E6 connected.");
}

#[test]
fn a_joseki_is_left() {
    let mut game = Game::new(Size::NINETEEN);
    for mv in ["Q16", "R17", "Q17", "R16"] {
        game.play(game.to_move(), mv.parse().unwrap()).unwrap();
    }
    let book = go_patterns::Joseki::builtin().moves(&game, Color::Black);
    let standard = book
        .iter()
        .find(|it| it.point().row() > 9 && it.point().column() > 9);
    let better = standard.unwrap().point().to_string();
    let reason = first_reason(&compare(&game, "N13", &better));
    assert!(
        reason.starts_with("joseki: This departs from joseki"),
        "{reason}"
    );
    let reason = first_reason(&compare(&game, "D4", &better));
    assert!(
        reason.starts_with("joseki: This leaves a joseki"),
        "{reason}"
    );
}

#[test]
fn a_small_move_is_sized_by_ownership() {
    let game = Game::new(Size::NINE);
    let owning = |points: &str| {
        let mut ownership = Box::new(PointMap::default());
        (points.split(' ')).for_each(|point| ownership[point.parse().unwrap()] = 1000);
        ownership
    };
    let mut comparison = compare(&game, "A1", "G7");
    comparison.ownership = Some((owning("A1 A2"), owning("G7 G8 G9 H7 H8 H9 J7")));
    insta::assert_snapshot!(first_reason(&comparison), @"small-move: A small move: by the search's ownership, G7 gains about 7 points, and A1 about 2.");
}

#[test]
fn a_move_in_settled_territory_is_small() {
    let diagram = ". X . X O . O . .
                   X X X X O O O . .
                   . X . X O . O . .
                   X X X X O O O . .
                   . . . X O . . . .
                   X X X X O . . . .
                   . . . . . . . . .
                   . . . . . . . . .
                   . . . . . . . . .";
    let reason = why(diagram, "A9", "E3");
    assert!(
        reason.starts_with("small-move: A small move: A9 is in what is already Black's"),
        "{reason}"
    );
}
