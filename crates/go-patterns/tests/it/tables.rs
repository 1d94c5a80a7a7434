use go_patterns::{Joseki, MoveModel, PlayoutModel, TableError};

const VALUES: &[u8] = include_bytes!("../../tables/values.bin");
const PLAYOUT: &[u8] = include_bytes!("../../tables/playout.bin");
const JOSEKI: &[u8] = include_bytes!("../../tables/joseki.bin");
const DAMAGED: Option<TableError> = Some(TableError::Damaged);

#[test]
fn the_tables_are_small_and_checked() {
    assert!([VALUES, PLAYOUT, JOSEKI].concat().len() < 6_000_000);
    assert_eq!(
        MoveModel::from_bytes(PLAYOUT).err(),
        Some(TableError::WrongKind)
    );
    assert_eq!(
        MoveModel::from_bytes(&VALUES[..VALUES.len() - 1]).err(),
        DAMAGED
    );
    assert_eq!(PlayoutModel::from_bytes(&PLAYOUT[..13]).err(), DAMAGED);
    let later = [&JOSEKI[..8], &[9, 0, 0, 0]].concat();
    assert_eq!(
        Joseki::from_bytes(&later).err(),
        Some(TableError::Version(9))
    );
}

#[test]
fn a_playout_table_gives_every_legal_move_a_weight() {
    let end = PLAYOUT.len();
    assert_eq!(PlayoutModel::from_bytes(PLAYOUT).err(), None);
    assert_eq!(PlayoutModel::from_bytes(&PLAYOUT[..end - 6]).err(), DAMAGED);
    // The first factor, the last code and the last weight.
    for zeroed in [12..16, end - 6..end - 2, end - 2..end] {
        let mut bytes = PLAYOUT.to_vec();
        bytes[zeroed].fill(0);
        assert_eq!(PlayoutModel::from_bytes(&bytes).err(), DAMAGED);
    }
}

#[test]
fn a_book_must_be_in_order() {
    assert_eq!(Joseki::from_bytes(JOSEKI).err(), None);
    let first_move_again = [JOSEKI, &JOSEKI[12..24]].concat();
    assert_eq!(Joseki::from_bytes(&first_move_again).err(), DAMAGED);
}
