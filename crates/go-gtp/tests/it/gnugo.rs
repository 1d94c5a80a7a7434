//! The client and the rules against the real GNU Go, which `GNUGO` names.

use go_board::{Color, Game, KoRule, Move, Phase, Point, PointSet, Rules, Size};
use go_engine::{Choice, Engine, Request, Seed};
use go_gtp::{Client, Ranking};

use crate::engines::random_move;

fn gnugo(options: &str) -> Client {
    let program = std::env::var("GNUGO").unwrap_or("gnugo".to_owned());
    Client::spawn(&format!("'{program}' --mode gtp --level 1 {options}")).unwrap()
}

fn points(gnugo: &mut Client, command: &str) -> PointSet {
    let answer = gnugo.send(command).unwrap();
    answer
        .split_whitespace()
        .map(|word| word.parse::<Point>().unwrap())
        .collect()
}

/// Plays random legal moves, eye fills too, and compares after each. Gives the number
/// of refusals that were not for an occupied point, and of prisoners.
fn compare_game(gnugo: &mut Client, mut game: Game, seed: &Seed) -> (usize, usize) {
    gnugo
        .send(&format!("boardsize {}", game.size().lines()))
        .unwrap();
    gnugo.send("clear_board").unwrap();
    let (mut stream, mut refusals) = (seed.stream("rules", Color::Black, 0), 0);
    // GNU Go forgets the start of a history of 500 moves.
    for _ in 0..(game.size().area() * 4).min(490) {
        let (color, empty) = (game.to_move(), game.board().empty_points());
        let legal: Vec<_> = empty
            .iter()
            .filter(|&point| game.check(color, point.into()).is_ok())
            .collect();
        let theirs = points(gnugo, &format!("all_legal {color}"));
        assert_eq!(
            PointSet::from_iter(legal.clone()),
            theirs,
            "{color} in {game:?}"
        );
        refusals += empty.len() - legal.len();

        let mv = stream
            .pick(&legal)
            .map_or(Move::Pass, |&point| point.into());
        game.play(color, mv).unwrap();
        gnugo.send(&format!("play {color} {mv}")).unwrap();
        for color in Color::BOTH {
            assert_eq!(
                game.board().stones(color),
                points(gnugo, &format!("list_stones {color}")),
                "{game:?}"
            );
            assert_eq!(
                game.prisoners(color).to_string(),
                gnugo.send(&format!("captures {color}")).unwrap()
            );
        }
    }
    (
        refusals,
        game.prisoners(Color::Black) + game.prisoners(Color::White),
    )
}

#[test]
#[ignore = "needs GNU Go"]
fn legality_and_captures_agree_with_gnugo() {
    let mut with_suicide = Rules::NEW_ZEALAND;
    with_suicide.ko = KoRule::Simple;
    for (rules, options) in [
        (Rules::JAPANESE, "--simple-ko"),
        (Rules::CHINESE, "--positional-superko"),
        (Rules::AGA, "--situational-superko"),
        (with_suicide, "--allow-suicide"),
    ] {
        let (mut gnugo, mut refusals, mut prisoners) = (gnugo(options), 0, 0);
        for (lines, games) in [(2, 20), (3, 20), (4, 10), (5, 10), (9, 4), (13, 1), (19, 1)] {
            for number in 0..games {
                let game = Game::new(Size::new(lines).unwrap()).with_rules(rules);
                let counts =
                    compare_game(&mut gnugo, game, &Seed::new("gnugo").child(options, number));
                (refusals, prisoners) = (refusals + counts.0, prisoners + counts.1);
            }
        }
        assert!(
            refusals > 500 && prisoners > 500,
            "{rules}: {refusals} and {prisoners}"
        );
    }
}

#[test]
#[ignore = "needs GNU Go"]
fn gnugo_beats_random_moves_in_a_handicap_game() {
    let (mut gnugo, seed) = (
        gnugo("--seed 1 --chinese-rules --positional-superko"),
        Seed::new("game"),
    );
    let mut game = Game::new(Size::NINE);
    game.place_handicap(&go_board::fixed_handicap(Size::NINE, 3).unwrap())
        .unwrap();
    while game.phase() == Phase::Playing {
        let request = Request::new(&game, game.to_move(), &seed);
        let choice = match game.to_move() {
            Color::White => gnugo.decide(&request).unwrap().choice(),
            Color::Black => Choice::Move(random_move(&request)),
        };
        game.act(game.to_move(), choice.into()).unwrap();
    }
    let assessment = gnugo
        .assess(&Request::new(&game, Color::White, &seed))
        .unwrap()
        .unwrap();
    assert_eq!(assessment.score().margin().winner(), Some(Color::White));
    assert_eq!(
        assessment.score().margin().to_string(),
        gnugo.send("final_score").unwrap()
    );
    assert!(cfg!(not(target_os = "linux")) || !gnugo.outside_cpu_time().is_zero());
}

#[test]
#[ignore = "needs GNU Go"]
fn gnugo_started_afresh_ranks_by_the_requests_seed() {
    let (mut gnugo, game) = (gnugo(""), Game::new(Size::NINETEEN));
    let mut ranked = |seed: &str| {
        let seed = Seed::new(seed);
        let request = Request::new(&game, Color::Black, &seed);
        gnugo.start_afresh(&request).unwrap();
        assert_eq!(gnugo.ranking(&request).unwrap(), Ranking::TopMoves);
        gnugo.ranked_moves(&request).unwrap()
    };
    let first = ranked("a");
    assert_ne!(ranked("b"), first);
    assert_eq!(ranked("a"), first);
}
