//! Dead stones and the score, by recognition and exact reading.

use go_board::{Board, Chain, Color, PointMap, PointSet, Symmetry};
use go_engine::{Assessment, Request};
use go_life::Status;
use go_life::semeai::{Semeai, Verdict};
use go_recognize::{Evaluator, Recognizer};

use crate::routines::{enclosed, fate};

/// A group whose ownership is beyond this is not read out.
const SURE: f32 = 0.97;
const LIFE_NODES: u64 = 30_000;
const RACE_NODES: u64 = 3000;
/// The strings of a seki have no more liberties than this.
const SEKI_LIBERTIES: usize = 5;

pub(crate) fn assess(
    request: &Request,
    recognizer: &mut Recognizer,
    evaluator: &mut Evaluator,
) -> Assessment {
    let game = request.game();
    let mut board = game.board().snapshot();
    board.pass();
    let mut ownership = ownership(&board, evaluator);
    let position = recognizer.recognize(&board, game.to_move());
    for group in position.groups().iter().filter(|it| enclosed(it)) {
        let (stone, owner) = (group.stone(), group.color());
        if request.is_spent(0) || ownership[stone].abs() > SURE {
            continue;
        }
        let status = |first| fate(&board, stone, first, LIFE_NODES).map(|it| it.status());
        let verdict = match status(owner) {
            Some(Status::Dead) => -1.0,
            Some(_) if matches!(status(!owner), Some(Status::Alive | Status::Seki)) => 1.0,
            _ => continue,
        };
        for point in group.stones() {
            ownership[point] = verdict * owner.sign() as f32;
        }
    }
    let mut dead = PointSet::EMPTY;
    for chain in board.chains() {
        if ownership[chain.anchor()] * (chain.color().sign() as f32) < 0.0 {
            dead |= chain.stones();
        }
    }
    dead -= seki(&board, dead, request);
    let mut permille = PointMap::default();
    for point in board.size().points() {
        permille[point] = (ownership[point] * 1000.0) as i16;
    }
    Assessment::new(game, dead).with_ownership(permille)
}

/// The mean over both sides to move and all orientations, so that neither matters.
fn ownership(board: &Board, evaluator: &mut Evaluator) -> PointMap<f32> {
    let (size, mut mean) = (board.size(), PointMap::filled(0.0));
    for symmetry in Symmetry::ALL {
        let turned = board.transformed(symmetry);
        for color in Color::BOTH {
            let evaluation = evaluator.evaluate(&turned, color);
            for point in size.points() {
                mean[point] += evaluation.ownership(symmetry.apply(size, point)) / 16.0;
            }
        }
    }
    mean
}

/// The stones among `dead` that a string beside them cannot capture even moving
/// first, because it would run out of liberties itself.
fn seki(board: &Board, dead: PointSet, request: &Request) -> PointSet {
    let (mut races, mut found) = (Semeai::new(RACE_NODES), PointSet::EMPTY);
    let is_short = |it: &Chain| it.liberty_count() <= SEKI_LIBERTIES;
    let safe = Color::BOTH.map(|color| board.pass_alive(color).stones());
    for inner in board
        .chains()
        .filter(|it| dead.contains(it.anchor()))
        .filter(is_short)
    {
        let rivals = inner.enemies() - dead - safe[0] - safe[1];
        let rivals = rivals
            .iter()
            .filter_map(|it| board.chain(it))
            .filter(is_short);
        // The largest has the most to lose, so it is the one that would be held.
        let sharing = rivals.filter(|it| it.liberties().intersects(inner.liberties()));
        let Some(outer) = sharing.max_by_key(|it| (it.stone_count(), it.iter().min())) else {
            continue;
        };
        if inner.liberty_count() >= 2
            && !request.is_spent(0)
            && let Ok(race) = races.analyze(board, outer.anchor(), inner.anchor())
            && race.verdict() == Some(Verdict::Seki)
        {
            found |= inner.stones();
        }
    }
    found
}
