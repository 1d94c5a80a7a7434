//! Networks: their files, their inputs, and their outputs beside KataGo's.

mod files;
mod inputs;
mod katago;
mod random;

use go_board::{Game, Size, Symmetry};
use go_eval::{ModelId, Position};
use go_net::{Instructions, Network};

fn played(mut game: Game, moves: &str) -> Game {
    for mv in moves.split_whitespace() {
        game.play(game.to_move(), mv.parse().unwrap()).unwrap();
    }
    game
}

fn position(game: &Game) -> Position {
    Position::new(game, game.to_move())
}

fn network(version: usize, binary: bool) -> Network {
    Network::from_bytes(&random::gzip(&random::model(version, binary))).unwrap()
}

#[test]
fn every_path_gives_the_same_bits_on_every_machine() {
    let mut all = String::new();
    for network in [8, 14, 16, 17].map(|version| network(version, true)) {
        for lines in [2, 5, 9, 12, 19] {
            let game = played(Game::new(Size::new(lines).unwrap()), "A1 B2 pass");
            let inputs = network.inputs(&position(&game), Symmetry::ALL[lines % 8]);
            let [first, rest @ ..] = &Instructions::available().collect::<Vec<_>>()[..] else {
                panic!()
            };
            let portable = network.logits(&inputs, *first);
            for &instructions in rest {
                assert_eq!(
                    network.logits(&inputs, instructions),
                    portable,
                    "{instructions}"
                );
            }
            all += &format!("{portable:?}");
        }
    }
    assert_eq!(
        ModelId::of(all.as_bytes()).to_string()[..16],
        *"f7f08a7e82ab767b"
    );
}

#[test]
fn a_turned_board_gives_the_turned_answer() {
    let (network, size) = (network(17, true), Size::NINE);
    let game = played(Game::new(size), "C4 G7 B8");
    for symmetry in Symmetry::ALL {
        let mut turned = Game::new(size);
        for (color, mv) in game.moves() {
            turned
                .play(color, symmetry.apply(size, mv.point().unwrap()).into())
                .unwrap();
        }
        let one = network.raw(&position(&game), symmetry, 0.5);
        let other = network.raw(&position(&turned), Symmetry::ALL[0], 0.5);
        assert_eq!(one.lead, other.lead);
        for point in size.points() {
            assert_eq!(
                one.ownership[point],
                other.ownership[symmetry.apply(size, point)]
            );
        }
    }
}
