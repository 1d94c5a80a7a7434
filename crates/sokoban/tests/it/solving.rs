//! Verdicts against a breadth-first search that knows only the rules.

use std::collections::{HashSet, VecDeque};

use sokoban::{Enhancement, Level, Settings, Solution, Verdict, solve, solve_until};

const WAREHOUSE: &str = include_str!("../levels/warehouse.xsb");
const SIDE: usize = 8;

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

/// An 8x8 board, a bit for each square.
struct Room {
    floor: u64,
    goals: u64,
    boxes: u64,
    player: u32,
}

/// Rotations of a board by one step.
const STEPS: [u32; 4] = [1, 8, 63, 56];

impl Room {
    /// Made by pulling boxes off the goals, so solvable until one more wall is added.
    fn random(dice: &mut Dice) -> Self {
        let inner = (9..55).filter(|square| (1..SIDE - 1).contains(&(square % SIDE)));
        let squares: Vec<usize> = inner.filter(|_| dice.below(5) > 0).collect();
        let floor = squares.iter().fold(0, |set, square| set | 1u64 << square);
        let mut player = 1u64 << squares[dice.below(squares.len())];
        let goals =
            (0..4).fold(0, |set, _| set | 1u64 << squares[dice.below(squares.len())]) & !player;
        let mut boxes = goals;
        for _ in 0..400 {
            let step = STEPS[dice.below(4)];
            let (ahead, behind) = (player.rotate_left(step), player.rotate_right(step));
            if ahead & floor & !boxes != 0 {
                if boxes & behind != 0 && dice.below(4) > 0 {
                    boxes ^= behind | player;
                }
                player = ahead;
            }
        }
        let wall = 1 << squares[dice.below(squares.len())] & !(boxes | goals | player);
        Self {
            floor: floor & !wall,
            goals,
            boxes,
            player: player.trailing_zeros(),
        }
    }

    fn level(&self) -> Option<Level> {
        let square = |at: u32| {
            let has = |set: u64| set >> at & 1 == 1;
            let pair = match () {
                () if !has(self.floor) => ['#', '#'],
                () if has(self.boxes) => ['$', '*'],
                () if at == self.player => ['@', '+'],
                () => [' ', '.'],
            };
            format!(
                "{}{}",
                pair[usize::from(has(self.goals))],
                if at % 8 == 7 { "\n" } else { "" }
            )
        };
        (0..64).map(square).collect::<String>().parse().ok()
    }

    fn fewest_pushes(&self) -> Option<usize> {
        let mut seen = HashSet::new();
        let mut queue = VecDeque::from([(self.boxes, 1u64 << self.player, 0)]);
        while let Some((boxes, mut reach, pushes)) = queue.pop_front() {
            if boxes == self.goals {
                return Some(pushes);
            }
            let open = self.floor & !boxes;
            for _ in 0..36 {
                reach = STEPS
                    .iter()
                    .fold(reach, |all, &step| all | all.rotate_left(step) & open);
            }
            if seen.insert((boxes, reach)) {
                for step in STEPS {
                    let movable = boxes & reach.rotate_left(step) & open.rotate_right(step);
                    for from in (0..64)
                        .map(|at| 1u64 << at)
                        .filter(|from| from & movable != 0)
                    {
                        queue.push_back((boxes ^ from ^ from.rotate_left(step), from, pushes + 1));
                    }
                }
            }
        }
        None
    }
}

fn solution(level: &Level, settings: &Settings) -> Option<Solution> {
    match solve(level, settings).verdict {
        Verdict::Solved(solution) => {
            let mut board = level.clone();
            solution
                .lurd()
                .chars()
                .for_each(|letter| board.step(letter).unwrap());
            assert!(board.is_solved());
            Some(solution)
        }
        Verdict::Unsolvable => None,
        other => panic!("{other:?} with {settings:?} on\n{level}"),
    }
}

