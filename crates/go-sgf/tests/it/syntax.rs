use go_sgf::{Tree, limits};

use crate::{refusal, tree, warnings};

#[track_caller]
fn check_repair(written: &str, meant: &str, warning: &[&str]) {
    let read = tree(written);
    assert_eq!(read, tree(meant));
    assert_eq!(warnings(&read), warning);
}

#[test]
fn old_and_loose_spellings_need_no_repair() {
    check_repair(
        "(\n;SiZe[9] AddBlack [aa]\n[bb];White[cc])",
        "(;SZ[9]AB[aa][bb];W[cc])",
        &[],
    );
    check_repair(
        "\u{feff}(;B[aa]\u{a0}(;W[bb](;B[cc])))\x1a",
        "(;B[aa];W[bb];B[cc])",
        &[],
    );
}

#[test]
fn each_repair_gives_a_warning() {
    check_repair(
        r"(;SZ[9]\r\n;B[aa])",
        "(;SZ[9];B[aa])",
        &[r"line 1: skipped line ends spelt as `\r` or `\n`"],
    );
    check_repair(
        "My game (see note [1]) (;-)\n(;B[aa])\nBye",
        "(;B[aa])",
        &["line 1: skipped text outside the game"],
    );
    check_repair(
        "(;B[aa])\n)",
        "(;B[aa])",
        &["line 2: skipped text outside the game"],
    );
    check_repair(
        "(\r\nSZ[9];B[aa])",
        "(;SZ[9];B[aa])",
        &["line 2: supplied a missing `;`"],
    );
    check_repair(
        "(;B[aa]\r())",
        "(;B[aa])",
        &["line 2: skipped an empty variation"],
    );
    check_repair(
        "(;sz[9])",
        "(;SZ[9])",
        &["line 1: read a lower-case property name as SZ"],
    );
    check_repair(
        "(;AB[aa]AW[cc]AB[bb])",
        "(;AB[aa][bb]AW[cc])",
        &["line 1: AB appears twice in one node; joined its values"],
    );
    check_repair(
        "(;C[kim [3k]: hi];B[aa])",
        r"(;C[kim [3k\]: hi];B[aa])",
        &["line 1: kept an unescaped `]` as part of the text"],
    );
    check_repair(
        "(;B[aa],\n;\n---\n)",
        "(;B[aa];)",
        &["line 1: skipped signs that stand outside any value"],
    );
    check_repair(
        "(;B[aa](;W[bb])\n;W[cc];B[dd])",
        "(;B[aa](;W[bb])(;W[cc];B[dd]))",
        &["line 2: read a node after a variation as one more variation"],
    );
}

#[test]
fn a_backslash_that_swallows_a_move_is_reported() {
    for (text, is_reported) in [
        ("(;B[aa]C[hmm :-\\]\n;W[bb];B[cc])", true),
        ("(;C[C:\\]W[])", true),
        (r"(;C[see [1\]; B is better])", false),
        (r"(;C[C:\\];W[bb])", false),
    ] {
        let warnings = warnings(&tree(text));
        assert_eq!(
            warnings.iter().any(|it| it.contains("backslash")),
            is_reported,
            "{text}"
        );
    }
}

#[test]
fn broken_records_name_the_line_and_cause() {
    for (text, message) in [
        ("", "no SGF game found"),
        ("<html>(not found)</html>", "no SGF game found"),
        ("\n(;B[aa]\n;W[bb]", "line 2: the file ends before the `(`"),
        (
            "(;B[aa]\n;C[cut\nshort",
            "line 2: the file ends before the `[`",
        ),
        (
            "(;C[a\nb]\n;B dd;W[aa])",
            "line 3: expected a property with its `[value]`, found `B dd",
        ),
        (
            "(;B[aa](;W[bb])\nB[cc])",
            "line 2: expected `;`, `(` or `)` after a variation",
        ),
        (
            "(;B[aa]；W[bb])",
            "line 1: expected a property, `;`, `(` or `)`, found `；W",
        ),
        (
            "(;B[aa])\n;W[bb])",
            "line 2: a move stands outside any game",
        ),
    ] {
        assert!(refusal(text).starts_with(message), "{}", refusal(text));
    }
}

