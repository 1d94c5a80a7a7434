//! Games against a scripted person who marks and disputes at random.

use go_board::{Action, Color, Game, Move, Phase, PointSet, Rules, Size, free_handicap};
use go_engine::{Recipe, Registry, Request, Seed, Stream, take_turn};
use go_record::Record;

const ENGINES: Registry = Registry::new(&[go_mc::KIND]);
const PRESETS: [Rules; 5] = [
    Rules::CHINESE,
    Rules::JAPANESE,
    Rules::AGA,
    Rules::NEW_ZEALAND,
    Rules::TROMP_TAYLOR,
];

fn person(game: &Game, color: Color, dice: &mut Stream) -> Action {
    match game.phase() {
        Phase::Proposing => {
            let marks = game
                .board()
                .occupied()
                .iter()
                .filter(|_| dice.below(12) == 0);
            Action::Propose(
                marks
                    .filter(|&stone| game.check_marks(stone.into()).is_ok())
                    .collect::<PointSet>(),
            )
        }
        Phase::Answering if dice.below(3) > 0 => Action::Dispute,
        Phase::Answering => Action::Accept,
        _ => {
            let open: Vec<_> = game
                .playable(color)
                .iter()
                .filter(|&point| !game.board().is_eye(color, point))
                .collect();
            let passes = dice.below(if game.pass_stops_play() { 2 } else { 10 }) == 0;
            Action::Move(
                dice.pick(&open)
                    .filter(|_| !passes)
                    .map_or(Move::Pass, |&point| point.into()),
            )
        }
    }
}

/// Plays as a site would, through the record's text after every marking step.
fn play(number: usize) -> (Record, Color) {
    let seed = Seed::new(format!("game {number}"));
    let mut dice = seed.stream("person", Color::Black, 0);
    let mut game =
        Game::new(Size::new([5, 6, 7, 9][number % 4]).unwrap()).with_rules(PRESETS[number % 5]);
    if number.is_multiple_of(7) {
        game.place_handicap(&free_handicap(game.size(), 2).unwrap())
            .unwrap();
    }
    let bot = Color::BOTH[dice.below(2)];
    let recipe = ENGINES
        .resolve(
            &format!("mc:level=1,resign={}", number.is_multiple_of(3))
                .parse()
                .unwrap(),
        )
        .unwrap();
    let mut record = Record::new(&game, &seed);
    record.set_seat(bot, &recipe);
    while let Some(color) = record.to_act() {
        assert!(
            record.game().turns().len() < 2000,
            "game {number} does not end"
        );
        if record.game().phase() != Phase::Playing {
            record = Record::parse(record.to_string()).unwrap();
            assert_eq!(record.seed(), None);
            record.set_seed(&seed).unwrap();
        }
        match take_turn(
            &mut recipe.build().unwrap(),
            &Request::new(record.game(), bot, &seed),
        )
        .unwrap()
        {
            Some(step) => record.add_step(bot, &step).unwrap(),
            None => record
                .act(color, person(record.game(), color, &mut dice))
                .unwrap(),
        }
    }
    (Record::parse(record.to_string()).unwrap(), bot)
}

fn all_end_and_verify(games: usize) {
    let mut disputes = [0, 0];
    for number in 0..games {
        let (record, bot) = play(number);
        let verdict = record.verify(ENGINES, Recipe::build).unwrap();
        assert_eq!(
            (verdict.difference, verdict.by_others[bot]),
            (None, 0),
            "game {number}"
        );
        assert!(record.game().disputes(bot) <= 1);
        disputes = [
            disputes[0] + record.game().disputes(bot),
            disputes[1] + record.game().disputes(!bot),
        ];
    }
    assert!(
        disputes.iter().all(|&count| count > games / 20),
        "{disputes:?}"
    );
}

#[test]
fn thirty_games_end_and_verify() {
    all_end_and_verify(30);
}

#[test]
#[ignore = "takes minutes"]
fn a_thousand_games_end_and_verify() {
    all_end_and_verify(1000);
}
