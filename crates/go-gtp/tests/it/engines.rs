//! Small engines to put behind a server.

use go_board::{Move, PointSet};
use go_engine::{Assessment, Decision, Engine, EngineError, Request};
use go_gtp::Server;

/// An engine made of a function. It calls every chain in atari dead.
pub(crate) struct Scripted<F>(pub(crate) F);

impl<F: FnMut(&Request) -> Move + Send> Engine for Scripted<F> {
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
        Ok(Decision::play(self.0(request)).with_reason("it was\n\nin the script"))
    }

    fn assess(&mut self, request: &Request) -> Result<Option<Assessment>, EngineError> {
        let chains = request.game().board().chains();
        let in_atari = chains.filter(|chain| chain.liberty_count() == 1);
        let dead: PointSet = in_atari.map(|chain| chain.anchor()).collect();
        Ok(Some(Assessment::new(request.game(), dead)))
    }
}

/// Any playable point but an own eye.
pub(crate) fn random_move(request: &Request) -> Move {
    let (game, color) = (request.game(), request.color());
    let points = game.playable(color).iter();
    let points: Vec<_> = points
        .filter(|&point| !game.board().is_eye(color, point))
        .collect();
    request
        .stream("test")
        .pick(&points)
        .map_or(Move::Pass, |&point| point.into())
}

pub(crate) fn random_server() -> Server {
    Server::new(Scripted(random_move))
}

/// Runs commands, separated by semicolons, that must all succeed; gives the last reply.
pub(crate) fn run(server: &mut Server, commands: &str) -> String {
    let replies = commands.split(';').map(|command| {
        server
            .execute(command)
            .unwrap_or_else(|failure| panic!("{command}: {failure}"))
    });
    replies.reduce(|_, later| later).unwrap()
}
