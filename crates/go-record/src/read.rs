//! From SGF to a record.

use std::path::Path;

use go_board::{Action, ByColor, Color, Game, Komi, Outcome, PointSet, Rules};
use go_engine::Seed;
use go_sgf::{GameResult, Node, NodeId, Tree, Value, Warning};

use crate::record::Entry;
use crate::{Error, Record, Seat, format};

impl Record {
    /// Reads the first game of a file. Any SGF record will do.
    pub fn read(path: impl AsRef<Path>) -> Result<Record, Error> {
        Record::from_trees(go_sgf::read(path)?)
    }

    /// Reads the first game of some bytes or text.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Record, Error> {
        Record::from_trees(go_sgf::parse(bytes)?)
    }

    /// What had to be repaired to read the file.
    pub fn warnings(&self) -> Vec<Warning> {
        self.tree.warnings()
    }

    /// A sentence for each of the game's terms that is not simply as the record states it: see
    /// [`GameInfo::assumptions`](go_sgf::GameInfo::assumptions).
    pub fn assumptions(&self, rules: Option<Rules>, komi: Option<Komi>) -> Vec<String> {
        (self.tree.info()).map_or(Vec::new(), |info| info.assumptions(rules, komi))
    }

    /// The stones that the players agreed were dead: by their marking steps, or by the territory
    /// that a server has marked.
    pub fn agreed_dead(&self) -> Result<Option<PointSet>, Error> {
        Ok(match self.game.outcome() {
            Some(Outcome::Counted(score)) => Some(score.dead()),
            _ if self.entries.iter().any(|entry| entry.node.is_none()) => None,
            _ => self.tree.agreed_dead(self.game.board())?,
        })
    }

    /// The first of these games. The others are only kept, to be saved with it.
    pub fn from_trees(trees: Vec<Tree>) -> Result<Record, Error> {
        let mut trees = trees.into_iter();
        let mut tree = trees.next().unwrap_or_default();
        let root = tree.root();
        // Other programs have private properties too; only a version makes them ours.
        let known = |text: &str| {
            text.parse()
                .ok()
                .filter(|version| (1..=format::FORMAT).contains(version))
        };
        let ours = field(
            root,
            format::VERSION,
            "this build of Deiri does not know that record format",
            known,
        )?
        .is_some();
        let (mut commitment, mut seed) = (None, None);
        if ours {
            commitment = field(root, format::COMMITMENT, "not a SHA-256", |text| {
                (text.len() == 64).then(|| text.to_ascii_lowercase())
            })?;
            seed = field(root, format::SEED, "not a seed", |text| {
                format::unprotect(text).map(Seed::new)
            })?;
        }
        let Line {
            mut game,
            mut entries,
            seats,
        } = Line::read(&tree, ours)?;
        let info = tree.info()?;
        let stated = info.result();
        if let Some(GameResult::Resignation(winner)) = stated
            && game.act(!winner, Action::Resign).is_ok()
        {
            entries.push(Entry::default());
        }
        let stated_result = stated.and_then(|_| info.text("RE"));
        if !ours {
            set_aside_namesakes(&mut tree);
        }
        let mut record = Record {
            game,
            entries,
            seats,
            commitment,
            seed: None,
            reveals_seed: seed.is_some(),
            stated_result,
            tail: tree.end(),
            tree,
            later_games: trees.collect(),
        };
        if let Some(seed) = seed {
            record.set_seed(&seed)?;
        }
        Ok(record)
    }
}

/// Another program's properties with the names of ours would be taken for ours once
/// the record is saved with a version, so they become comments.
fn set_aside_namesakes(tree: &mut Tree) {
    let mut namesakes = Vec::new();
    for node in tree.main_line() {
        for name in format::PRIVATE {
            if let Some(property) = node.get(name) {
                let values: Vec<_> = property.values().map(Value::text).collect();
                namesakes.push((node.id(), name, format!("{name}[{}]", values.join("]["))));
            }
        }
    }
    for (node, name, text) in namesakes {
        tree.node_mut(node).remove(name).add_comment(&text);
    }
}

/// A private property's value, or an error with its line.
fn field<T>(
    node: Node,
    name: &str,
    cause: &str,
    read: impl FnOnce(&str) -> Option<T>,
) -> Result<Option<T>, go_sgf::Error> {
    let Some(property) = node.get(name) else {
        return Ok(None);
    };
    read(property.value().text().trim())
        .map(Some)
        .ok_or_else(|| property.refuse(property.value(), cause))
}

/// The main line, turn by turn.
struct Line {
    game: Game,
    entries: Vec<Entry>,
    seats: ByColor<Option<Seat>>,
}

impl Line {
    fn read(tree: &Tree, ours: bool) -> Result<Line, go_sgf::Error> {
        let mut replay = tree.line(NodeId::ROOT)?;
        let (mut entries, mut seats) = (Vec::<Entry>::new(), ByColor::<Option<Seat>>::default());
        let mut has_engine_turn = false;
        while let Some(node) = replay.step()? {
            let game = replay.game_mut();
            let played = usize::from(node.played(game.size())?.is_some());
            if game.turns().len() != entries.len() + played {
                // Set-up stones restart the history, which would hide turns from `verify`.
                if let Some(property) = format::SET_UP
                    .into_iter()
                    .find_map(|name| node.get(name))
                    .filter(|_| has_engine_turn)
                {
                    return Err(property.refuse(
                        property.value(),
                        "the position is changed after an engine has moved",
                    ));
                }
                entries.clear();
            }
            let (mut work, mut carried) = (None, None);
            if ours {
                for color in Color::BOTH {
                    let seat = |text: &str| {
                        if text.is_empty() {
                            Some(None)
                        } else {
                            Seat::from_text(text).map(Some)
                        }
                    };
                    if let Some(seat) =
                        field(node, format::seat(color), "not REVISION:ENGINE", seat)?
                    {
                        seats[color] = seat;
                    }
                }
                work = field(node, format::WORK, "not a count", |text| text.parse().ok())?;
                carried = field(node, format::CARRIED, "not a count", |text| {
                    text.parse().ok()
                })?;
                take_step(node, game)?;
            }
            for turn in &game.turns()[entries.len()..] {
                let seat = seats[turn.color()].clone();
                has_engine_turn |= seat.is_some();
                entries.push(Entry {
                    node: Some(node.id()),
                    seat,
                    work,
                    carried,
                    comments: Vec::new(),
                });
            }
        }
        Ok(Line {
            game: replay.into_game(),
            entries,
            seats,
        })
    }
}

/// Takes the node's marking step or resignation, if it has one.
fn take_step(node: Node, game: &mut Game) -> Result<(), go_sgf::Error> {
    let Some(property) = node.get(format::STEP) else {
        return Ok(());
    };
    let dead = node.points(format::DEAD, game.size())?;
    let text = property.value().simple_text();
    let step = text
        .split_once(':')
        .and_then(|(color, action)| Some((color.parse().ok()?, action.parse().ok()?)));
    let taken = match step {
        Some((color, Action::Propose(_))) => game.act(color, Action::Propose(dead)),
        Some((color, action @ (Action::Accept | Action::Dispute | Action::Resign))) => {
            game.act(color, action)
        }
        _ => {
            return Err(property.refuse(
                property.value(),
                "not a colour and propose, accept, dispute or resign",
            ));
        }
    };
    taken.map_err(|cause| property.refuse(property.value(), cause))
}
