//! From a game to a record.

use go_board::{Color, Game, Move, Rules, Suicide};

use crate::tree::{NodeId, Tree};

impl Tree {
    /// A record of the game: its [start](Tree::from_start), a node for each
    /// stone and pass, and RE if it is over. The main line's node `n` holds move
    /// `n`, with the root as node 0.
    pub fn from_game(game: &Game) -> Tree {
        let mut tree = Tree::from_start(game);
        if let Some(outcome) = game.outcome() {
            tree.root_mut().set("RE", &outcome.to_string());
        }
        let mut last = NodeId::ROOT;
        for (color, mv) in game.moves() {
            last = tree.add_node(last).set_move(game.size(), color, mv).id();
        }
        tree
    }

    /// Writes the game's rules, komi and handicap wherever the record reads otherwise. What it
    /// said before is kept in the root's comment.
    pub fn set_terms(&mut self, game: &Game) {
        let Ok(info) = self.info() else { return };
        let (rules, komi) = (rules_to_replay(game), game.komi());
        let changes = [
            (
                "RU",
                info.rules().unwrap_or_default() != rules,
                rules_name(rules),
            ),
            (
                "KM",
                info.komi().unwrap_or_default() != komi,
                komi.to_string(),
            ),
            (
                "HA",
                info.handicap_given() != game.handicap(),
                game.handicap().to_string(),
            ),
        ];
        for (name, _, value) in changes.into_iter().filter(|change| change.1) {
            if let Some(old) = self.root().text(name) {
                let note = format!("The record had {name}[{old}].");
                self.root_mut().add_comment(&note);
            }
            self.root_mut().set(name, &value);
        }
    }

    /// A record with only a root: the game's size, rules, komi, handicap and
    /// first position. If the rules came to forbid suicide after one was played,
    /// RU still allows it, so that the moves replay.
    pub fn from_start(game: &Game) -> Tree {
        let (size, start) = (game.size(), game.start());
        let mut tree = Tree::new();
        let mut root = tree.root_mut();
        root.add_pair("AP", "Deiri", env!("CARGO_PKG_VERSION"))
            .set("SZ", &size.lines().to_string())
            .set("RU", &rules_name(rules_to_replay(game)))
            .set("KM", &game.komi().to_string());
        if game.handicap() > 0 {
            root.set("HA", &game.handicap().to_string());
        }
        root.set_points("AB", size, start.stones(Color::Black))
            .set_points("AW", size, start.stones(Color::White));
        if !start.occupied().is_empty() || game.first_to_move() == Color::White {
            root.set("PL", &game.first_to_move().letter().to_string());
        }
        tree
    }
}

fn rules_to_replay(game: &Game) -> Rules {
    let (mut rules, mut board) = (game.rules(), game.start().clone());
    let is_refused = |(color, mv)| match mv {
        Move::Play(point) => board.play(color, point).is_err(),
        Move::Pass => {
            board.pass();
            false
        }
    };
    if game.moves().any(is_refused) {
        rules.suicide = Suicide::Allowed;
    }
    rules
}

/// The spelling that other programs expect, where there is one.
fn rules_name(rules: Rules) -> String {
    match rules {
        Rules::CHINESE => "Chinese".into(),
        Rules::JAPANESE => "Japanese".into(),
        Rules::AGA => "AGA".into(),
        Rules::NEW_ZEALAND => "NZ".into(),
        Rules::TROMP_TAYLOR => "Tromp-Taylor".into(),
        other => other.to_string(),
    }
}
