//! From a line of a record to a game.

use std::iter::successors;

use go_board::{Board, Color, Game, Komi, Move, PointSet};

use crate::error::{Error, ErrorKind};
use crate::info::GameInfo;
use crate::node::Node;
use crate::tree::{NodeId, Tree};

impl Tree {
    /// The game at the end of the main line.
    pub fn replay(&self) -> Result<Game, Error> {
        self.replay_before(usize::MAX)
    }

    /// The game just before the main line's move `number`, counted from 1 as
    /// GTP's `loadsgf` counts, or at its end if it is shorter.
    pub fn replay_before(&self, number: usize) -> Result<Game, Error> {
        let mut replay = self.line(NodeId::ROOT)?;
        replay.run_until_move(number)?;
        Ok(replay.game)
    }

    /// The game after this node, in any variation.
    pub fn replay_to(&self, node: NodeId) -> Result<Game, Error> {
        let mut replay = self.line(node)?;
        while replay.step()?.is_some_and(|reached| reached.id() != node) {}
        Ok(replay.game)
    }

    /// Starts to replay the line that goes from the root through this node and
    /// on by first variations. The root gives the main line.
    pub fn line(&self, through: NodeId) -> Result<Replay<'_>, Error> {
        let through = self.node(through);
        let mut nodes: Vec<_> = successors(through.parent(), |it| it.parent()).collect();
        nodes.reverse();
        nodes.extend(successors(Some(through), |it| it.children().next()));
        let info = GameInfo::of(nodes.iter().copied())?;
        let mut game = Game::new(info.size())
            .with_rules(info.rules().unwrap_or_default())
            .with_komi(info.komi().unwrap_or(Komi::ZERO));
        game.set_handicap(info.handicap_given());
        Ok(Replay {
            nodes,
            done: 0,
            next_mover: 0,
            moves: 0,
            info,
            game,
        })
    }
}

/// One line of a record, played node by node.
///
/// The game has the record's rules, or the default, and its komi, or none.
/// Colours need not alternate. Superko is not enforced, since the record's own
/// referee allowed the move. Set-up stones restart the game's history, as
/// [`Game::set_up`] does, so count moves with [`moves`](Replay::moves).
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    nodes: Vec<Node<'a>>,
    done: usize,
    /// No node from `done` up to this one has a move.
    next_mover: usize,
    moves: usize,
    info: GameInfo<'a>,
    game: Game,
}

impl<'a> Replay<'a> {
    /// The facts of this line.
    pub fn info(&self) -> &GameInfo<'a> {
        &self.info
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game so far, for callers that act on properties of their own or
    /// have other defaults for rules and komi.
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// Stops replaying.
    pub fn into_game(self) -> Game {
        self.game
    }

    /// The moves played so far, passes included.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// The node that [`step`](Replay::step) would play.
    pub fn next_node(&self) -> Option<Node<'a>> {
        self.nodes.get(self.done).copied()
    }

    /// Plays the next node, its set-up before its move, and returns it. After an
    /// error the game stands just before the move that failed.
    pub fn step(&mut self) -> Result<Option<Node<'a>>, Error> {
        self.step_unless_move(usize::MAX)
    }

    /// Plays everything before move `number`, counted from 1, and returns that
    /// move; `None` if the line has ended.
    pub fn run_until_move(&mut self, number: usize) -> Result<Option<(Color, Move)>, Error> {
        while self.step_unless_move(number)?.is_some() {}
        self.next_node()
            .map_or(Ok(None), |node| node.played(self.game.size()))
    }

    fn step_unless_move(&mut self, stop: usize) -> Result<Option<Node<'a>>, Error> {
        let Some(node) = self.next_node() else {
            return Ok(None);
        };
        let is_set_up = |name| matches!(name, "AB" | "AW" | "AE" | "PL");
        if self.done == 0 || node.properties().any(|it| is_set_up(it.name())) {
            self.set_up(node)?;
        }
        if let Some((color, mv)) = node.played(self.game.size())? {
            let number = self.moves + 1;
            if number >= stop {
                return Ok(None);
            }
            if let Err(cause) = self.game.play_allowing_repetition(color, mv) {
                let played = format!("{color} {mv}");
                let place = node.tree.place(node.line().unwrap_or(0));
                return Err(place.error(ErrorKind::IllegalMove {
                    number,
                    played,
                    cause,
                }));
            }
            self.moves = number;
        }
        self.done += 1;
        Ok(Some(node))
    }

    fn set_up(&mut self, node: Node<'_>) -> Result<(), Error> {
        let size = self.game.size();
        let [black, white, empty] = ["AB", "AW", "AE"].map(|name| node.points(name, size));
        let (black, white, empty) = (black?, white?, empty?);
        let stones = |color, added: PointSet| {
            (self.game.board().stones(color) - (black | white | empty)) | added
        };
        let board = Board::from_stones(
            size,
            stones(Color::Black, black),
            stones(Color::White, white),
        )
        .map_err(|cause| {
            node.tree
                .place(node.line().unwrap_or(0))
                .error(ErrorKind::SetUp(cause))
        })?;
        let changed = board.hash() != self.game.board().hash();
        let (next, named) = (self.next_color(), named_player(node)?);
        let handicap_only = || self.game.handicap() > 0 && board.stones(Color::White).is_empty();
        let usual = if self.moves == 0 && handicap_only() && !black.is_empty() {
            Color::White
        } else {
            self.game.to_move()
        };
        let to_move = named.or(next).unwrap_or(usual);
        // In the middle of a game, a PL that the next move repeats or overrides
        // is not worth the history.
        let may_restart = self.moves == 0 || next.is_none();
        if changed || (to_move != self.game.to_move() && may_restart) {
            self.game.set_up(&board, to_move);
        }
        Ok(())
    }

    /// Who plays the line's next move.
    fn next_color(&mut self) -> Option<Color> {
        self.next_mover = self.next_mover.max(self.done);
        loop {
            let node = self.nodes.get(self.next_mover)?;
            match (node.get("B"), node.get("W")) {
                (Some(_), _) => return Some(Color::Black),
                (_, Some(_)) => return Some(Color::White),
                _ => self.next_mover += 1,
            }
        }
    }
}

fn named_player(node: Node<'_>) -> Result<Option<Color>, Error> {
    let Some(property) = node.get("PL") else {
        return Ok(None);
    };
    match property.value().simple_text().as_str() {
        "" => Ok(None),
        "1" => Ok(Some(Color::Black)),
        "2" => Ok(Some(Color::White)),
        text => match text.parse() {
            Ok(color) => Ok(Some(color)),
            Err(_) => Err(property.refuse(property.value(), "not B or W")),
        },
    }
}
