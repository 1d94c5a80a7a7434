use go_board::{Board, Color, Game, Komi, Move, Rules, Size, fixed_handicap};
use go_sgf::{GameResult, NodeId, Tree};

use crate::{refusal, tree, warnings};

#[track_caller]
fn check(game: &Game, diagram: &str, to_move: Color) {
    assert_eq!(
        game.board().to_string(),
        diagram.parse::<Board>().unwrap().to_string()
    );
    assert_eq!(game.to_move(), to_move);
}

#[test]
fn set_up_may_come_anywhere() {
    let tree = tree("(;SZ[3]AB[ba:aa];W[cc];B[tt];AE[aa]AW[ba];B[ac])");
    check(
        &tree.replay_before(1).unwrap(),
        "XX.\n...\n...",
        Color::White,
    );
    check(
        &tree.replay_before(3).unwrap(),
        ".O.\n...\n..O",
        Color::Black,
    );
    check(&tree.replay().unwrap(), ".O.\n...\nX.O", Color::White);
    let mut line = tree.line(NodeId::ROOT).unwrap();
    assert_eq!(
        line.run_until_move(2).unwrap(),
        Some((Color::Black, Move::Pass))
    );
    assert_eq!(line.run_until_move(9).unwrap(), None);
    assert_eq!(line.moves(), 3);
}

#[test]
fn points_may_be_named_as_beside_a_board() {
    let named = tree("(;SZ[9]AB[J9];W[a1];B[C3])");
    let (game, meant) = (named.replay().unwrap(), tree("(;SZ[9]AB[ia];W[ai];B[cg])"));
    assert_eq!(game.board().hash(), meant.replay().unwrap().board().hash());
    assert_eq!(warnings(&named).len(), 1);
    assert!(refusal("(;SZ[9];B[Q16])").contains("not a point of the 9x9 board"));
}

#[test]
fn any_variation_replays_with_its_own_facts() {
    let tree = tree("(;SZ[2](;B[aa])(;KM[3]B[bb];W[ab];B[]))");
    let second = tree.root().children().nth(1).unwrap().id();
    let game = tree.replay_to(second).unwrap();
    check(&game, "..\n.X", Color::White);
    assert_eq!(game.komi().points(), 3.0);
    assert_eq!(tree.info().unwrap().komi(), None);
}

#[test]
fn the_player_to_move_follows_pl_or_the_handicap() {
    for (text, color) in [
        ("(;AB[aa][bb])", Color::Black),
        ("(;HA[2]AB[aa][bb])", Color::White),
        ("(;HA[2];AB[aa][bb]PL[B])", Color::Black),
        ("(;PL[2])", Color::White),
        ("(;B[aa];PL[B])", Color::Black),
    ] {
        assert_eq!(tree(text).replay().unwrap().to_move(), color, "{text}");
    }
}

#[test]
fn faults_of_meaning_are_named() {
    for (text, message) in [
        (
            "(;B[aa];W[]\n;B[aa])",
            "line 2: move 3 (Black A19) is illegal",
        ),
        (
            "(;SZ[9]\n;B[jj])",
            "line 2: B[jj]: not a point of the 9x9 board",
        ),
        ("(;B[aa]W[bb])", "line 1: W[bb]: a second move in one node"),
        ("(;GM[3])", "line 1: GM[3]: not a game of Go"),
        ("(;SZ[9:13])", "line 1: SZ[9:13]: only square boards"),
        ("(;SZ[9]SZ[13])", "line 1: SZ[13]: contradicts SZ[9]"),
        ("(;KM[six])", "line 1: KM[six]: not a number of points"),
        ("(;HA[-1])", "line 1: HA[-1]: not a number of stones"),
        (
            "(;AB[aa]AW[ab][ba])",
            "line 1: the set-up stones make no position",
        ),
    ] {
        assert!(refusal(text).starts_with(message), "{}", refusal(text));
    }
}

#[test]
fn a_refusal_quotes_only_the_start_of_a_value() {
    for name in ["SZ", "KM", "GM", "B", "AB", "PL"] {
        let message = refusal(format!("(;{name}[{}])", "x".repeat(1000)));
        assert!(message.len() < 200, "{message}");
    }
}