#[test]
fn every_mix_of_enhancements_agrees_with_brute_force() {
    let mut dice = Dice(1);
    let (mut solvable, mut unsolvable) = (0, 0);
    for _ in 0..1000 {
        let room = Room::random(&mut dice);
        let Some(level) = room.level() else { continue };
        let fewest = room.fewest_pushes();
        *if fewest.is_some() {
            &mut solvable
        } else {
            &mut unsolvable
        } += 1;
        let mut mix = Settings::default();
        for &enhancement in Enhancement::ALL {
            // Without the table, cycles keep an unsolvable level open for ever.
            mix = mix.with(
                enhancement,
                enhancement == Enhancement::Table || dice.below(3) > 0,
            );
        }
        // With a packing order, levels this small end in its push-optimal prelude.
        for settings in [
            Settings::default().with(Enhancement::PackingOrder, false),
            mix,
        ] {
            let best = solution(&level, &settings.optimal(true));
            assert_eq!(
                best.as_ref().map(Solution::pushes),
                fewest,
                "{settings:?}\n{level}"
            );
            assert!(best.is_none_or(|best| best.is_optimal()));
            let any = solution(&level, &settings);
            assert_eq!(any.is_some(), fewest.is_some(), "{settings:?}\n{level}");
            assert!(any.is_none_or(|any| !any.is_optimal() || Some(any.pushes()) == fewest));
        }
    }
    assert!(
        solvable > 300 && unsolvable > 100,
        "{solvable} and {unsolvable}"
    );
}

#[test]
fn each_enhancement_can_be_left_out() {
    let level = WAREHOUSE.parse().unwrap();
    for &enhancement in Enhancement::ALL {
        let settings = Settings::default().with(enhancement, false);
        assert!(solution(&level, &settings).is_some());
    }
}

#[test]
fn the_work_of_each_row_of_the_table_is_pinned() {
    let level = WAREHOUSE.parse().unwrap();
    let none = Enhancement::ALL
        .iter()
        .fold(Settings::default(), |settings, &e| settings.with(e, false));
    let mut settings = none.nodes(100_000);
    let mut lines = Vec::new();
    for &enhancement in Enhancement::ALL {
        settings = settings.with(enhancement, true);
        let report = solve(&level, &settings);
        let pushes = match report.verdict {
            Verdict::Solved(solution) => solution.pushes().to_string(),
            _ => "-".into(),
        };
        lines.push(format!(
            "{:18}{pushes:>4}{:>8}{:>8}",
            enhancement.name(),
            report.nodes,
            report.side_nodes
        ));
    }
    // Pushes, nodes and side nodes. They are the same on every machine.
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn a_spent_budget_is_not_called_unsolvable() {
    let level = WAREHOUSE.parse().unwrap();
    assert_eq!(
        solve(&level, &Settings::default().nodes(10)).verdict,
        Verdict::OutOfNodes
    );
    assert_eq!(
        solve_until(&level, &Settings::default(), |_| true).verdict,
        Verdict::Stopped
    );
}

#[test]
fn boards_up_to_the_size_limit_are_solved() {
    for side in [24, Level::MAX_SIDE] {
        let (inner, gap) = (side - 2, side - 6);
        let text = format!(
            "{side}#|#@{}-#|#-$${}-#|{gap}(#{inner}-#|)#{}-..#|#{inner}-#|{side}#",
            inner - 1,
            inner - 3,
            inner - 2
        );
        let level = text.parse().unwrap();
        assert!(solution(&level, &Settings::default()).is_some());
    }
}

#[test]
fn pieces_out_of_reach_are_decoration_only_if_already_in_place() {
    let decorated = "#######\n#@$.#*#\n#######".parse().unwrap();
    assert_eq!(
        solution(&decorated, &Settings::default()).unwrap().lurd(),
        "R"
    );
    let stranded = "########\n#@$.#$.#\n########".parse().unwrap();
    assert_eq!(solution(&stranded, &Settings::default()), None);
}
