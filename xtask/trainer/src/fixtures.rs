//! Tables that earlier releases wrote still open, and mean what they meant.

use std::fs;
use std::path::{Path, PathBuf};

use go_board::{Color, Game, Size};
use go_patterns::{Joseki, MoveModel, PlayoutModel};

use crate::games;
use crate::predict::{by_move_model, by_playout_model, measure};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../fixtures/tables-v1")
        .join(name)
}

fn table(name: &str) -> Vec<u8> {
    fs::read(path(name)).unwrap()
}

#[test]
fn the_models_predict_their_game_as_they_did() {
    let game = games::load(&[path("game.sgf")]).unwrap();
    let values = MoveModel::from_bytes(&table("values.bin")).unwrap();
    assert_eq!(measure(&game, |it| by_move_model(&values, it)).top1, 87.0);
    let playout = PlayoutModel::from_bytes(&table("playout.bin")).unwrap();
    assert_eq!(
        measure(&game, |it| by_playout_model(&playout, it)).top1,
        27.0
    );
}

#[test]
fn the_book_knows_its_game_s_approach() {
    let book = Joseki::from_bytes(&table("joseki.bin")).unwrap();
    let mut game = Game::new(Size::NINETEEN);
    game.play(Color::Black, "Q4".parse().unwrap()).unwrap();
    game.play(Color::White, "R6".parse().unwrap()).unwrap();
    let moves = book.moves(&game, Color::Black);
    assert!(moves.iter().any(|it| it.point().to_string() == "O3"));
}
