use go_board::{Color, Rules};

use crate::{game, points};

#[test]
fn two_eyes_live_and_hold_their_regions() {
    let alive = game(
        ". . . . .
         . . . . .
         . . . . .
         X X X X X
         . X O . X",
    )
    .pass_alive(Color::Black);
    assert_eq!(alive.stones(), points("A2 B2 C2 D2 E2 B1 E1"));
    assert_eq!(alive.regions(), points("A1 C1 D1"));
}

#[test]
fn a_false_eye_does_not_count() {
    let game = game(
        ". . . . .
         . . . . .
         O O O O .
         X X X O .
         . X . X .",
    );
    assert!(game.pass_alive(Color::Black).area().is_empty());
}

#[test]
fn an_eye_with_a_point_in_its_middle_is_not_vital() {
    let game = game(
        ". . . . . .
         . . . . . .
         . . . . . .
         X X X X X .
         . . X . X .
         . . X X X .",
    );
    assert!(game.pass_alive(Color::Black).area().is_empty());
}

#[test]
fn suicide_lets_the_opponent_empty_that_middle_point() {
    let game = game(
        ". . . . . .
         . . . . . .
         . . . . . .
         X X X X X .
         . . X . X .
         O . X X X .",
    );
    assert_eq!(
        game.pass_alive(Color::Black).regions(),
        points("A1 A2 B1 B2 D2")
    );
    assert!(
        game.with_rules(Rules::TROMP_TAYLOR)
            .pass_alive(Color::Black)
            .area()
            .is_empty()
    );
}
