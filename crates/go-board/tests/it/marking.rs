use go_board::Color::{Black, White};
use go_board::{Action, Game, IllegalAction, Move, Phase, Rules};

use crate::{at, game, play, points};

const PASS: Action = Action::Move(Move::Pass);

/// White's left side is pass-alive, and two white stones lie dead on the right.
fn stopped(rules: Rules) -> Game {
    let mut game = game(
        ". O X . . .
         O O X . O .
         . O X . O .
         O O X . . .
         . O X . . .
         O O X . . .",
    )
    .with_rules(rules);
    play(&mut game, "b pass, w pass").unwrap();
    game
}

#[test]
fn an_accepted_proposal_ends_the_game() {
    let mut game = stopped(Rules::CHINESE);
    assert_eq!(
        (game.phase(), game.to_act()),
        (Phase::Proposing, Some(Black))
    );
    game.act(Black, Action::Propose(points("E5"))).unwrap();
    assert_eq!(
        (game.proposal(), game.to_act(), game.outcome()),
        (Some(points("E4 E5")), Some(White), None)
    );
    game.act(White, Action::Accept).unwrap();
    assert_eq!(game.outcome().unwrap().to_string(), "B+4.5");
    assert_eq!(
        game.act(White, Action::Resign),
        Err(IllegalAction::WrongPhase(Phase::Finished))
    );
}

#[test]
fn a_dispute_resumes_play_and_takes_two_new_passes() {
    let mut game = stopped(Rules::CHINESE);
    game.act(Black, Action::Propose(points("E5"))).unwrap();
    game.act(White, Action::Dispute).unwrap();
    assert_eq!(
        (game.disputes(White), game.proposal(), game.needs_cleanup()),
        (1, None, true)
    );
    game.act(Black, PASS).unwrap();
    assert_eq!(game.phase(), Phase::Playing);
    game.act(White, PASS).unwrap();
    assert_eq!(game.phase(), Phase::Proposing);
    for _ in 0..3 {
        game.undo();
    }
    assert_eq!(
        (game.phase(), game.disputes(White), game.proposal()),
        (Phase::Answering, 0, Some(points("E4 E5")))
    );
}

#[test]
fn a_pass_alive_chain_cannot_be_marked() {
    let mut game = stopped(Rules::CHINESE);
    assert_eq!(
        game.act(Black, Action::Propose(points("E5 B2"))),
        Err(IllegalAction::PassAlive(at("B2")))
    );
    assert_eq!(
        game.act(Black, Action::Propose(points("F1"))),
        Err(IllegalAction::NoStone(at("F1")))
    );
    assert_eq!(game.phase(), Phase::Proposing);
}

#[test]
fn each_phase_takes_only_its_own_actions() {
    let mut game = stopped(Rules::JAPANESE);
    assert_eq!(
        game.act(White, Action::Propose(points(""))),
        Err(IllegalAction::OutOfTurn(White))
    );
    for action in [PASS, Action::Accept, Action::Dispute] {
        assert_eq!(
            game.act(Black, action),
            Err(IllegalAction::WrongPhase(Phase::Proposing))
        );
    }
    game.act(White, Action::Resign).unwrap();
    assert_eq!(game.outcome().unwrap().to_string(), "B+R");
}

#[test]
fn tromp_taylor_counts_every_stone_at_once() {
    assert_eq!(
        stopped(Rules::TROMP_TAYLOR).outcome().unwrap().to_string(),
        "W+15.5"
    );
}

#[test]
fn a_stone_from_outside_the_referee_resumes_play() {
    let mut game = stopped(Rules::CHINESE);
    play(&mut game, "w F1").unwrap();
    assert_eq!((game.phase(), game.to_act()), (Phase::Playing, Some(Black)));
}
