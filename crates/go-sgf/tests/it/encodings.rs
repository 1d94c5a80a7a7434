use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};

use crate::{tree, warnings};

fn record(encoding: &'static Encoding, ca: &str, name: &str, rank: &str) -> Vec<u8> {
    let text = format!("(;PB[{name}]KM[5.5]{ca}BR[{rank}];B[aa]C[{name}])");
    encoding.encode(&text).0.into_owned()
}

/// The last bytes of 朶, 能 and 功 are backslashes, and that of ゾ is `]`.
const PLAYERS: [(&Encoding, &str, &str); 11] = [
    (UTF_8, "古力", "九段"),
    (GBK, "古力", "九段"),
    (GBK, "白", ""),
    (GBK, "李朶", "九段"),
    (SHIFT_JIS, "山田能", "九段"),
    (SHIFT_JIS, "エンゾ", "初段"),
    (EUC_KR, "이창호", "9단"),
    (BIG5, "林成功", "九段"),
    (WINDOWS_1252, "René", "3k"),
    (WINDOWS_1252, "Jürgen Groß", "1d"),
    (WINDOWS_1251, "Александр Иванович Петров", "5 дан"),
];

#[test]
fn a_declared_encoding_that_fits_is_taken_without_remark() {
    for (encoding, name, rank) in PLAYERS {
        let read = tree(record(
            encoding,
            &format!("CA[{}]", encoding.name()),
            name,
            rank,
        ));
        assert_eq!(read.root().text("PB").unwrap(), name);
        assert_eq!(read.root().text("KM").unwrap(), "5.5", "{name}");
        assert!(warnings(&read).is_empty(), "{name}");
        assert_eq!(tree(read.to_string()).root().text("PB").unwrap(), name);
    }
}

#[test]
fn utf8_is_known_whatever_is_declared() {
    for ca in [
        "CA[GBK]",
        "CA[ISO-8859-1]",
        "CA[Shift_JIS]",
        "CA[UTF-16]",
        "",
    ] {
        assert_eq!(
            tree(record(UTF_8, ca, "古力", "九段"))
                .root()
                .text("PB")
                .unwrap(),
            "古力"
        );
    }
}

#[test]
fn without_a_ca_that_fits_each_game_of_a_collection_is_guessed() {
    let players = [
        (GBK, "第十届围棋比赛的黑棋", "九段"),
        (SHIFT_JIS, "こちらは山田能です", "九段"),
        (EUC_KR, "한국의 이창호", "9단"),
        (WINDOWS_1252, "Jürgen Groß", "1d"),
        (WINDOWS_1251, "Александр Иванович Петров", "5 дан"),
    ];
    for ca in ["", "CA[UTF-8]", "CA[nonsense]"] {
        let games = players.map(|(encoding, name, rank)| record(encoding, ca, name, rank));
        let trees = go_sgf::parse(games.concat()).unwrap();
        let names = trees.iter().map(|it| it.root().text("PB").unwrap());
        assert_eq!(Vec::from_iter(names), players.map(|player| player.1));
        assert!(trees.iter().all(|it| warnings(it).len() == 1));
    }
}

#[test]
fn a_long_game_is_read_in_an_encoding_that_shows_only_at_its_end() {
    let filler = "x".repeat(300_000);
    let text = format!("(;CA[Shift_JIS]GC[{filler}]PB[山田能]KM[5.5])(;PB[next])");
    let trees = go_sgf::parse(SHIFT_JIS.encode(&text).0).unwrap();
    assert_eq!(trees.len(), 2);
    assert_eq!(trees[0].root().text("PB").unwrap(), "山田能");
    assert_eq!(trees[0].root().text("KM").unwrap(), "5.5");
}

#[test]
fn an_endless_text_in_another_encoding_meets_the_limit() {
    let endless = std::io::Read::chain(&b"(;CA[GBK]C["[..], std::io::repeat(0xB0));
    let error = go_sgf::Reader::new(endless).next().unwrap().unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 1: more than 33554432 bytes in one game"
    );
}

#[test]
fn an_escaped_second_byte_is_understood() {
    let read = tree(b"(;CA[Shift_JIS]PB[\x94\x5c\\]KM[5.5])");
    assert_eq!(read.root().text("PB").unwrap(), "能");
}

#[test]
fn a_name_cut_inside_a_character_costs_only_that_character() {
    let utf8 = [
        &"(;CA[UTF-8]PB[古力".as_bytes()[..19],
        "]BR[九段])".as_bytes(),
    ]
    .concat();
    let gbk = b"(;CA[GBK]PB[\xb9\xc5\xc1]BR[\xbe\xc5\xb6\xce])".to_vec();
    for (bytes, name) in [(utf8, "UTF-8"), (gbk, "GBK")] {
        let read = tree(bytes);
        assert_eq!(read.root().text("PB").unwrap(), "古\u{fffd}");
        assert_eq!(read.root().text("BR").unwrap(), "九段");
        assert_eq!(
            warnings(&read),
            [format!("line 1: replaced bytes that are not valid {name}")]
        );
    }
}

#[test]
fn utf16_reads_in_either_order_with_or_without_its_mark() {
    let text = format!("(;CA[GBK]C[{}];B[aa])", "碁𠀋".repeat(20_000));
    for mark in ["", "\u{feff}"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<_> = format!("{mark}{text}")
                .encode_utf16()
                .flat_map(order)
                .collect();
            assert!(tree(bytes) == tree(&text));
        }
    }
}
