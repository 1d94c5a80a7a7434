//! Collections as people save them.

use sokoban::{CollectionError, IllegalStep, Level, MAX_FILE_BYTES, read_collection};

const BOARD: &str = "  ####\n###  #\n#@$ .#\n######\n";

/// The title and the board or error of each entry.
fn read(bytes: impl AsRef<[u8]>) -> Vec<(String, String)> {
    let text = |entry: &sokoban::Entry| {
        entry
            .level()
            .map_or_else(ToString::to_string, ToString::to_string)
    };
    let entries = read_collection(bytes.as_ref()).unwrap();
    entries
        .iter()
        .map(|entry| (entry.title().unwrap_or("").into(), text(entry)))
        .collect()
}

fn check_titles(text: impl AsRef<[u8]>, titles: &[&str]) {
    let expected: Vec<_> = titles
        .iter()
        .map(|&title| (title.to_owned(), BOARD.to_owned()))
        .collect();
    assert_eq!(
        read(&text),
        expected,
        "{}",
        String::from_utf8_lossy(text.as_ref())
    );
}

#[test]
fn every_spelling_of_a_board_reads_the_same() {
    for text in [
        BOARD.replace('\n', "\r\n"),
        BOARD.replace('\n', "\r"),
        BOARD.replace('\n', "  \t\n"),
        BOARD.replace(' ', "-"),
        BOARD.replace(' ', "_"),
        BOARD.replace(' ', "\u{a0}"),
        BOARD.trim_end().into(),
        BOARD
            .lines()
            .flat_map(|row| ["\t  ", row, " ; note\n"])
            .collect(),
        format!("\u{feff}{BOARD}\u{1a}"),
        "2-4#|3#2-#|#@$-.#|6#".into(),
        "  4#|3#  #|#@$ .#|3(2#)|".into(),
        "2-4#|3#2-#|\n#@$-.#|6#".into(),
        "2-4#\n3#2-#\n#@$-.#\n6#".into(),
    ] {
        check_titles(text, &[""]);
    }
}

#[test]
fn utf16_keeps_its_titles_and_older_encodings_their_boards() {
    let text = format!("Entrée\n{BOARD}");
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
        check_titles(units.flat_map(order).collect::<Vec<_>>(), &["Entrée"]);
    }
    check_titles(
        text.chars().map(|c| c as u8).collect::<Vec<_>>(),
        &["Entr\u{fffd}e"],
    );
}

#[test]
fn titles_go_to_the_right_board_and_notes_are_skipped() {
    for text in [
        "; A set\n\n; A\n\n@@\n; B\n\n@@",
        "A\n@@B\n@@",
        "'A'\n@@\n'B'\n@@",
        "Title: A\n@@\nTitle: B\nAuthor: X\n@@",
        "Title: A set\n\n@@Title: A\nAuthor: X\n@@Title: B\nAuthor: X\n",
        "A\n@@Solution:\nr2R\n\nB\n@@Solution (moves 2)\nRR\n",
        "##########\n# My set #\n##########\n\nA\n@@----------\n\nB\n@@\n* * *\n",
        "@@Title: A\nComment:\n#####\n#@$.#\n#####\nComment-End:\n\n@@Title: B\nComment:\nnever closed",
    ] {
        check_titles(text.replace("@@", BOARD), &["A", "B"]);
    }
    check_titles(format!("#1\n{BOARD}# 2\n{BOARD}"), &["#1", "# 2"]);
    check_titles(
        format!("## Part 1 ##\n{BOARD}### 2\n{BOARD}"),
        &["## Part 1 ##", "### 2"],
    );
    check_titles(format!("A\u{1b}[2J\n{BOARD}"), &["A [2J"]);
    check_titles("2-4#|3#2-#|#@$-.#|6#\n".repeat(2), &["", ""]);
}

#[test]
fn a_lone_dash_is_an_empty_row() {
    let board = "#####\n#@$.#\n#####\n-\n###\n#*#\n###\n";
    assert_eq!(read(board), [(String::new(), board.into())]);
}

#[test]
fn boxes_on_goals_can_stand_for_walls() {
    let board = "#####\n*@$.#\n#####\n";
    assert_eq!(read(board), [(String::new(), board.into())]);
}

