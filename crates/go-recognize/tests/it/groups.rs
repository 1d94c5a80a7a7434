use go_board::Color;
use go_recognize::{Ease, Status};

use crate::{at, recognize};

const CORNERS: &str = ". O . O X . . . .
                       O O O O X . . . .
                       X X X X X . . . .
                       . . . . . . . . .
                       . . . . . . X . .
                       . . . . . . . . .
                       X X X X . . X . .
                       O O O X . . . . .
                       . . O X . . . . .";

#[test]
fn two_eyes_live_and_one_dies() {
    let position = recognize(CORNERS, Color::White);
    let [living, dead] = ["B9", "A2"].map(|it| position.group_at(at(it)).unwrap());
    assert_eq!((living.status(), living.half_eyes()), (Status::Alive, 4));
    assert_eq!((dead.status(), dead.half_eyes()), (Status::Dead, 2));
    assert_eq!(living.moyo().points().to_string(), "A9 C9");
    assert_eq!((living.size(), living.moyo().boundary().len()), (16, 0));
    let ways_out = [dead.escape(), dead.extension(), dead.connection()];
    assert_eq!(ways_out, [Ease::Impossible; 3]);
    assert!(position.territory(Color::Black).contains(at("A2")));
}

#[test]
fn a_dead_stone_has_no_influence() {
    let position = recognize(CORNERS, Color::White);
    assert!(position.influence(Color::White, at("A1")) < 24);
    assert!(position.influence(Color::White, at("A9")) > 115);
}

#[test]
fn the_wall_round_a_dead_group_matters_for_more_than_its_size() {
    let position = recognize(CORNERS, Color::White);
    let wall = position.group_at(at("D1")).unwrap();
    assert!(wall.importance() > wall.size());
}

#[test]
fn loosely_linked_stones_are_one_group_with_a_moyo() {
    let position = recognize(
        ". . . . . . . . .
         . . . . . . . . .
         . . X . . . O . .
         . . . . . . . . .
         . . X . . . O . .
         . . . . . . . . .
         . . . X . . O . .
         . . . . . . . . .
         . . . . . . . . .",
        Color::Black,
    );
    let group = position.group_at(at("C7")).unwrap();
    assert_eq!(group.stones().to_string(), "D3 C5 C7");
    assert_eq!(
        (group.escape(), group.extension()),
        (Ease::Easy, Ease::Easy)
    );
    let moyo = group.moyo();
    assert!(moyo.points().contains(at("A5")) && !moyo.points().contains(at("J5")));
    assert!(!moyo.boundary().is_empty() && !moyo.boundary().contains(at("A5")));
}
