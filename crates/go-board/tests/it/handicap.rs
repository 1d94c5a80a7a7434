use go_board::{Color, Game, HandicapError, PointSet, Size, fixed_handicap, free_handicap};

use crate::{at, play, points};

#[test]
fn fixed_stones_go_where_gtp_puts_them() {
    let placed =
        |lines, stones| fixed_handicap(Size::new(lines).unwrap(), stones).map(PointSet::from_iter);
    assert_eq!(placed(19, 3), Ok(points("D4 Q16 D16")));
    assert_eq!(placed(19, 7), Ok(points("D4 Q16 D16 Q4 D10 Q10 K10")));
    assert_eq!(placed(13, 8), Ok(points("D4 K10 D10 K4 D7 K7 G4 G10")));
    assert_eq!(placed(9, 5), Ok(points("C3 G7 C7 G3 E5")));
    assert_eq!(placed(10, 5), Err(HandicapError::Count(4)));
    assert_eq!(placed(7, 5), Err(HandicapError::Count(4)));
    assert_eq!(placed(19, 1), Err(HandicapError::Count(9)));
    assert_eq!(placed(6, 2), Err(HandicapError::BoardTooSmall));
}

#[test]
fn a_free_handicap_fits_every_board() {
    for size in (2..=19).map(|lines| Size::new(lines).unwrap()) {
        for stones in [2, size.area() / 2, size.area() - 1] {
            let mut game = Game::new(size);
            game.place_handicap(&free_handicap(size, stones).unwrap())
                .unwrap();
            assert_eq!(
                (
                    game.board().occupied().len(),
                    game.handicap(),
                    game.to_move()
                ),
                (stones, stones, Color::White)
            );
            assert_eq!(game.undo(), None);
        }
        assert!(free_handicap(size, size.area()).is_err());
    }
}

#[test]
fn a_bad_list_changes_nothing() {
    let mut game = Game::new(Size::NINE);
    assert_eq!(
        game.place_handicap(&[at("C3"), at("G7"), at("C3")]),
        Err(HandicapError::Repeated(at("C3")))
    );
    assert_eq!(
        game.place_handicap(&[at("C3"), at("Q16")]),
        Err(HandicapError::OffBoard(at("Q16")))
    );
    assert_eq!(
        game.place_handicap(&[at("C3")]),
        Err(HandicapError::Count(80))
    );
    assert!(game.board().occupied().is_empty());
    play(&mut game, "b E5").unwrap();
    assert_eq!(
        game.place_handicap(&[at("C3"), at("G7")]),
        Err(HandicapError::BoardNotEmpty)
    );
}
