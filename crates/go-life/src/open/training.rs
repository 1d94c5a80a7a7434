//! Learns the playout policy. This is for `cargo xtask train-life`, and is no
//! part of the stable interface.
//!
//! The policy first imitates strong players' moves near weak groups. It then
//! plays the fights for such groups against itself, and learns from who won.

use go_board::{Board, Color, Game, Point};

use super::arena::{Arena, PASS};
use super::cells::Cell;
use super::features::WEIGHTS;
use super::playout::{Decision, Pick, Playouts, Random, reply_weight};
use super::policy::{Policy, STEPS_PER_DOUBLING, TAG};
use super::set_up;
use crate::frame::Side;
use crate::zone;

const LEARNING_RATE: f32 = 0.25;
/// The share of a game's moves that are imitated, and that start a fight.
const IMITATED: f32 = 0.5;
const FOUGHT: f32 = 0.05;
/// How often each fight is played out.
const BOUTS: usize = 24;
/// Practice makes the policy too sure to learn much during a search, so the
/// stored weights are scaled by this.
const TEMPER: f32 = 0.7;
/// A group is weak if it has at most this many points of room.
const WEAK_ROOM: usize = 14;

/// Weights in the making. The same games in the same order give the same weights.
pub struct Trainer {
    policy: Policy,
    /// In doublings, the attacker's first.
    weights: Vec<f32>,
    gradient: Vec<f32>,
    /// The sum of each weight's squared gradients, which slows its learning.
    inertia: Vec<f32>,
    touched: Vec<usize>,
    random: Random,
    is_practising: bool,
}

impl Default for Trainer {
    fn default() -> Trainer {
        Trainer {
            policy: Policy::new(&[]),
            weights: vec![0.0; 2 * WEIGHTS],
            gradient: vec![0.0; 2 * WEIGHTS],
            inertia: vec![1.0; 2 * WEIGHTS],
            touched: Vec::new(),
            random: Random::new(0),
            is_practising: false,
        }
    }
}

fn in_steps(doublings: f32) -> i8 {
    (doublings * STEPS_PER_DOUBLING as f32).round() as i8
}

impl Trainer {
    /// The weights as the library stores them.
    pub fn stored(&self) -> Vec<u8> {
        let weights = self
            .weights
            .iter()
            .map(|weight| in_steps(weight * TEMPER) as u8);
        TAG.iter().copied().chain(weights).collect()
    }

    /// Learns from the players' moves.
    pub fn imitate(&mut self, game: &Game) {
        self.sample(game, IMITATED, Trainer::imitate_move);
    }

    /// Learns from fights that start in the game's positions.
    pub fn practise(&mut self, game: &Game) {
        if !std::mem::replace(&mut self.is_practising, true) {
            self.inertia.fill(1.0);
        }
        self.sample(game, FOUGHT, Trainer::practise_fight);
    }

