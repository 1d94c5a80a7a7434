//! What the search chooses, and what it costs.

use go_board::{Color, Game, Komi, Move, Phase, PointSet, Rules, Size};
use go_engine::{Choice, Decision, Engine, Request, Seed, Stop};

use crate::oracles::{Counted, KO, build, decide, game, shuffled};

/// The slow twin of a play-out: the mover's lead after this move and the oracle's.
fn lead_after(game: &Game, color: Color, mv: Move) -> f64 {
    let mut game = game.clone();
    game.play(color, mv).unwrap();
    while game.phase() == Phase::Playing {
        let next = shuffled(&game, game.to_move());
        game.play(game.to_move(), *next.first().unwrap_or(&Move::Pass))
            .unwrap();
    }
    game.score(PointSet::EMPTY).margin().lead(color)
}

fn counter(decision: &Decision, name: &str) -> u64 {
    decision
        .counters()
        .iter()
        .find(|counter| counter.0 == name)
        .unwrap()
        .1
}

#[test]
fn it_plays_the_top_move_that_plays_out_best() {
    let mut handicap = Game::new(Size::new(7).unwrap());
    handicap
        .place_handicap(&go_board::fixed_handicap(handicap.size(), 3).unwrap())
        .unwrap();
    let (seed, mut overruled) = (Seed::new("test"), 0);
    for game in [
        game(""),
        game("C3 D2"),
        game(KO).with_rules(Rules::JAPANESE),
        handicap,
    ] {
        for color in Color::BOTH {
            let top = &shuffled(&game, color)[..4];
            let leads: Vec<_> = top.iter().map(|&mv| lead_after(&game, color, mv)).collect();
            let best = leads.iter().copied().fold(f64::MIN, f64::max);
            let first_best = leads.iter().position(|&lead| lead == best).unwrap();
            let mut meta = Counted::new("top=4,", "").meta;
            let decision = meta.decide(&Request::new(&game, color, &seed)).unwrap();
            assert_eq!(decision.choice(), Choice::Move(top[first_best]));
            assert_eq!(
                (decision.candidates()[0].lead, decision.work()),
                (Some(best), 4)
            );
            overruled += usize::from(first_best > 0);
        }
    }
    assert!(overruled >= 3);
}

#[test]
fn a_position_in_the_tree_costs_no_call_by_any_order_of_moves() {
    let mut counted = Counted::new("depth=3,", "");
    let first = counted.decide(&game("B2 D4 C3"));
    let calls = counted.calls();
    for moves in ["B2 D4 C3", "C3 D4 B2"] {
        assert_eq!(
            counted.decide(&game(moves)).candidates(),
            first.candidates()
        );
    }
    assert_eq!(counted.calls(), calls);
}

#[test]
fn the_next_position_on_the_main_line_needs_one_new_play_out() {
    let mut counted = Counted::new("", "");
    let line = counted.decide(&game("")).candidates()[0].variation.clone();
    assert_eq!(
        counted
            .decide(&game(&format!("{} {}", line[0], line[1])))
            .work(),
        1
    );
}

#[test]
fn values_are_kept_apart_by_komi_rules_and_cleanup() {
    let (mut counted, seed) = (Counted::new("", ""), Seed::new("test"));
    for game in [
        game(""),
        game("").with_komi(Komi::ZERO),
        game("").with_rules(Rules::JAPANESE),
    ] {
        assert_eq!(counted.decide(&game).work(), 2);
    }
    let cleanup = counted
        .meta
        .decide(&Request::new(&game(""), Color::Black, &seed).with_cleanup(true));
    assert_eq!(cleanup.unwrap().work(), 2);
}

#[test]
fn depth_widens_the_main_line_until_the_budget_is_spent() {
    let work = |options| Counted::new(options, "").decide(&game("")).work();
    assert!(work("depth=4,") >= 5);
    assert_eq!(work("depth=30,playouts=9,"), 9);
}

