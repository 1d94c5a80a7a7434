//! The GTP commands that say what a move does.

use std::cell::{LazyCell, RefCell};
use std::rc::Rc;

use go_board::{Color, Game, Move};
use go_explain::Explanation;
use go_gtp::{Command, Failure, Server};

use crate::adviser::Adviser;

pub(crate) fn add_to(server: Server) -> Server {
    let adviser = Rc::new(LazyCell::new(|| RefCell::new(Adviser::built_in())));
    let explain = move |game: &Game, color: Color, mv: Move| -> Result<Explanation, Failure> {
        let failure = |error: &anyhow::Error| Failure::new(format!("{error:#}"));
        let mut adviser = adviser.borrow_mut();
        let adviser = adviser.as_mut().map_err(|it| failure(it))?;
        adviser.briefly(game, color, mv).map_err(|it| failure(&it))
    };
    let in_words = explain.clone();
    let on_board = Command::new("deiri-why", move |call| {
        let (color, mv) = (call.color()?, call.vertex()?);
        let why = explain(call.game(), color, mv)?;
        let stones = Some(why.stones()).filter(|it| !it.is_empty());
        Ok(format!("TEXT {why}")
            + &stones
                .map(|it| format!("\nTRIANGLE {it}"))
                .unwrap_or_default())
    });
    server
        .with_command(on_board.in_gogui("gfx", "What a Move Does", "%m %p"))
        .with_explainer(move |game, color, mv| Ok(in_words(game, color, mv)?.to_string()))
}
