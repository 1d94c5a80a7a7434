use go_sgf::{NodeId, Tree};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::tree;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

const TEXT: &str = r"[a-c\[\]\\:;() é碁]{0,8}";

fn trees() -> impl Strategy<Value = Tree> {
    let node = (any::<prop::sample::Index>(), "X[A-C]", TEXT, TEXT);
    prop::collection::vec(node, 0..30).prop_map(|nodes| {
        let (mut tree, mut ids) = (Tree::new(), vec![NodeId::ROOT]);
        for (parent, name, value, comment) in nodes {
            let mut node = tree.add_node(*parent.get(&ids));
            let name = go_sgf::Name::new(&name).unwrap();
            ids.push(node.add(name, &value).add(name, "").set("C", &comment).id());
        }
        tree
    })
}

/// Pieces of SGF and of its encodings, so that noise gets past the first byte.
fn noise() -> impl Strategy<Value = Vec<u8>> {
    let words = "( (; ) ; [ ] ] \\ B[aa] W[ab] C[ AB[aa:bb] AE[aa] SZ[2] KM[ CA[GBK] PL[W] é 碁";
    let words: Vec<_> = words.split(' ').map(|it| it.as_bytes().to_vec()).collect();
    let byte = any::<u8>().prop_map(|it| vec![it]);
    let piece = prop_oneof![3 => prop::sample::select(words), 1 => byte];
    prop::collection::vec(piece, 0..16).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn trees_survive_writing(built in trees()) {
        let read = tree(built.to_string());
        prop_assert!(read.warnings().is_empty());
        prop_assert_eq!(read, built);
    }

    #[test]
    fn another_parser_sees_the_same_tree(built in trees()) {
        let theirs = sgf_parse::go::parse(&built.to_string()).unwrap();
        let mut pending = vec![(built.root(), &theirs[0])];
        while let Some((ours, theirs)) = pending.pop() {
            let comment = match theirs.get_property("C") {
                Some(sgf_parse::go::Prop::C(comment)) => Some(comment.text.as_str().into()),
                _ => None,
            };
            prop_assert_eq!(ours.comment(), comment);
            prop_assert_eq!(ours.properties().count(), theirs.properties().count());
            prop_assert_eq!(ours.children().count(), theirs.children().count());
            pending.extend(ours.children().zip(theirs.children()));
        }
    }

    #[test]
    fn any_text_stays_text(text in "[^\r]{0,20}") {
        let mut built = Tree::new();
        built.root_mut().set("C", &text);
        let read = tree(built.to_string());
        prop_assert_eq!(read.root().comment().unwrap(), text);
    }
}

proptest! {
    #![proptest_config(config(10_000))]

    #[test]
    fn any_bytes_are_refused_or_read_stably(noise in noise(), frame in 0..3_usize) {
        let (open, close) = [("", ""), ("(;", ")"), ("(;C[", "])")][frame];
        let bytes = [open.as_bytes(), &noise, close.as_bytes()].concat();
        for read in go_sgf::parse(bytes).unwrap_or_default() {
            let again = tree(read.to_string());
            prop_assert_eq!(again.to_string(), read.to_string());
            let board = |tree: &Tree| tree.replay().ok().map(|game| game.board().hash());
            prop_assert_eq!(board(&again), board(&read));
        }
    }
}
