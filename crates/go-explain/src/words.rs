//! Phrases that many reasons share.

use go_board::{Move, Point, PointSet};

use crate::fight::{Fight, Kind, landmark};
use crate::study::Study;

/// Such as `1 point` or `9 points`.
pub(crate) fn points(count: f64) -> String {
    match count.round() + 0.0 {
        1.0 => "1 point".to_owned(),
        count => format!("{count} points"),
    }
}

/// A move's name inside a sentence.
pub(crate) fn name(mv: Move) -> String {
    match mv {
        Move::Pass => "a pass".to_owned(),
        stone => stone.to_string(),
    }
}

impl Study<'_> {
    fn shade(&self, stones: PointSet) -> String {
        self.owner(stones).to_string().to_lowercase()
    }

    /// Such as `the 3 white stones at C4`.
    pub(crate) fn stones(&self, stones: PointSet) -> String {
        let at = landmark(stones)
            .map(|it| it.to_string())
            .unwrap_or_default();
        match stones.len() {
            1 => format!("the {} stone at {at}", self.shade(stones)),
            count => format!("the {count} {} stones at {at}", self.shade(stones)),
        }
    }

    /// Such as `the white group at C4`, unless they are too few for that.
    pub(crate) fn group(&self, stones: PointSet) -> String {
        match landmark(stones) {
            Some(at) if stones.len() > 2 => format!("the {} group at {at}", self.shade(stones)),
            _ => self.stones(stones),
        }
    }

    /// Such as `in the lower left` or `on the upper side`.
    pub(crate) fn region(&self, point: Point) -> &'static str {
        const NAMES: [[&str; 3]; 3] = [
            [
                "in the lower left",
                "on the lower side",
                "in the lower right",
            ],
            ["on the left side", "in the centre", "on the right side"],
            [
                "in the upper left",
                "on the upper side",
                "in the upper right",
            ],
        ];
        let lines = self.before.size().lines();
        let third = |line: usize| (6 * line + 3) / (2 * lines);
        NAMES[third(point.row())][third(point.column())]
    }

    /// What the better move does in a fight, to follow its name.
    pub(crate) fn deed(&self, fight: &Fight) -> String {
        let (stones, group) = (self.stones(fight.stones), self.group(fight.stones));
        match (fight.kind, self.owner(fight.stones) == self.color) {
            (Kind::Capture | Kind::Ladder, true) => format!("saves {stones}"),
            (Kind::Capture, false) => format!("captures {stones}"),
            (Kind::Ladder, false) => format!("captures {stones} in a ladder"),
            (Kind::Life, true) => format!("saves {group}"),
            (Kind::Life, false) => format!("kills {group}"),
            (Kind::Ko, true) => format!("fights a ko for the life of {group}"),
            (Kind::Ko, false) => format!("threatens {group} with a ko"),
            (Kind::Link(a, b), true) => format!("keeps {a} and {b} connected"),
            (Kind::Link(a, b), false) => format!("cuts {a} from {b}"),
            (Kind::Pressure, true) => format!("strengthens {group}"),
            (Kind::Pressure, false) => format!("attacks {group}"),
        }
    }
}
