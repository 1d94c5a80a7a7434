use go_board::{Board, Color, Symmetry};
use go_patterns::Shapes;

use crate::{game, point};

/// Whether Black makes the shape there, which must not depend on the board's
/// orientation or on which colour is which.
#[track_caller]
fn makes(shapes: &Shapes, board: &Board, at: &str, name: &str) -> bool {
    let mut answers = Symmetry::ALL.into_iter().flat_map(|symmetry| {
        let (turned, at) = (
            board.transformed(symmetry),
            symmetry.apply(board.size(), point(at)),
        );
        [(turned.inverted(), Color::White), (turned, Color::Black)].map(|(board, color)| {
            shapes
                .matches(&board, color)
                .iter()
                .any(|it| it.point == at && it.name == name)
        })
    });
    let first = answers.next().unwrap();
    assert!(answers.all(|it| it == first));
    first
}

#[test]
fn shapes_have_the_names_that_players_use() {
    for (moves, at, name) in [
        ("K10 L10", "L11", "hane"),
        ("K10 L10", "K11", "nobi"),
        ("pass L10", "K10", "attachment"),
        ("K10 L10", "M10", "pincer attachment"),
        ("K10 L10 M10", "L11", "atari"),
        ("K10 L10 pass K11", "L11", "cut"),
        ("K10 J11 pass L11", "K11", "tsuki-nuke"),
        ("pass J10 pass L10", "K11", "peep"),
        ("K10", "K12", "one-point jump"),
        ("K10", "L11", "kosumi"),
        ("C5 D3", "E4", "keima-gake"),
        ("pass J9 pass L11", "K10", "hazama"),
        ("G2 G3", "K1", "sarusuberi"),
        ("K10 pass K11", "L10", "empty triangle"),
    ] {
        assert!(
            makes(Shapes::builtin(), game(moves).board(), at, name),
            "{name}"
        );
    }
    assert!(!makes(
        Shapes::builtin(),
        game("G3 G4").board(),
        "K2",
        "sarusuberi"
    ));
}

#[test]
fn conditions_bind() {
    let board: Board = ". . . . .
                        . O O O .
                        . O . O .
                        . X . . .
                        O . . . ."
        .parse()
        .unwrap();
    for (text, at, expected) in [
        ("* A\nA: enemy, 2 liberties", "B1", true),
        ("* A\nA: enemy, 3+ liberties", "B1", false),
        (
            "* A\nA: enemy, 4-5 stones, line 2\n*: sacrifice",
            "C5",
            true,
        ),
        ("* A\nA: own\n*: sacrifice", "C5", false),
        ("* X\n*: 4 liberties, 2 stones, line 2", "C2", false),
        ("* X\n*: 5 liberties, 2 stones, line 2", "C2", true),
        ("A * B\nA: enemy\nB: enemy\n*: sacrifice", "C3", true),
        (
            "A * B\nA: enemy, apart from B\nB: enemy\n*: sacrifice",
            "C3",
            false,
        ),
        ("| x o\n| * .\n+ - -\n*: sacrifice", "E1", true),
        ("| x x\n| * .\n+ - -\n*: sacrifice", "E5", false),
    ] {
        let shapes = format!("shape it\n{text}").parse().unwrap();
        assert_eq!(makes(&shapes, &board, at, "it"), expected, "{text}");
    }
}

#[test]
fn only_a_sacrifice_may_be_lost_at_once() {
    let game = game("pass J10 pass L10 pass K11");
    for (text, expected) in [
        ("shape in\nO * O", false),
        ("shape in\nO * O\n*: sacrifice", true),
    ] {
        assert_eq!(
            makes(&text.parse().unwrap(), game.board(), "K10", "in"),
            expected
        );
    }
}

#[test]
fn errors_name_the_line() {
    for (text, message) in [
        ("# nothing", "there are no shapes"),
        ("\nX *", "line 2: expected `shape` and a name"),
        (
            "shape a\nX O",
            "line 1: the shape has no diagram with a move",
        ),
        (
            "shape a\nX *\nX",
            "line 3: this row has 1 points, but the first has 2",
        ),
        ("shape a\r\n* *", "line 2: the diagram has a second *"),
        ("shape a\r* 0", "line 2: '0' means nothing"),
        ("shape a\nvalue 256\n*", "line 2: a shape has one value"),
        (
            "shape a\n* A\nA: 2 liberties",
            "line 2: A must be described as either",
        ),
        (
            "shape a\n* A\nB: own",
            "line 3: the diagram has no label \"B\"",
        ),
        (
            "shape a\n* A\nA: own, 3-2 stones",
            "line 3: \"3-2\" is not a count",
        ),
        (
            "shape a\n*\n*: own",
            "line 3: \"own\" is no condition for *",
        ),
        ("shape \u{7}\n*", "line 1: expected `shape` and a name"),
        (
            "shape a\n* A\nA: own, apart from *",
            "line 3: A can be apart only from another capital",
        ),
        (
            "shape a\n* A\nA: own, apart from a",
            "line 3: A can be apart only from another capital",
        ),
        (
            "shape a\n*.....................",
            "line 2: a diagram has at most 21",
        ),
    ] {
        let error = text.parse::<Shapes>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let expected: Shapes = "shape é b\nX *".parse().unwrap();
    let typed = "\u{feff}Shape:\u{a0}é  b # note\r\n\r\n\tX* \r\n";
    let utf16: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [typed.into(), utf16] {
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(Shapes::read(&file).unwrap(), expected);
    }
}

#[test]
fn merged_shapes_replace_their_namesakes() {
    let mut shapes: Shapes = "shape a\n*\nshape b\n*\nshape a\n* X".parse().unwrap();
    shapes.merge("shape a\n* O".parse().unwrap());
    assert!(shapes.names().eq(["b", "a"]));
}

#[test]
fn joined_files_and_loose_punctuation_read_like_clean_text() {
    let clean = "shape a\nvalue 9\n* A\nA: own\nshape b\n* X";
    let typed = "\u{feff}shape:a\nvalue:9\n*\u{200b} A\nA: own,\n\u{feff}shape : b\n* X\n\u{1a}";
    assert_eq!(
        typed.parse::<Shapes>().unwrap(),
        clean.parse::<Shapes>().unwrap()
    );
}

#[test]
fn only_a_comment_may_be_very_long() {
    let long = "a".repeat(1000);
    assert!(format!("shape a # {long}\n*").parse::<Shapes>().is_ok());
    let error = format!("shape {long}\n*").parse::<Shapes>().unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 1: a line has at most 1000 characters"
    );
}

#[test]
fn the_largest_sets_merge() {
    let many = |name: &str| -> Shapes {
        format!("shape {name}\n*\n")
            .repeat(100_000)
            .parse()
            .unwrap()
    };
    let mut shapes = many("a");
    shapes.merge(many("b"));
    assert_eq!(shapes.names().count(), 200_000);
}