#[test]
fn jobs_do_not_change_the_result() {
    let play = |jobs| {
        let mut counted = Counted::new(&format!("top=5,depth=3,playouts=30,jobs={jobs},"), "");
        ["", "C3 D2", KO].map(|moves| counted.decide(&game(moves)))
    };
    assert_eq!(play(1), play(2));
    assert_eq!(play(1), play(7));
}

#[test]
fn a_stopped_search_decides_as_one_with_its_work_as_the_budget() {
    let (game, seed) = (game(""), Seed::new("test"));
    let request = Request::new(&game, Color::Black, &seed);
    let mut works = Vec::new();
    for at in [1, 2, 50, 100, 150] {
        let mut stopped = Counted::new("top=8,", &format!(",quirk=stop,at={at}"));
        let decision = stopped
            .meta
            .decide(&request.clone().with_stop(Stop::new()))
            .unwrap();
        let replay = Counted::new("top=8,", "")
            .meta
            .decide(&request.clone().with_budget(decision.work()));
        assert_eq!(
            (stopped.calls(), decision.choice()),
            (at, replay.unwrap().choice())
        );
        works.push(decision.work());
    }
    assert!(works[0] == 0 && (2..8).contains(&works[4]), "{works:?}");
}

#[test]
fn a_ko_capture_among_the_candidates_is_dropped() {
    assert!(game(KO).board().ko(Color::White).is_some());
    assert_eq!(
        Counted::new("", ",quirk=ko").decide(&game(KO)),
        Counted::new("", "").decide(&game(KO))
    );
}

#[test]
fn a_play_out_that_does_not_end_is_cut_and_counted() {
    let decision = Counted::new("", ",quirk=endless").decide(&Game::new(Size::NINE));
    assert_eq!(counter(&decision, "cut_playouts"), 2);
    assert!(
        decision
            .candidates()
            .iter()
            .all(|candidate| candidate.lead.is_some())
    );
}

#[test]
fn an_oracle_that_resigns_has_lost() {
    let mut counted = Counted::new("", ",quirk=resign,at=1");
    let hopeless = game("").with_komi(Komi::from_halves(200));
    assert_eq!(counted.decide(&hopeless).candidates()[0].lead, Some(0.5));
    assert_eq!(counted.decide(&game("C3")).choice(), Choice::Resign);
}

#[test]
fn one_crash_changes_nothing() {
    let sound = Counted::new("", "").decide(&game(""));
    for at in [1, 10] {
        assert_eq!(
            Counted::new("", &format!(",quirk=panic,at={at}")).decide(&game("")),
            sound
        );
    }
}

#[test]
fn a_move_is_found_after_two_passes_and_on_a_full_board() {
    let mut counted = Counted::new("", "");
    assert!(matches!(
        counted.decide(&game("C3 pass pass")).choice(),
        Choice::Move(Move::Play(_))
    ));
    let full = Game::from_position(&"X . \n . X".parse().unwrap(), Color::White);
    assert_eq!(counted.decide(&full).choice(), Choice::Move(Move::Pass));
}

#[test]
fn it_beats_its_oracle_and_keeps_to_the_rules() {
    let mut wins = 0;
    for opening in shuffled(&game(""), Color::Black).into_iter().take(10) {
        for side in Color::BOTH {
            let (mut meta, mut game) = (
                build("top=3,oracle=shuffler").unwrap(),
                game(&opening.to_string()),
            );
            while game.phase() == Phase::Playing {
                let own = Choice::Move(
                    *shuffled(&game, game.to_move())
                        .first()
                        .unwrap_or(&Move::Pass),
                );
                let choice = if game.to_move() == side {
                    decide(&mut meta, &game).unwrap().choice()
                } else {
                    own
                };
                game.act(game.to_move(), choice.into()).unwrap();
            }
            wins += usize::from(game.score(PointSet::EMPTY).margin().winner() == Some(side));
        }
    }
    assert!(wins >= 18, "{wins} of 20");
}