#[test]
fn text_loses_its_escapes_and_soft_breaks() {
    let tree = tree("(;C[a\\]b\\\\c\\\r\nd\r\ne\rf]AP[x\\:y:1:2])");
    assert_eq!(tree.root().comment().unwrap(), "a]b\\cd\ne\nf");
    let (name, version) = tree.root().get("AP").unwrap().value().pair().unwrap();
    assert_eq!((&*name.text(), &*version.text()), ("x:y", "1:2"));
}

#[test]
fn writing_keeps_variations_and_unknown_properties() {
    let mut tree = tree(r"(;FF[3]CA[latin1]XY[a\:b][c];B[aa](;W[bb]TR[aa:bb])(;W[cc];B[]))");
    tree.append()
        .set("ZZ", "]")
        .add_comment("one")
        .add_comment("two");
    tree.root_mut()
        .set("PB", "old")
        .set("PW", "gone")
        .set("PB", "new")
        .remove("PW");
    assert_eq!(
        tree.to_string(),
        "(;FF[4]CA[UTF-8]XY[a\\:b][c]PB[new]\n;B[aa]\n\
         (;W[bb]TR[aa:bb];ZZ[\\]]C[one\ntwo])\n(;W[cc];B[]))\n"
    );
}

#[test]
fn a_promoted_variation_comes_first() {
    for (nth, order) in [(0, "abcd"), (1, "bacd"), (2, "cabd")] {
        let mut tree = tree("(;(;N[a])(;N[b])(;N[c]))");
        let root = tree.root().id();
        let chosen = tree.root().children().nth(nth).unwrap().id();
        tree.promote(chosen);
        tree.promote(root);
        tree.add_node(root).set("N", "d");
        let names = tree.root().children().filter_map(|it| it.text("N"));
        assert_eq!(names.collect::<String>(), order);
    }
}

#[test]
fn deep_trees_need_no_stack() {
    let depth = 100_000;
    let text = format!(
        "(;FF[4]CA[UTF-8]{}{})",
        "(;B[]".repeat(depth),
        ")(;W[])".repeat(depth)
    );
    let small_stack = std::thread::Builder::new().stack_size(256 << 10);
    let work = move || {
        let read = tree(text);
        assert!(tree(read.to_string()) == read.clone());
        read.replay().unwrap().move_count()
    };
    assert_eq!(small_stack.spawn(work).unwrap().join().unwrap(), depth);
}

#[test]
fn limits_are_enforced() {
    let deep = "(;".repeat(limits::NESTING + 2);
    assert_eq!(refusal(deep), "line 1: more than 1000000 nested variations");
    let wide: String = (0..=limits::NODE_PROPERTIES)
        .map(|n| format!("X{n}[]"))
        .collect();
    assert_eq!(
        refusal(format!("(;{wide})")),
        "line 1: more than 256 properties in one node"
    );
    let endless = std::io::Read::chain(&b"(;C["[..], std::io::repeat(b'x'));
    let error = go_sgf::Reader::new(endless).next().unwrap().unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 1: more than 33554432 bytes in one game"
    );
}

#[test]
fn nodes_and_values_are_counted_together() {
    let game = |nodes: usize| format!("({}C[a][b])", ";".repeat(nodes));
    let most = limits::GAME_ITEMS - 2;
    assert_eq!(tree(game(most)).nodes().len(), most);
    assert_eq!(
        refusal(game(most + 1)),
        "line 1: more than 4000000 nodes and values in one game"
    );
}

#[test]
fn any_name_that_is_read_can_be_written() {
    let read = tree("(;X1[a]MULTI_GO[b]k2[c])");
    let mut copy = tree("(;)");
    for property in read.root().properties() {
        copy.root_mut().add(property, &property.value().text());
    }
    assert_eq!(copy, tree("(;X1[a]MULTI_GO[b]K2[c])"));
}

#[test]
fn a_name_from_input_is_checked() {
    for name in ["", "c", "1C", "C ", "C[x];B", "É"] {
        let error = go_sgf::Name::new(name).unwrap_err().to_string();
        assert_eq!(
            error,
            format!("expected an SGF property name, found `{name}`")
        );
    }
}

#[test]
#[should_panic(expected = "expected an SGF property name")]
fn a_literal_name_cannot_smuggle_syntax() {
    Tree::new().root_mut().set("C[x];B", "aa");
}
