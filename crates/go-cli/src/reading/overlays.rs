//! What go-recognize and `haruka` see, as marks on GoGui's board.

use std::cell::{LazyCell, RefCell};
use std::rc::Rc;

use go_board::{Color, Point, PointSet};
use go_gtp::Command;
use go_haruka::Haruka;
use go_recognize::{Group, Recognition, Recognizer, Status};

/// The influence that GoGui shows at full size: two living stones beside a point.
const FULL_INFLUENCE: f64 = 128.0;

type Draw = fn(&Recognition) -> Vec<String>;

const OVERLAYS: [(&str, &str, Draw); 5] = [
    ("haruka-groups", "Groups", groups),
    ("haruka-strength", "Strength of Groups", strength),
    ("haruka-influence", "Influence", influence),
    ("haruka-moyo", "Moyo", moyo),
    ("haruka-territory", "Territory", territory),
];

/// `haruka` reads the deiri values, whichever engine is playing.
pub(crate) fn commands(haruka: impl FnOnce() -> Haruka + 'static) -> Vec<Command> {
    let recognizer = Rc::new(LazyCell::new(|| RefCell::new(Recognizer::new())));
    let overlays = OVERLAYS.into_iter().map(|(name, label, draw)| {
        let recognizer = recognizer.clone();
        Command::new(name, move |call| {
            let game = call.game();
            let position = recognizer
                .borrow_mut()
                .recognize(game.board(), game.to_move());
            Ok(lines(draw(&position)))
        })
        .in_gogui("gfx", label, "")
    });
    overlays.chain([deiri(haruka)]).collect()
}

fn deiri(haruka: impl FnOnce() -> Haruka + 'static) -> Command {
    let haruka = LazyCell::new(|| RefCell::new(haruka()));
    Command::new("haruka-deiri", move |call| {
        let color = call.color()?;
        let values = haruka.borrow_mut().deiri(&call.engine(color)?.1);
        let labels = values.iter().map(|it| {
            let bound = if it.is_bound { "<" } else { "" };
            format!("{} {bound}{}", it.point, it.points.round() as i32)
        });
        let best = values.first().map(|it| it.point.to_string());
        Ok(lines(vec![mark("LABEL", labels), mark("CIRCLE", best)]))
    })
    .in_gogui("gfx", "Deiri Values", "%m")
}

/// One instruction, or nothing if it has no arguments.
fn mark(instruction: &str, arguments: impl IntoIterator<Item = String>) -> String {
    match arguments.into_iter().collect::<Vec<_>>().join(" ") {
        none if none.is_empty() => none,
        arguments => format!("{instruction} {arguments}"),
    }
}

fn points(instruction: &str, points: PointSet) -> String {
    mark(instruction, [points.to_string()])
}

/// An empty line would end the response.
fn lines(mut instructions: Vec<String>) -> String {
    instructions.retain(|it| !it.is_empty());
    instructions.join("\n")
}

fn label(position: &Recognition, text: impl Fn(usize, &Group) -> usize) -> String {
    let labels = position
        .groups()
        .iter()
        .enumerate()
        .flat_map(|(number, group)| {
            let text = text(number, group);
            group
                .stones()
                .iter()
                .map(move |stone| format!("{stone} {text}"))
        });
    mark("LABEL", labels)
}

fn shade(position: &Recognition, within: PointSet, black: impl Fn(Point) -> f64) -> String {
    let shades = (within & position.board().size().points())
        .iter()
        .map(|it| (it, black(it)));
    let shades = shades.filter(|(_, black)| black.abs() >= 0.005);
    mark(
        "INFLUENCE",
        shades.map(|(point, black)| format!("{point} {black:.2}")),
    )
}

fn groups(position: &Recognition) -> Vec<String> {
    vec![label(position, |number, _| number + 1)]
}

fn strength(position: &Recognition) -> Vec<String> {
    let tint = |status: Status, color: &str| {
        let groups = position.groups().iter().filter(|it| it.status() == status);
        points(
            &format!("COLOR {color}"),
            groups.flat_map(Group::stones).collect(),
        )
    };
    vec![
        label(position, |_, group| group.strength().into()),
        tint(Status::Dead, "#ff0000"),
        tint(Status::Critical, "#ff8000"),
        tint(Status::Weak, "#ffff00"),
    ]
}

fn influence(position: &Recognition) -> Vec<String> {
    vec![shade(position, position.board().empty_points(), |point| {
        let [black, white] = Color::BOTH.map(|it| f64::from(position.influence(it, point)));
        ((black - white) / FULL_INFLUENCE).clamp(-1.0, 1.0)
    })]
}

fn moyo(position: &Recognition) -> Vec<String> {
    let [black, white] = Color::BOTH.map(|it| position.moyo(it));
    let boundary = position.groups().iter().flat_map(|it| it.moyo().boundary());
    vec![
        shade(position, black | white, |it| {
            position.evaluation().ownership(it).into()
        }),
        points("MARK", boundary.collect()),
        format!("TEXT Moyo: Black {}, White {}", black.len(), white.len()),
    ]
}

fn territory(position: &Recognition) -> Vec<String> {
    let [black, white] = Color::BOTH.map(|it| position.territory(it));
    vec![
        shade(position, black | white, |it| {
            if black.contains(it) { 1.0 } else { -1.0 }
        }),
        format!(
            "TEXT Territory: Black {}, White {}",
            black.len(),
            white.len()
        ),
    ]
}
