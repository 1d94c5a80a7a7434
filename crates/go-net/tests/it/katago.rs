//! Our outputs beside those of KataGo 1.17.2, which `cargo xtask bench-network --answers` noted.

use std::path::Path;

use go_board::{Color, Game, Move, Point, Rules, Size, Symmetry};
use go_eval::Evaluator;
use go_net::Network;
use serde_json::Value;

use crate::{network, played, position};

fn games() -> impl Iterator<Item = Value> {
    (include_str!("katago.jsonl").lines()).map(|line| serde_json::from_str(line).unwrap())
}

/// Checks the games that were noted for this network, and says how many positions they had.
fn check(network: &Network) -> usize {
    let (mut count, mut error, mut same) = (0, 0.0, 0);
    for noted in games().filter(|it| it["network"] == network.name()) {
        let text = |key: &str| noted[key].as_str().unwrap();
        let rules: Rules = text("rules").parse().unwrap();
        let mut start =
            Game::new(noted["size"].to_string().parse::<Size>().unwrap()).with_rules(rules);
        let stones: Vec<Point> = text("handicap")
            .split_whitespace()
            .map(|it| it.parse().unwrap())
            .collect();
        if !stones.is_empty() {
            start.place_handicap(&stones).unwrap();
        }
        start.set_komi(rules.usual_komi(stones.len()));
        for answer in noted["answers"].as_array().unwrap() {
            let moves: Vec<&str> = text("moves")
                .split(' ')
                .take(answer[0].as_u64().unwrap() as usize)
                .collect();
            let seen = position(&played(start.clone(), &moves.join(" ")));
            let raw = network.raw(&seen, Symmetry::ALL[0], 0.0);
            let white = if seen.to_move() == Color::White {
                raw.lead
            } else {
                -raw.lead
            };
            let best: Move = answer[2].as_str().unwrap().parse().unwrap();
            let best = best.point().map_or(Some(raw.pass), |at| raw.policy[at]);
            same += usize::from(
                seen.legal().iter().all(|at| raw.policy[at] <= best) && Some(raw.pass) <= best,
            );
            error += (f64::from(white) - answer[1].as_f64().unwrap()).abs();
            count += 1;
        }
    }
    assert!(
        error <= 0.1 * count as f64,
        "{network:?} is {error} points off in {count}"
    );
    assert!(
        100 * same >= 97 * count,
        "{network:?} agrees in {same} of {count}"
    );
    count
}

#[test]
fn random_networks_of_every_version_agree() {
    for version in 8..=17 {
        assert!(check(&network(version, true)) >= 40);
    }
}

#[test]
fn the_shared_networks_agree_where_they_are_at_hand() {
    let peers = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/peers");
    for name in ["g170-b6c96", "b7c96-transformer", "b7c96-grouped"] {
        let path = peers.join(format!("katago-{name}.bin.gz"));
        if path.exists() {
            let network = Network::open(&path).unwrap();
            assert!(check(&network) >= 80, "{}", network.id());
        }
    }
}
