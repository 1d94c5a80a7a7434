use go_board::{Board, Color, IllegalMove, Rules, SetupError, Size};

use crate::{at, game, play, points};

const KO: &str = ". . . . .
                  . X O . .
                  X O . O .
                  . X O . .
                  . . . . .";

#[test]
fn one_stone_captures_two_chains() {
    let mut game = game(
        ". . . . .
         . . . . .
         . . . . .
         X X . X .
         O O . O X",
    );
    play(&mut game, "b C1").unwrap();
    assert!(game.board().stones(Color::White).is_empty());
    assert_eq!(game.prisoners(Color::Black), 3);
}

#[test]
fn a_ko_is_retaken_only_after_a_threat() {
    let mut game = game(KO).with_rules(Rules::JAPANESE);
    assert_eq!(play(&mut game, "b C3, w B3"), Err(IllegalMove::Ko));
    assert_eq!(
        play(&mut game, "w E5, b E1, w B3, b C3"),
        Err(IllegalMove::Ko)
    );
    assert_eq!(game.move_count(), 4);
}

#[test]
fn the_taker_may_fill_the_ko() {
    assert_eq!(play(&mut game(KO), "b C3, b B3"), Ok(()));
}

#[test]
fn a_snapback_is_no_ko() {
    let mut game = game(
        ". . . . .
         . . . . .
         X X X . .
         O O O X .
         . . O X .",
    );
    play(&mut game, "b A1, w B1, b A1").unwrap();
    assert_eq!(game.prisoners(Color::Black), 5);
}

#[test]
fn sending_two_and_returning_one_depends_on_the_ko_rule() {
    let cycle = |rules| {
        let mut game = game(
            ". . . .
             . . . .
             O X X .
             . O . X",
        );
        game.set_up(&game.board().snapshot(), Color::White);
        play(&mut game.with_rules(rules), "w C1, b A1, w B1")
    };
    assert_eq!(cycle(Rules::CHINESE), Err(IllegalMove::Superko));
    // The position returns with the other player to move.
    assert_eq!(cycle(Rules::AGA), Ok(()));
    assert_eq!(cycle(Rules::JAPANESE), Ok(()));
}

#[test]
fn passes_do_not_lift_a_superko() {
    for (rules, verdict) in [
        (Rules::JAPANESE, Ok(())),
        (Rules::AGA, Err(IllegalMove::Superko)),
    ] {
        assert_eq!(
            play(
                &mut game(KO).with_rules(rules),
                "b C3, w pass, b pass, w B3"
            ),
            verdict
        );
    }
}

#[test]
fn only_a_chain_may_commit_suicide_and_only_where_allowed() {
    let diagram = ". X . .
                   X . . .
                   X X . .
                   O . X .";
    assert_eq!(play(&mut game(diagram), "w B1"), Err(IllegalMove::Suicide));
    let mut game = game(diagram).with_rules(Rules::NEW_ZEALAND);
    assert_eq!(play(&mut game, "w A4"), Err(IllegalMove::Suicide));
    assert!(!game.is_playable(Color::White, at("B1")));
    play(&mut game, "w B1").unwrap();
    assert_eq!(
        (
            game.board().stones(Color::White),
            game.prisoners(Color::Black)
        ),
        (points(""), 2)
    );
}

#[test]
fn points_off_a_small_board_are_refused() {
    let mut game = game(KO);
    for point in ["F1", "A6", "T19"] {
        assert_eq!(
            play(&mut game, &format!("b {point}")),
            Err(IllegalMove::OffBoard)
        );
    }
}

#[test]
fn stones_that_are_no_position_are_refused() {
    let set_up = |black, white| Board::from_stones(Size::NINE, points(black), points(white)).err();
    assert_eq!(set_up("A2 B1", "A1"), Some(SetupError::NoLiberty(at("A1"))));
    assert_eq!(set_up("A2", "A2"), Some(SetupError::BothColors(at("A2"))));
    assert_eq!(set_up("K1", ""), Some(SetupError::OffBoard(at("K1"))));
}

#[test]
fn an_eye_allows_one_enemy_diagonal_but_none_at_the_edge() {
    let board: Board = ". X . X . .
                        X X X O . .
                        X . X X X .
                        X X O . X O
                        . X X X . X
                        X X . O X X"
        .parse()
        .unwrap();
    let eyes = board
        .empty_points()
        .iter()
        .filter(|&point| board.is_eye(Color::Black, point));
    assert_eq!(eyes.collect::<go_board::PointSet>(), points("A6 B4 A2"));
}

#[test]
fn hashes_never_change() {
    let mut game = go_board::Game::new(Size::NINETEEN);
    let empty = game.board().hash();
    play(&mut game, "b Q16, w D4").unwrap();
    assert_eq!(
        [empty, game.board().hash()],
        [0xd81a8d2b5a4485ac, 0x36de9212565c3f8b]
    );
}