#[test]
fn suicide_follows_the_records_rules() {
    let moves = "SZ[3]AB[aa]AW[ab][bb][ca];B[ba])";
    assert!(refusal(format!("(;RU[Japanese]{moves}")).contains("move 1"));
    check(
        &tree(format!("(;RU[GOE]{moves}")).replay().unwrap(),
        "..O\nOO.\n...",
        Color::White,
    );
}

#[test]
fn komi_is_read_in_points() {
    for (root, points, warned) in [
        ("KM[0.500000]", Some(0.5), false),
        ("KM[-59.5]", Some(-59.5), false),
        ("KM[50]", Some(50.0), false),
        ("KM[]", None, false),
        ("KM[650]", Some(6.5), true),
        ("KM[375]", Some(7.5), true),
        ("KM[3.75]", Some(7.5), true),
        ("KM[50]AP[foxwq]", Some(0.5), true),
        ("KM[375]AP[Deiri:1]", Some(375.0), false),
        ("KM[6,5]", Some(6.5), true),
        ("KM[6目半]", Some(6.5), true),
        ("KM[6½]", Some(6.5), true),
        ("KM[-½]", Some(-0.5), true),
        ("KM[5 1/2]", Some(5.5), true),
        ("KM[3又3/4子]", Some(7.5), true),
        ("KM[６．５]", Some(6.5), true),
    ] {
        let tree = tree(format!("(;{root})"));
        assert_eq!(
            tree.info().unwrap().komi().map(Komi::points),
            points,
            "{root}"
        );
        assert_eq!(!warnings(&tree).is_empty(), warned, "{root}");
    }
}

#[test]
fn facts_are_typed() {
    let tree = tree("(;PB[ Kim\nJi ]PW[]WR[3d]HA[2]RU[JP]DT[9-09-2001]RE[W+2.50];W[aa])");
    let info = tree.info().unwrap();
    assert_eq!(info.player(Color::Black).unwrap(), "Kim Ji");
    assert_eq!(info.player(Color::White), None);
    assert_eq!(info.rank(Color::White).unwrap(), "3d");
    assert_eq!(
        (info.rules(), info.year()),
        (Some(Rules::JAPANESE), Some(2001))
    );
    assert_eq!(info.result(), Some(GameResult::Points(Color::White, 2.5)));
    assert_eq!(
        warnings(&tree),
        ["line 2: HA[2] comes without handicap stones; placed none"]
    );
}

#[test]
fn labels_are_written_and_read() {
    let (size, point) = (Size::NINE, "C7".parse().unwrap());
    let mut tree = tree("(;SZ[9]L[aa])");
    tree.root_mut().add_label(size, point, "1:0");
    let labels = [("A9".parse().unwrap(), "a".into()), (point, "1:0".into())];
    assert_eq!(tree.root().labels(size).unwrap(), labels);
}

#[test]
fn a_suicide_survives_rules_that_came_later() {
    let record = tree("(;RU[NZ]SZ[3]AB[aa]AW[ab][bb][ca];B[ba];W[cc])");
    let mut game = record.replay().unwrap();
    game.set_rules(go_board::Rules::CHINESE);
    let back = tree(Tree::from_game(&game).to_string()).replay().unwrap();
    assert_eq!(back.turns(), game.turns());
    assert_eq!(back.rules().to_string(), "chinese+suicide=allowed");

    while game.undo().is_some() {}
    assert_eq!(Tree::from_game(&game).root().text("RU").unwrap(), "Chinese");
}

#[test]
fn a_game_survives_its_record() {
    for rules in [
        "new-zealand",
        "tromp-taylor",
        "aga",
        "japanese+suicide=allowed",
    ] {
        let mut game = Game::new(Size::NINE).with_rules(rules.parse().unwrap());
        game.set_komi(Komi::new(3.75).unwrap());
        game.place_handicap(&fixed_handicap(Size::NINE, 3).unwrap())
            .unwrap();
        game.play(Color::White, "J1".parse().unwrap()).unwrap();
        game.play(Color::Black, Move::Pass).unwrap();
        let back = tree(Tree::from_game(&game).to_string()).replay().unwrap();
        assert_eq!((back.start(), back.turns()), (game.start(), game.turns()));
        assert_eq!(
            (back.rules(), back.komi(), back.handicap()),
            (game.rules(), game.komi(), 3)
        );
    }
}
