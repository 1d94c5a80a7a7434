use go_board::{Board, Color, Symmetry};
use go_patterns::{Code3x3, Local, PlayoutModel};

use crate::{point, random_games};

#[test]
fn a_code_kept_step_by_step_equals_one_from_scratch() {
    for game in random_games() {
        let (board, blank) = (game.board(), Board::new(game.size()));
        let mut codes = go_board::PointMap::<Code3x3>::default();
        for point in game.size().points() {
            codes[point] = Code3x3::at(&blank, point);
        }
        for stone in board.occupied() {
            for (n, (right, up)) in Code3x3::NEIGHBOURS.into_iter().enumerate() {
                if let Some(point) = game.size().offset(stone, right, up) {
                    codes[point] = codes[point]
                        .with_stone(n ^ 3, board.stone(stone))
                        .with_atari(n ^ 3, board.liberty_count(stone) == 1);
                }
            }
        }
        assert!(
            board
                .empty_points()
                .iter()
                .all(|it| codes[it] == Code3x3::at(board, it))
        );
    }
}

#[test]
fn only_suicide_weighs_nothing_and_weights_turn_with_the_board() {
    let model = PlayoutModel::builtin();
    for (game, symmetry) in random_games().iter().zip(Symmetry::ALL.into_iter().cycle()) {
        let (board, other) = (game.board(), game.board().transformed(symmetry).inverted());
        for point in board.empty_points() {
            let weight = model.weight(Color::Black, Code3x3::at(board, point));
            assert_eq!(
                weight == 0,
                board.liberties_after(Color::Black, point).is_empty()
            );
            let twin = Code3x3::at(&other, symmetry.apply(board.size(), point));
            assert_eq!(model.weight(Color::White, twin), weight);
        }
    }
    assert_eq!(
        model.weight(Color::Black, Code3x3::default()),
        PlayoutModel::UNIT
    );
}

#[test]
fn local_features_describe_the_fight_at_the_last_move() {
    let board: Board = ". . . . .
                        . . O . .
                        . O X O X
                        . . . X .
                        X O . . ."
        .parse()
        .unwrap();
    let features = |at: &str, last: &str| {
        let holds = |it: &&Local| it.holds(&board, Color::Black, point(at), Some(point(last)));
        Local::ALL.iter().filter(holds).copied().collect::<Vec<_>>()
    };
    use Local::*;
    assert_eq!(features("C2", "D3"), [NextToLast, RescuesByExtension]);
    assert_eq!(
        features("D4", "D3"),
        [NextToLast, CapturesLast, RescuesByCapture]
    );
    assert_eq!(features("E2", "D3"), [NextToLast, Strengthens]);
    assert_eq!(features("C1", "B1"), [NextToLast, AtarisLast]);
    assert_eq!(features("B4", "D3"), [NearLast]);
    let model = PlayoutModel::builtin();
    assert!(model.factor(RescuesByCapture) > PlayoutModel::UNIT);
    assert!(model.factor(SelfAtari) < PlayoutModel::UNIT);
}
