//! Reasons in a player's words, from the lines that were read.
//!
//! What a move does is the difference between the end of its line and the end of
//! the line in which the opponent plays there first.

use go_board::{Board, Point};
use go_engine::Candidate;
use go_recognize::{Evaluation, Evaluator, Group};

use crate::choice::Choice;
use crate::idea::Idea;
use crate::situation::{Situation, around};

/// A move is credited only with groups this near to it, or to the rest of its line.
const NEAR: usize = 3;
/// Changes in a group's ownership, out of 2, that settle its fate and that matter at all.
const DECISIVE: f32 = 0.9;
const NOTABLE: f32 = 0.25;
/// Fewer stones are not called a group.
const GROUP: usize = 4;
/// A bonus is mentioned if it is this many points more than the next move's.
const TELLING: f32 = 0.25;
/// Shapes whose names say nothing of what a move achieves.
const NOT_WORTH_NAMING: [&str; 5] = [
    "escape from atari",
    "filling a liberty",
    "self-atari",
    "dango",
    "empty triangle",
];

/// Such as "the corner group at S2".
pub(crate) fn name(board: &Board, group: &Group) -> String {
    let (stones, stone) = (group.stones(), group.stone());
    let last = board.size().lines() - 1;
    let near_edge = |place: fn(Point) -> usize| {
        let inward = stones.iter().map(|it| place(it).min(last - place(it)));
        10 * inward.sum::<usize>() <= stones.len() * (14 + last)
    };
    let kind = match (
        stones.len(),
        near_edge(Point::column),
        near_edge(Point::row),
    ) {
        (1, ..) => "stone",
        (..GROUP, ..) => "stones",
        (_, true, true) => "corner group",
        (_, false, false) => "group",
        _ => "side group",
    };
    format!("the {kind} at {stone}")
}

/// The best ideas, each with what it does, and the reason for the first.
pub(crate) fn explain(
    situation: &Situation,
    choice: &mut Choice,
    evaluator: &mut Evaluator,
    most: usize,
) -> (Vec<Candidate>, String) {
    let ideas: Vec<Idea> = choice.ideas.iter().take(most).cloned().collect();
    let mut neglected = vec![None; choice.searches.len()];
    let deeds = ideas.iter().map(|idea| {
        let (search, color) = (&mut choice.searches[idea.place], situation.color);
        let second = neglected[idea.place].get_or_insert_with(|| {
            search.outcome(evaluator, color, &choice.neglects[idea.place].line.moves)
        });
        deed(
            situation,
            idea,
            &search.outcome(evaluator, color, &idea.line.moves),
            second,
        )
    });
    let deeds: Vec<String> = deeds.collect();
    let deiri = |idea: &Idea| {
        let bound = if idea.is_bound { "at most " } else { "" };
        format!("{bound}{}", choice.deiri(idea).round() as i32)
    };
    let figures = |idea: &Idea| match idea.initiative {
        Some(initiative) => format!("deiri {}, {initiative}", deiri(idea)),
        None => format!("deiri {}", deiri(idea)),
    };
    let candidates = ideas.iter().zip(&deeds).map(|(idea, deed)| {
        let mut candidate = Candidate::new(idea.point.into());
        candidate.visits = idea.nodes;
        candidate.lead = Some(f64::from(choice.lead(idea) * 10.0).round() / 10.0);
        candidate.prior = Some(situation.probability(idea.point).into());
        candidate.variation.clone_from(&idea.line.moves);
        candidate.reason = format!("{deed} ({})", figures(idea));
        candidate
    });
    let candidates: Vec<Candidate> = candidates.collect();
    let mut reason =
        (candidates.first()).map_or(String::new(), |it| format!("{} {}", it.mv, it.reason));
    if let [best, next, ..] = &ideas[..] {
        reason += &format!("; next best {}, {}, {}", next.point, deeds[1], deiri(next));
        if choice.deiri(next).round() > choice.deiri(best).round() {
            reason += drawback(choice, best, next);
        }
    }
    (candidates, reason)
}

fn article(noun: &str) -> &'static str {
    if noun.starts_with(['a', 'e']) {
        "an"
    } else {
        "a"
    }
}

/// Why a move with a larger deiri came second.
fn drawback(choice: &Choice, best: &Idea, next: &Idea) -> &'static str {
    let risk = match choice.lead(best) > 0.0 {
        true => ", but riskier when ahead",
        false => ", but too quiet when behind",
    };
    let bonuses = [
        (best.style - next.style, ", but worse shape"),
        (best.sente - next.sente, ", but with less sente"),
        (best.risk - next.risk, risk),
    ];
    let most = bonuses.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    most.filter(|it| it.0 >= TELLING)
        .map_or(", but read less deeply", |it| it.1)
}

/// What the move does, such as "saves the stones at C3".
fn deed(situation: &Situation, idea: &Idea, first: &Evaluation, second: &Evaluation) -> String {
    if let Some(proposal) = &idea.proposal {
        return proposal.words.clone();
    }
    let (board, color, point) = (situation.board, situation.color, idea.point);
    let near = around(board, point.into(), NEAR);
    let shape = situation
        .values
        .iter()
        .find(|it| it.point == point)
        .and_then(|it| it.name);
    let shape = shape.filter(|it| !NOT_WORTH_NAMING.contains(it));
    let mean = |group: &Group, evaluation: &Evaluation| {
        evaluation.lead(color, group.stones()) / group.stones().len() as f32
    };
    let swing = |group: &Group| mean(group, first) - mean(group, second);
    let groups = situation
        .groups()
        .filter(|it| it.stones().intersects(near) && swing(it) > NOTABLE);
    let stake = |group: &Group| swing(group) * group.stones().len() as f32;
    let what = if let Some(group) = groups.max_by(|a, b| stake(a).total_cmp(&stake(b))) {
        let settled = swing(group) > DECISIVE && mean(group, first) > 0.4;
        let verb = match (group.color() == color, settled) {
            (true, true) => "saves",
            (true, false) => "strengthens",
            (false, true) if group.stones().len() < GROUP => "captures",
            (false, true) => "kills",
            (false, false) => "attacks",
        };
        format!("{verb} {}", name(board, group))
    } else {
        let gain = |points| first.lead(color, near & points) - second.lead(color, near & points);
        let [ours, theirs] = [color, !color].map(|it| situation.position.moyo(it));
        let open = board.empty_points() - ours - theirs;
        let area = |player: go_board::Color, moyo| {
            let sure = situation.position.territory(player) & near;
            let kind = if 2 * sure.len() > (near & moyo).len() {
                "territory"
            } else {
                "moyo"
            };
            format!("{player}'s {kind}")
        };
        match [gain(ours), gain(theirs), gain(open)] {
            [a, b, c] if a + b + c < 1.5 && (open & near).len() <= 2 && open.contains(point) => {
                return "fills a neutral point".to_owned();
            }
            [a, b, c] if b > a && 2.0 * b > c => format!("reduces {}", area(!color, theirs)),
            [a, _, c] if 2.0 * a > c && ours.intersects(near) => {
                format!("guards {}", area(color, ours))
            }
            _ => "takes open ground".to_owned(),
        }
    };
    match shape {
        Some(shape) => format!("{what} with {} {shape}", article(shape)),
        None => what,
    }
}
