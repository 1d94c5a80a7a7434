use go_board::{Action, Board, Counting, DiagramError, KoRule, Komi, Point, Rules, Size};

#[test]
fn every_point_reads_back_from_its_name_and_its_index() {
    for point in Size::MAX.points() {
        assert_eq!(point.to_string().to_lowercase().parse(), Ok(point));
        assert_eq!(Point::from_index(point.index()), Some(point));
    }
    assert_eq!(
        (0..2 * Point::SLOTS).filter_map(Point::from_index).count(),
        361
    );
    assert_eq!("J9".parse(), Ok(Point::new(8, 8).unwrap()));
    for bad in [
        "",
        "I5",
        "A0",
        "A20",
        "U1",
        "A+1",
        "é5",
        "5E",
        "A99999999999999999999",
    ] {
        assert!(bad.parse::<Point>().is_err(), "{bad}");
    }
}

#[test]
fn unsupported_sizes_are_refused_clearly() {
    assert_eq!("13x13".parse(), Ok(Size::THIRTEEN));
    assert_eq!(
        Size::new(21).unwrap_err().to_string(),
        "board size 21 is not supported: boards are square, from 2 to 19 lines"
    );
    for bad in ["1", "9x13", "-9", "nine"] {
        assert!(bad.parse::<Size>().is_err(), "{bad}");
    }
}

#[test]
fn rules_read_back_from_their_names() {
    assert_eq!("New_Zealand".parse(), Ok(Rules::NEW_ZEALAND));
    let mut mixed = Rules::AGA;
    (mixed.ko, mixed.counting) = (KoRule::Simple, Counting::Territory);
    assert_eq!(
        mixed.to_string(),
        "chinese+ko=simple+counting=territory+compensation=all-but-first"
    );
    for rules in [
        Rules::CHINESE,
        Rules::JAPANESE,
        Rules::AGA,
        Rules::NEW_ZEALAND,
        Rules::TROMP_TAYLOR,
        mixed,
    ] {
        assert_eq!(rules.to_string().parse(), Ok(rules));
    }
    assert!(
        "ing"
            .parse::<Rules>()
            .unwrap_err()
            .to_string()
            .contains("tromp-taylor")
    );
}

#[test]
fn other_programs_names_are_exact_or_only_near() {
    for (text, rules, exact) in [
        ("NewZealand", "new-zealand", true),
        ("Tromp Taylor rules", "tromp-taylor", true),
        ("chinese-ogs", "chinese", true),
        ("中国规则", "chinese", true),
        ("한국 룰", "japanese", true),
        ("koSIMPLEscoreTERRITORYtaxSEKIsui0", "japanese", true),
        (
            "koSITUATIONALscoreAREAtaxNONEsui0whbN-1fpok1komi7.5",
            "aga",
            true,
        ),
        (
            r#"{"hasButton":false,"ko":"POSITIONAL","komi":-7.5,"scoring":"AREA",
            "suicide":false,"tax":"NONE","whiteHandicapBonus":"N"}"#,
            "chinese",
            true,
        ),
        (
            r#"{"scoring": "TERRITORY", "ko": "SIMPLE", "suicide": false}"#,
            "japanese",
            true,
        ),
        ("koSIMPLEscoreTERRITORYtaxALLsui0", "japanese", false),
        (
            "koSITUATIONALscoreAREAtaxNONEsui0button1whbN-1",
            "aga",
            false,
        ),
        ("Ing Goe", "new-zealand", false),
    ] {
        assert_eq!(
            Rules::nearest(text),
            Some((rules.parse().unwrap(), exact)),
            "{text}"
        );
        assert_eq!(text.parse::<Rules>().is_ok(), exact, "{text}");
    }
    for text in ["", "rules", "House rules", "kos", "koSIMPLEhouse1"] {
        assert_eq!(Rules::nearest(text), None, "{text}");
    }
}

#[test]
fn any_number_is_a_komi() {
    for (text, shown) in [
        ("7", "7"),
        ("-5.5", "-5.5"),
        ("6.25", "6.25"),
        ("1e99", "1000000"),
        ("-0", "0"),
    ] {
        assert_eq!(text.parse::<Komi>().unwrap().to_string(), shown);
    }
    for bad in ["much", "nan", "inf", ""] {
        assert!(bad.parse::<Komi>().is_err(), "{bad}");
    }
}

#[test]
fn actions_read_back_from_their_names() {
    for text in [
        "D4",
        "pass",
        "resign",
        "accept",
        "dispute",
        "propose",
        "propose A1 B2",
    ] {
        assert_eq!(text.parse::<Action>().unwrap().to_string(), text);
    }
    assert!("propose pass".parse::<Action>().is_err());
}

#[test]
fn a_bad_diagram_names_its_row() {
    assert_eq!(". .\n. . .".parse::<Board>(), Err(DiagramError::Ragged(2)));
    assert_eq!(
        ". ?\n. .".parse::<Board>(),
        Err(DiagramError::Symbol(1, '?'))
    );
    let board: Board = "X .\n. O".parse().unwrap();
    assert_eq!(board.to_string().parse(), Ok(board.clone()));
    assert_eq!(
        board.diagram(|_| None),
        "   A B\n 2 X . 2\n 1 . O 1\n   A B"
    );
}
