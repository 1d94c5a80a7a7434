//! `score`, `import_sgf` and `export_sgf`.

use std::fs;

use go_board::{Color, Margin, Size};
use go_engine::Seed;
use go_gtp::Server;
use go_sgf::{Node, Tree};
use tempfile::TempDir;

use crate::oracles::build;

/// A 5x5 server whose files are in a scratch folder, which `$` stands for.
struct Session<'a> {
    server: Server,
    folder: &'a TempDir,
}

impl Session<'_> {
    fn new<'a>(folder: &'a TempDir, options: &str) -> Session<'a> {
        let options = options.replace('$', folder.path().to_str().unwrap());
        let meta = build(&format!("{options}oracle=shuffler")).unwrap();
        let server = Server::new(meta.clone()).with_commands(meta.commands());
        Session {
            server: server
                .with_size(Size::new(5).unwrap())
                .with_seed(Seed::new("test")),
            folder,
        }
    }

    fn run(&mut self, commands: &str) -> Result<String, String> {
        let commands = commands.replace('$', self.folder.path().to_str().unwrap());
        let reply = commands
            .split(';')
            .try_fold(String::new(), |_, command| self.server.execute(command));
        reply.map_err(|failure| failure.to_string())
    }

    fn import(&mut self, text: &str) -> Result<String, String> {
        fs::write(self.folder.path().join("an import.sgf"), text).unwrap();
        self.run("import_sgf $/an import.sgf")
    }

    fn export(&mut self) -> Tree {
        self.run("export_sgf $/export.sgf").unwrap();
        Tree::read(self.folder.path().join("export.sgf")).unwrap()
    }
}

fn value(node: Node) -> Option<f64> {
    node.text("V").map(|value| value.parse().unwrap())
}

#[test]
fn an_export_reads_as_an_ordinary_record() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = Session::new(&folder, "");
    session
        .run("boardsize 3; play b B2; play b A1; genmove w")
        .unwrap();
    insta::assert_snapshot!(session.export().to_string());
}

#[test]
fn score_is_the_minimax_value_and_the_main_line_leads_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = Session::new(&folder, "top=3,depth=6,playouts=200,");
    let score = session.run("score").unwrap();
    let tree = session.export();
    let root = value(tree.root()).unwrap();
    assert_eq!(Margin::from_points(root).to_string(), score);
    assert!(tree.main_line().all(|node| value(node) == Some(root)));
    assert_eq!(
        tree.replay()
            .unwrap()
            .score(Default::default())
            .margin()
            .to_string(),
        score
    );

    let forks: Vec<_> = tree
        .nodes()
        .filter(|node| node.children().count() > 1)
        .collect();
    assert!(forks.len() >= 6);
    for fork in forks {
        let values = fork.children().filter_map(value);
        let best = match fork
            .children()
            .next()
            .unwrap()
            .played(Size::new(5).unwrap())
            .unwrap()
        {
            Some((Color::Black, _)) => values.reduce(f64::max),
            _ => values.reduce(f64::min),
        };
        assert_eq!(value(fork), best);
    }
}

#[test]
fn imported_moves_are_played_out_under_any_komi_and_in_later_runs() {
    let folder = tempfile::tempdir().unwrap();
    let variations = "(;SZ[5]KM[3](;B[aa];W[bb])(;B[ba])(;AB[cc]AW[dd];B[ee]))(;SZ[5];B[ca])";
    Session::new(&folder, "tree=$/tree.sgf,")
        .import(variations)
        .unwrap();
    let mut session = Session::new(&folder, "top=1,tree=$/tree.sgf,");
    let mut is_valued = |commands: &str, mv: &str| {
        session.run(&format!("{commands}; score")).unwrap();
        let tree = session.export();
        tree.root()
            .children()
            .any(|node| node.text("B").unwrap() == mv && value(node).is_some())
    };
    assert!(is_valued("komi 9", "aa") && is_valued("komi 9", "ba") && is_valued("komi 9", "ca"));
    assert!(is_valued("gogui-setup b C3 w D2", "ee"));
}

#[test]
fn a_bad_import_names_its_place_and_adds_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = Session::new(&folder, "");
    let failure = session
        .import("(;SZ[5](;B[aa])\n(;B[bb];W[bb]))")
        .unwrap_err();
    assert!(
        failure.contains("an import.sgf:2") && failure.contains("White B4 is illegal"),
        "{failure}"
    );
    assert!(session.run("import_sgf $/absent.sgf").is_err());
    assert_eq!(session.export().nodes().len(), 1);
}

#[test]
fn a_very_deep_import_overflows_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = Session::new(&folder, "playouts=2,");
    let mut game = go_board::Game::new(Size::NINETEEN);
    let mut stream = Seed::new("deep").stream("test", Color::Black, 0);
    while game.move_count() < 5000 {
        let points: Vec<_> = game.playable(game.to_move()).iter().collect();
        let mv = stream
            .pick(&points)
            .map_or(go_board::Move::Pass, |&point| point.into());
        game.play(game.to_move(), mv).unwrap();
    }
    session.import(&Tree::from_game(&game).to_string()).unwrap();
    session.run("boardsize 19; genmove b").unwrap();
    assert!(session.export().nodes().len() > 2000);
}

#[test]
fn an_export_does_not_replace_the_tree_file() {
    let folder = tempfile::tempdir().unwrap();
    let failure = Session::new(&folder, "tree=$/tree.sgf,").run("export_sgf $/./tree.sgf");
    assert!(
        failure
            .unwrap_err()
            .ends_with("is the tree file; export to another")
    );
}

#[test]
fn an_imported_line_gets_a_value_at_every_move() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = Session::new(&folder, "top=1,");
    session.import("(;SZ[5];B[cc];W[bb])").unwrap();
    session.run("score").unwrap();
    let tree = session.export();
    let imported = tree
        .root()
        .children()
        .find(|node| node.text("B").unwrap() == "cc")
        .unwrap();
    assert_eq!(imported.children().filter_map(value).count(), 2);
}
