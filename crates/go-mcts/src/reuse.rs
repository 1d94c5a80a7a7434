//! Carrying a tree over to the next turn.

use std::fmt;

use go_board::{Color, Game, Komi, Move, Rules};
use go_engine::Request;

use crate::memo::Line;
use crate::playout::move_slot;
use crate::tree::Tree;

/// What a tree's results hold for.
#[derive(Clone, Copy, PartialEq)]
struct Setting {
    line: Line,
    color: Color,
    rules: Rules,
    komi: Komi,
}

impl Setting {
    fn of(game: &Game, moves: usize, color: Color) -> Setting {
        Setting {
            line: Line::of(game, moves),
            color,
            rules: game.rules(),
            komi: game.komi(),
        }
    }
}

/// A finished search's tree, and the move that it chose.
#[derive(Clone)]
pub(crate) struct Legacy {
    tree: Tree,
    setting: Setting,
    chosen: Move,
}

impl Legacy {
    pub(crate) fn new(request: &Request, tree: Tree, chosen: Move) -> Legacy {
        let game = request.game();
        Legacy {
            tree,
            setting: Setting::of(game, game.move_count(), request.color()),
            chosen,
        }
    }

    /// Grafts what is known of the request's position onto a new tree, if the game has
    /// gone on by the chosen move and one answer. Nothing else is carried over, so that
    /// replaying a game's turns in order rebuilds the same trees.
    pub(crate) fn bequeath(self, request: &Request, heir: &mut Tree) -> Option<()> {
        let (game, color) = (request.game(), request.color());
        let mut latest = game.moves().rev();
        let ((answerer, answer), own) = (latest.next()?, latest.next()?);
        let follows = own == (color, self.chosen)
            && answerer != color
            && self.setting == Setting::of(game, game.move_count() - 2, color);
        let mut line = [self.chosen, answer].into_iter().map(move_slot);
        let node = line
            .try_fold(Tree::ROOT, |node, slot| self.tree.child(node, slot))
            .filter(|_| follows)?;
        heir.graft(&self.tree, node);
        Some(())
    }
}

impl fmt::Debug for Legacy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Legacy").finish_non_exhaustive()
    }
}
