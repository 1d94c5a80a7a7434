//! GIB, NGF and UGF.

use encoding_rs::{EUC_KR, SHIFT_JIS};

use crate::{refusal, tree, warnings};

const GIB: &str = r"\HS
\[GAMEWHITENAME=하얀돌 (3단)\]
\[GAMEBLACKNAME=검은돌(1급)\]
\[GAMEPLACE=타이젬 바둑\]
\[GAMEINFOMAIN=GBKIND:0,GRLT:1,ZIPSU:35,DUM:0,GONGJE:5,TCNT:3\]
\[GAMETAG=S0,G5,W1,Z35,C2021:04:09:10:00\]
\HE
\GS
INI 0 1 3 &4
STO 0 2 2 16 15
SKI 0 3
STO 0 4 2 2 5
\GE
";

const NGF: &str = "Friendly game\n9\nAnn Lee   2D*\nBo   9DP\nsomewhere\n0\n0\n6\n\
    20200131 [09:00]\n5\nWhite loses on time!\n3\nPMABBDHHD\nPMACWAAAA\nPMADBBBBB\n";

const UGF: &str = "[Header]\nLang=SJIS\nDate=2022/05/06,10:00:00\nRule=JPN\nSize=9\nHdcp=2,0.50\n\
    Winner=W,C\nCoordinateType=IGS\nPlayerB=山田能,3k,,\nPlayerW=Kay,1d,,\n\
    [Data]\nCC,B1,0,0\nGG,B1,0,0\nGC,W1,1,5\nYA,B1,2,0\n[ReviewComment]\n.Comment,2\na [b]\nc\n";

#[track_caller]
fn check(bytes: &[u8], meant: &str) {
    let read = tree(bytes);
    assert_eq!(read.to_string(), tree(meant).to_string());
    assert_eq!(warnings(&read), [""; 0]);
}

#[test]
fn each_format_reads_as_its_sgf_with_any_line_ends() {
    for end in ["\n", "\r\n"] {
        check(
            &EUC_KR.encode(&GIB.replace('\n', end)).0,
            "(;GM[1]SZ[19]RU[Korean]PB[검은돌]BR[1급]PW[하얀돌]WR[3단]PC[타이젬 바둑]DT[2021-04-09]\
             KM[0.5]RE[W+3.5]HA[3]AB[dp][dd][pd];W[qp];B[];W[cf])",
        );
        check(
            NGF.replace('\n', end).as_bytes(),
            "(;GM[1]SZ[9]RU[Korean]KM[6.5]GN[Friendly game]PW[Ann Lee]WR[2d*]PB[Bo]BR[9p]\
             PC[somewhere]DT[2020-01-31]RE[B+T];B[cg];W[];B[aa])",
        );
        check(
            &SHIFT_JIS.encode(&UGF.replace('\n', end)).0,
            "(;GM[1]DT[2022-05-06]RU[JPN]SZ[9]HA[2]KM[0.50]RE[W+R]PB[山田能]BR[3k]PW[Kay]WR[1d]\
             AB[cg][gc];W[gg]C[a [b\\]\nc];B[])",
        );
    }
}

#[test]
fn a_comment_of_numbers_is_no_header_and_a_title_is_no_game() {
    let numbers = tree("(;SZ[9]C[Points:\n19\n2\n3\n4\n0\n6\n7\n];B[cc])");
    assert_eq!(numbers.replay().unwrap().move_count(), 1);
    let titled = tree(NGF.replace("Friendly game", "(Friendly) game [2]"));
    assert_eq!(titled.replay().unwrap().move_count(), 3);
}

#[test]
fn a_bad_line_is_named() {
    for (text, old, new, message) in [
        (
            GIB,
            "16 15",
            "19 15",
            "line 10: expected a move on the board, found `STO 0 2 2 19 15`",
        ),
        (
            GIB,
            "2 2 5",
            "2 16 15",
            "line 12: move 3 (White R4) is illegal",
        ),
        (
            GIB,
            "1 3 &",
            "1 12 &",
            "line 9: expected a handicap that fits",
        ),
        (NGF, "\n9\n", "\n25\n", "line 2: expected a board size"),
        (
            NGF,
            "BDHHD",
            "BDZZD",
            "line 13: expected a move on the board",
        ),
        (
            UGF,
            "GC,W1",
            "GC,X1",
            "line 14: expected a move on the board",
        ),
    ] {
        let refusal = refusal(text.replace(old, new));
        assert!(refusal.starts_with(message), "{refusal}");
    }
}

#[test]
fn a_cut_file_is_never_read_as_a_whole_one() {
    for text in [GIB, NGF] {
        for length in 0..text.len() - 3 {
            if let Ok(read) = go_sgf::Tree::parse(&text.as_bytes()[..length]) {
                assert!(
                    warnings(&read).iter().any(|it| it.contains("cut short")),
                    "{length}"
                );
            }
        }
    }
}

#[test]
fn saving_does_not_turn_another_format_into_sgf() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for text in [GIB, NGF, UGF] {
        std::fs::write(&file, text).unwrap();
        let error = go_sgf::Tree::read(&file).unwrap().save(&file).unwrap_err();
        assert!(error.to_string().contains("writes only SGF"));
        assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
    }
}