    fn sample(
        &mut self,
        game: &Game,
        share: f32,
        learn: fn(&mut Trainer, &Lesson<'_>) -> Option<()>,
    ) {
        let (mut board, mut last) = (game.start().snapshot(), None);
        for (color, played) in game
            .moves()
            .map_while(|(color, step)| Some((color, step.point()?)))
        {
            if self.random.fraction() < share {
                let weak = weak_strings(&board, played);
                if let Some(&target) =
                    weak.get((self.random.fraction() * weak.len() as f32) as usize)
                {
                    learn(
                        self,
                        &Lesson {
                            board: &board,
                            target,
                            color,
                            last,
                            played,
                        },
                    );
                }
            }
            if board.play(color, played).is_err() {
                return;
            }
            last = Some(played);
        }
    }

    fn imitate_move(&mut self, lesson: &Lesson<'_>) -> Option<()> {
        let &Lesson {
            board,
            target,
            color,
            last,
            played,
        } = lesson;
        let (arena, mut fight) = set_up(board, target, board.stone(target)?, color)?;
        fight.last = last.map_or(PASS, |point| arena.cell[point].min(PASS));
        let moves: Vec<_> = Playouts::new(&arena, &self.policy, 0)
            .probabilities(&fight)
            .collect();
        let (choice, _) = moves
            .iter()
            .find(|(pick, _)| pick.cell == arena.cell[played])?;
        self.credit(&arena, fight.mover, fight.last, choice, 1.0);
        for (pick, share) in &moves {
            self.credit(&arena, fight.mover, fight.last, pick, -share);
        }
        self.step();
        Some(())
    }

    fn practise_fight(&mut self, &Lesson { board, target, .. }: &Lesson<'_>) -> Option<()> {
        let seed = self.random.word();
        let (arena, mut start) = set_up(
            board,
            target,
            board.stone(target)?,
            Color::BOTH[(seed % 2) as usize],
        )?;
        start.threats = [[0, 0], [2, 0], [0, 2]][(seed % 3) as usize];
        let mut playouts = Playouts::new(&arena, &self.policy, seed);
        let mut bouts: Vec<(bool, Vec<Decision>)> = Vec::new();
        while bouts.len() < BOUTS {
            let killed = playouts.finish(&mut start.clone()) == Side::Attacker;
            bouts.push((killed, playouts.decisions.clone()));
            // A fight that always ends alike teaches nothing.
            if bouts.len() == BOUTS / 4 && bouts.iter().all(|bout| bout.0 == killed) {
                return None;
            }
        }
        let mean = bouts.iter().filter(|bout| bout.0).count() as f32 / BOUTS as f32;
        for (killed, decisions) in &bouts {
            for Decision {
                side,
                answering,
                played,
                rival,
            } in decisions
            {
                if played.cell != rival.cell {
                    let surprise = f32::from(*killed) - mean;
                    let surprise = if *side == Side::Attacker {
                        surprise
                    } else {
                        -surprise
                    };
                    self.credit(&arena, *side, *answering, played, surprise);
                    self.credit(&arena, *side, *answering, rival, -surprise);
                }
            }
        }
        self.step();
        Some(())
    }

    fn credit(&mut self, arena: &Arena, side: Side, answering: Cell, pick: &Pick, amount: f32) {
        let features = if pick.cell == PASS {
            &[][..]
        } else {
            &pick.features.weights
        };
        let reply = reply_weight(arena, answering, pick.cell);
        for index in features
            .iter()
            .map(|&index| usize::from(index))
            .chain([reply])
        {
            let index = side as usize * WEIGHTS + index;
            if self.gradient[index] == 0.0 {
                self.touched.push(index);
            }
            self.gradient[index] += amount;
        }
    }

    /// One step of AdaGrad.
    fn step(&mut self) {
        let limit = f32::from(i8::MAX) / STEPS_PER_DOUBLING as f32;
        for index in self.touched.drain(..) {
            let gradient = std::mem::take(&mut self.gradient[index]);
            self.inertia[index] += gradient * gradient;
            let weight =
                self.weights[index] + LEARNING_RATE * gradient / self.inertia[index].sqrt();
            self.weights[index] = weight.clamp(-limit, limit);
            self.policy.weights[index / WEIGHTS][index % WEIGHTS] = in_steps(weight);
        }
    }
}

/// A weak group in a game, and the move that was played near it.
struct Lesson<'a> {
    board: &'a Board,
    target: Point,
    color: Color,
    last: Option<Point>,
    played: Point,
}

/// A stone of each string near `point` whose group is short of room.
fn weak_strings(board: &Board, point: Point) -> Vec<Point> {
    let near = board
        .chains()
        .filter(|chain| chain.iter().any(|stone| stone.distance(point) <= 2));
    let weak = near.filter(|chain| {
        let group = zone::group(board, chain.anchor(), chain.color());
        let liberties = group.adjacent() & board.empty_points();
        let free = board.empty_points() - board.stones(!chain.color()).adjacent();
        group.len() >= 3 && ((liberties | liberties.adjacent()) & free).len() <= WEAK_ROOM
    });
    weak.map(|chain| chain.anchor()).collect()
}
