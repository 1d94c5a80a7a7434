//! A record's main line, as positions.

use go_board::{Color, Game, Komi, Move, Phase, Rules};
use go_sgf::{NodeId, Tree};

use crate::{Error, MOST_MOVES};

/// The game before one move, or after the last.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub(crate) game: Game,
    /// The colour of the next move, which need not be the one whose turn it is.
    pub(crate) to_play: Color,
    /// The next move and its node.
    pub(crate) next: Option<(Move, NodeId)>,
}

impl Position {
    /// The position after a move, with the opponent to play.
    pub(crate) fn after(&self, mv: Move) -> Option<Position> {
        let mut game = self.game.clone();
        game.play_allowing_repetition(self.to_play, mv).ok()?;
        Some(Position {
            game,
            to_play: !self.to_play,
            next: None,
        })
    }

    /// Whether nothing but one move lies between the two, so that their numbers compare.
    pub(crate) fn leads_to(&self, later: &Position) -> bool {
        later.to_play != self.to_play
            && later.game.move_count() == self.game.move_count() + 1
            && later.game.start() == self.game.start()
    }

    /// Whether two passes have stopped play, which leaves nothing to search.
    pub(crate) fn is_over(&self) -> bool {
        self.game.phase() != Phase::Playing
    }
}

/// Position `n` is the one after `n` moves.
pub(crate) fn positions(
    tree: &Tree,
    rules: Option<Rules>,
    komi: Option<Komi>,
) -> Result<Vec<Position>, Error> {
    let (mut replay, mut positions) = (tree.line(NodeId::ROOT)?, Vec::new());
    let has_move = |node: &go_sgf::Node| node.get("B").or(node.get("W")).is_some();
    match tree.main_line().filter(has_move).count() {
        0 => return Err(Error::NoMoves),
        moves if moves > MOST_MOVES => return Err(Error::TooLong),
        _ => {}
    }
    let game = replay.game_mut();
    // In a bot game a pass is a pass.
    if tree.root().get("XV").is_none() {
        *game = game.clone().with_passes_in_handicap();
    }
    game.set_rules(rules.unwrap_or(game.rules()));
    game.set_komi(komi.unwrap_or(game.komi()));
    loop {
        let next = replay.run_until_move(positions.len() + 1)?;
        let game = replay.game().clone();
        positions.push(Position {
            to_play: next.map_or(game.to_move(), |(color, _)| color),
            next: (next.zip(replay.next_node())).map(|((_, mv), node)| (mv, node.id())),
            game,
        });
        if next.is_none() {
            return Ok(positions);
        }
    }
}
