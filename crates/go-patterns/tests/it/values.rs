use go_board::{Color, Move, Symmetry};
use go_patterns::MoveModel;

use crate::{game, point, random_games};

#[test]
fn every_playable_point_is_ranked_and_the_shares_add_up() {
    for game in random_games() {
        let ranking = MoveModel::builtin().rank(&game, game.to_move());
        let moves = ranking.moves();
        let points: go_board::PointSet = moves.iter().map(|it| it.point()).collect();
        assert_eq!(points, game.playable(game.to_move()));
        assert!(moves.is_sorted_by(|a, b| a.value() >= b.value()));
        let total: f32 = moves.iter().map(|it| it.probability()).sum();
        assert!(moves.is_empty() || (total - 1.0).abs() < 1e-3);
    }
}

#[test]
fn values_turn_with_the_board_and_ignore_which_colour_is_which() {
    let model = MoveModel::builtin();
    for (game, symmetry) in random_games().iter().zip(Symmetry::ALL.into_iter().cycle()) {
        let (board, color) = (game.board(), game.to_move());
        let turn = |point| symmetry.apply(board.size(), point);
        let history: Vec<Move> = game
            .moves()
            .filter_map(|it| Some(turn(it.1.point()?).into()))
            .collect();
        let other = board.transformed(symmetry).inverted();
        let points = game.playable(color).iter().map(turn).collect();
        let turned = model.rank_among(&other, !color, &history, points);
        for it in model.rank(game, color).moves() {
            assert!(
                turned
                    .get(turn(it.point()))
                    .unwrap()
                    .value()
                    .abs_diff(it.value())
                    <= 1
            );
        }
    }
}

#[test]
fn values_are_on_harukas_scale() {
    let ranking = MoveModel::builtin().rank(&game("Q16 D4"), Color::Black);
    let value = |name| ranking.get(point(name)).unwrap().value();
    assert!(value("Q4") > 190 && value("A1") < 64);
}

#[test]
fn a_stone_runs_only_if_the_ladder_fails() {
    let running = |breaker: &str| {
        let game = game(&format!("{breaker} D5 D4 C4 A19 E3 T1 D3"));
        MoveModel::builtin()
            .rank(&game, Color::Black)
            .get(point("E4"))
            .unwrap()
            .probability()
    };
    assert!(running("Q16") > 2.0 * running("Q4"));
}
