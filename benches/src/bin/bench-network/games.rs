//! Positions to measure on.

use go_board::{Game, Move, Rules, Size, free_handicap};
use go_engine::Seed;
use go_eval::{Evaluator, Position};
use go_net::Network;
use serde_json::{Value, json};

use crate::peer::Answer;

const POSITIONS: usize = 10;

/// A game drawn from the built-in network's policy, and the move numbers to look at.
pub(crate) struct Sample {
    pub(crate) game: Game,
    pub(crate) stops: Vec<usize>,
}

impl Sample {
    pub(crate) fn new(size: Size, number: usize) -> Sample {
        let rules = [Rules::CHINESE, Rules::JAPANESE, Rules::TROMP_TAYLOR][number % 3];
        let mut game = Game::new(size).with_rules(rules);
        if let (3, Ok(stones)) = (number % 4, free_handicap(size, 2 + number % 5)) {
            game.place_handicap(&stones).expect("the board is empty");
        }
        game.set_komi(rules.usual_komi(game.handicap()));
        let mut stream = Seed::new("bench").stream("network", game.to_move(), number);
        let mut kos = Vec::new();
        while game.move_count() < size.area() * 4 / 5 {
            let position = Position::new(&game, game.to_move());
            kos.extend((!position.banned().is_empty()).then_some(game.move_count()));
            let (view, mut left) = (
                Network::builtin().evaluate(&position),
                stream.below(1000) as f32,
            );
            let drawn = view.moves().iter().find(|(_, probability)| {
                left -= 1000.0 * probability;
                left < 0.0
            });
            let mv = drawn.map_or(Move::Pass, |it| Move::Play(it.0));
            if mv == Move::Pass && position.recent().first() == Some(&mv) {
                break;
            }
            game.play(game.to_move(), mv).expect("the move is legal");
        }
        stream.shuffle(&mut kos);
        kos.truncate(3);
        let others = (kos.len()..POSITIONS).map(|_| stream.below(game.move_count() + 1));
        let mut stops: Vec<usize> = others.chain(kos).collect();
        stops.sort_unstable();
        Sample { game, stops }
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> {
        self.stops.iter().map(|&stop| {
            let mut game = self.game.clone();
            while game.move_count() > stop {
                game.undo();
            }
            Position::new(&game, game.to_move())
        })
    }

    pub(crate) fn handicap(&self) -> String {
        let stones: Vec<String> = self
            .game
            .start()
            .occupied()
            .iter()
            .map(|it| it.to_string())
            .collect();
        stones.join(" ")
    }

    pub(crate) fn line(&self, network: &str, answers: &[Answer]) -> Value {
        let moves: Vec<String> = self.game.moves().map(|it| it.1.to_string()).collect();
        let answer =
            |(stop, it): (&usize, &Answer)| json!([stop, it.white_lead, it.best.to_string()]);
        json!({
            "network": network,
            "size": self.game.size().lines(),
            "rules": self.game.rules().to_string(),
            "handicap": self.handicap(),
            "moves": moves.join(" "),
            "answers": self.stops.iter().zip(answers).map(answer).collect::<Value>(),
        })
    }
}
