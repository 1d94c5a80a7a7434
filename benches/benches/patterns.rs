//! The time that each kind of pattern, the network and `wally` take for one position.

use std::hint::black_box;

use criterion::Criterion;
use go_board::{Game, Size};
use go_engine::{Engine, Request, Seed};
use go_patterns::{Joseki, MoveModel, Shapes, fuseki_moves, ryder_influence};
use go_wally::Wally;

/// Every position of a game in which the model plays its favourite move.
fn positions(size: Size) -> Vec<Game> {
    let mut game = Game::new(size);
    let play = |_| {
        let best = MoveModel::builtin().rank(&game, game.to_move()).moves()[0];
        game.play(game.to_move(), best.point().into())
            .expect("ranked moves are playable");
        game.clone()
    };
    (0..size.area() * 3 / 5).map(play).collect()
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let (mut wally, seed) = (Wally::default(), Seed::new("bench"));
    for size in [Size::NINE, Size::NINETEEN] {
        let positions = positions(size);
        let mut group = criterion.benchmark_group(format!("{0}x{0}", size.lines()));
        let mut time = |name: &str, work: &mut dyn FnMut(&Game)| {
            let mut games = positions.iter().cycle();
            group.bench_function(name, |bencher| {
                bencher.iter(|| games.next().map(&mut *work))
            });
        };
        time("rank", &mut |game| {
            black_box(MoveModel::builtin().rank(game, game.to_move()));
        });
        time("shapes", &mut |game| {
            black_box(Shapes::builtin().matches(game.board(), game.to_move()));
        });
        time("joseki", &mut |game| {
            black_box(Joseki::builtin().moves(game, game.to_move()));
        });
        time("fuseki", &mut |game| {
            black_box(fuseki_moves(game.board(), game.to_move(), |_| 50));
        });
        time("ryder", &mut |game| {
            black_box(ryder_influence(game.board(), game.to_move()));
        });
        time("wally", &mut |game| {
            let request = Request::new(game, game.to_move(), &seed);
            black_box(wally.decide(&request).expect("wally always answers"));
        });
    }
    criterion.final_summary();
}
