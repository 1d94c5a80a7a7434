//! What is kept from turn to turn: the memo, pondering and the tree.

use go_board::{Color, Game, Size};
use go_engine::{Decision, Engine, Recipe, Registry, Request, Seed, take_turn};
use go_record::Record;

const ENGINES: Registry = Registry::new(&[go_mcts::KIND]);

fn recipe(options: &str) -> Recipe {
    let spec = format!("mcts:playouts=80,resign=false{options}");
    ENGINES.resolve(&spec.parse().unwrap()).unwrap()
}

/// Black's first moves, with a new engine before those of these numbers.
fn play(recipe: &Recipe, restarts: &[usize]) -> (Record, Vec<Decision>) {
    let seed = Seed::new("turns");
    let mut record = Record::new(&Game::new(Size::NINE), &seed);
    record.set_seat(Color::Black, recipe);
    let (mut black, mut white, mut decisions) =
        (recipe.build().unwrap(), crate::engine(1), Vec::new());
    for number in 0..6 {
        if restarts.contains(&number) {
            black = recipe.build().unwrap();
        }
        let step = take_turn(
            &mut black,
            &Request::new(record.game(), Color::Black, &seed),
        )
        .unwrap()
        .unwrap();
        record.add_step(Color::Black, &step).unwrap();
        decisions.extend(step.decision);
        let answer = white
            .decide(&Request::new(record.game(), Color::White, &seed))
            .unwrap();
        record.act(Color::White, answer.choice().into()).unwrap();
    }
    let mut stored = Record::parse(record.to_string()).unwrap();
    stored.set_seed(&seed).unwrap();
    (stored, decisions)
}

#[test]
fn earlier_turns_and_pondering_change_nothing() {
    let forgetful = play(&recipe(""), &[1, 2, 3, 4, 5]).1;
    assert_eq!(play(&recipe(""), &[]).1, forgetful);
    assert_eq!(play(&recipe(",ponder=true"), &[]).1, forgetful);
}

#[test]
fn a_game_with_a_reused_tree_verifies_even_after_restarts() {
    for restarts in [&[][..], &[2, 3], &[1, 2, 3, 4, 5]] {
        let (record, decisions) = play(&recipe(",reuse=true"), restarts);
        let has_more_visits_than_work =
            |it: &Decision| it.candidates().iter().map(|it| it.visits).sum::<u64>() > it.work();
        let reused = restarts.len() < 5;
        assert_eq!(decisions.iter().any(has_more_visits_than_work), reused);
        assert_eq!(record.to_string().contains("XC["), reused);
        let verdict = record.verify(ENGINES, Recipe::build).unwrap();
        assert_eq!(
            (verdict.difference, verdict.agreed[Color::Black]),
            (None, 6)
        );
    }
}