#[test]
fn slc_is_read_with_its_line_numbers() {
    let rows: String = BOARD
        .lines()
        .flat_map(|row| ["  <L>", row, "</L>\n"])
        .collect();
    let level = |id: &str, rows: &str| format!("<Level Id=\"{id}\">\n{rows}</Level>\n");
    let text = format!(
        "<?xml version=\"1.0\"?>\n<SokobanLevels><LevelCollection>\n{}{}</LevelCollection></SokobanLevels>",
        level("A &amp; B", &rows),
        level("C", &rows.replace("  #<", " @#<"))
    );
    let expected = [("A & B", BOARD), ("C", "line 12: a second player")];
    assert_eq!(
        read(&text),
        expected.map(|(title, text)| (title.into(), text.into()))
    );
    assert!(matches!(
        read_collection(&text.as_bytes()[..90]),
        Err(CollectionError::Xml(_))
    ));
}

#[test]
fn a_malformed_level_names_its_line_and_spares_the_others() {
    let boards = [
        "#####\n#@$x.#\n#####",
        "#####\n#@$.#\n#\t#\n#####",
        "#####\n# $.#\n#####",
        "#####\n#@$.#\n#@  #\n#####",
        "#####\n#@$$.#\n######",
        "####\n#@ #\n####",
        "#####\n#@$.#\n## ##",
        "5#|#@$.#|2(5#",
        "5#|#@$.#|5#)",
        "5#|#@$.#|0#",
        "65#|#@$.#|5#",
        "5#|#@$.#|99999999999999999999(99(#))",
        "60#|#@57-#|9(#29($.)#|)9(#29($.)#|)60#",
    ];
    let mut errors = Vec::new();
    for board in boards {
        let entries = read(format!("{BOARD}\n{board}\n\n{BOARD}"));
        assert_eq!(
            (entries.len(), &*entries[0].1, &*entries[2].1),
            (3, BOARD, BOARD),
            "{board}"
        );
        errors.push(entries[1].1.clone());
    }
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn files_without_levels_or_beyond_the_limits_are_refused() {
    assert_eq!(read_collection(b""), Err(CollectionError::Empty));
    assert_eq!(
        read_collection(b"Just some words.\n"),
        Err(CollectionError::Empty)
    );
    assert_eq!(
        read_collection(&vec![b' '; MAX_FILE_BYTES + 1]),
        Err(CollectionError::TooLarge)
    );
    let deep = format!("<?xml version=\"1.0\"?>{}", "<a>".repeat(100_000));
    assert!(matches!(
        read_collection(deep.as_bytes()),
        Err(CollectionError::Xml(_))
    ));
}

#[test]
fn too_many_lines_are_refused() {
    let blank = vec![b'\n'; 4_000_001];
    assert_eq!(read_collection(&blank), Err(CollectionError::TooManyLines));
}

#[test]
fn a_tag_has_a_limit_to_its_attributes() {
    let file = |name: &str, count: usize| {
        let attributes = (0..count).map(|n| format!("{name}{n}='\"/>'"));
        let attributes = attributes.collect::<Vec<_>>().join(" ");
        format!("<Level {attributes}><L>2-4#|3#2-#|#@$-.#|6#</L></Level>")
    };
    check_titles(file("a", 256), &[""]);
    for (name, cause) in [
        ("a", "over 256 attributes in one tag"),
        ("xmlns:a", "over 256 namespace prefixes"),
    ] {
        assert_eq!(
            read_collection(file(name, 257).as_bytes()),
            Err(CollectionError::Xml(cause.into()))
        );
    }
}

#[test]
fn a_board_is_expanded_only_when_it_is_asked_for() {
    // Built all at once, these would take 1.6 GB.
    let entries = read_collection("64#|#@$.#|5#|60(-|)#\n\n".repeat(100_000).as_bytes()).unwrap();
    assert_eq!(entries.len(), 100_000);
    let last = entries[99_999].level().unwrap();
    assert_eq!(last.to_string().lines().count(), Level::MAX_SIDE);
}

#[test]
fn lines_without_a_row_count_towards_the_height() {
    let error = "8000|\n".repeat(1000).parse::<Level>().unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 129: the board is larger than 64 by 64 squares"
    );
}

#[test]
fn the_rules_refuse_illegal_steps() {
    let mut level: Level = "#######\n#@$$..#\n#######".parse().unwrap();
    let before = level.clone();
    assert_eq!(level.step('l'), Err(IllegalStep::Wall));
    assert_eq!(level.step('r'), Err(IllegalStep::WrongCase));
    assert_eq!(level.step('R'), Err(IllegalStep::Blocked));
    assert_eq!(level.step('x'), Err(IllegalStep::NotALetter));
    assert_eq!(level, before);
}
