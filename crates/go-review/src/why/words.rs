//! Findings as sentences.

use go_board::{Move, PointSet};

use super::{Cause, Comparison, Finding, Reason};

/// The stone that names some stones: one of their largest chain.
fn landmark(stones: PointSet) -> String {
    let chain = stones.components().max_by_key(PointSet::len);
    let stone = chain.and_then(|chain| chain.first());
    stone.map(|stone| stone.to_string()).unwrap_or_default()
}

impl Comparison<'_> {
    fn owns(&self, stones: PointSet) -> bool {
        stones.intersects(self.game.board().stones(self.color))
    }

    fn shade(&self, stones: PointSet) -> String {
        let color = if self.owns(stones) {
            self.color
        } else {
            !self.color
        };
        color.to_string().to_lowercase()
    }

    /// Such as `the 3 white stones at C4`.
    fn stones(&self, stones: PointSet) -> String {
        let (shade, at) = (self.shade(stones), landmark(stones));
        match stones.len() {
            1 => format!("the {shade} stone at {at}"),
            count => format!("the {count} {shade} stones at {at}"),
        }
    }

    fn group(&self, stones: PointSet) -> String {
        format!("the {} group at {}", self.shade(stones), landmark(stones))
    }

    /// What the better move does, to follow its name.
    fn deed(&self, finding: &Finding) -> Option<(Cause, String)> {
        let is_own = self.owns(finding.stones());
        Some(match *finding {
            Finding::Life { stones, in_ko } => {
                let (cause, verb) = match (is_own, in_ko) {
                    (true, false) => (Cause::CouldLive, "saves"),
                    (true, true) => (Cause::CouldLive, "makes a ko for the life of"),
                    (false, false) => (Cause::CouldKill, "kills"),
                    (false, true) => (Cause::CouldKill, "makes a ko to kill"),
                };
                (cause, format!("{verb} {}", self.group(stones)))
            }
            Finding::Capture { stones, in_ladder } => {
                let how = if in_ladder { " in a ladder" } else { "" };
                let deed = format!("captures {}{how}", self.stones(stones));
                (Cause::MissedCapture, deed)
            }
            Finding::Rescue { stones, .. } => {
                (Cause::LostStones, format!("saves {}", self.stones(stones)))
            }
            Finding::Link { ends, .. } => {
                let [a, b] = ends.map(landmark);
                if is_own {
                    (Cause::Cut, format!("keeps {a} and {b} connected"))
                } else {
                    (Cause::MissedCut, format!("cuts {a} from {b}"))
                }
            }
            Finding::Joseki { permille, .. } => {
                let percent = (permille + 5) / 10;
                let deed = format!("is joseki, chosen in {percent}% of professional games here");
                (Cause::Joseki, deed)
            }
            _ => return None,
        })
    }
}

/// What the better move does.
pub(super) fn praise(finding: &Finding, of: &Comparison) -> Option<Reason> {
    let (cause, deed) = of.deed(finding)?;
    Some(Reason {
        cause,
        stones: finding.stones(),
        text: format!("{} {deed}.", of.better),
    })
}

/// What is wrong with the game's move.
pub(super) fn blame(finding: &Finding, of: &Comparison) -> Reason {
    let (better, opponent) = (of.better, !of.color);
    let played = match of.played {
        Move::Pass => "the pass".to_owned(),
        stone => stone.to_string(),
    };
    let (mut cause, deed) = of.deed(finding).unwrap_or((Cause::Ladder, String::new()));
    let text = match *finding {
        Finding::RunsFromLadder { stones, atari } => format!(
            "Running fails: {opponent} plays {atari} and takes {} in a ladder.",
            of.stones(stones)
        ),
        Finding::BrokenLadder { stones, escape } => format!(
            "The ladder fails: {opponent} runs at {escape} and gets {} out.",
            of.stones(stones)
        ),
        Finding::Life { stones, .. } if of.owns(stones) => {
            format!("A group could have lived: {better} {deed}, which dies after {played}.")
        }
        Finding::Life { .. } => {
            format!("A group could have been killed: {better} {deed}, which lives after {played}.")
        }
        Finding::Capture { .. } => format!("A missed capture: {better} {deed}."),
        Finding::Rescue { by, .. } => {
            let by = by.map(|point| format!(" with {point}")).unwrap_or_default();
            format!("Stones are lost: {better} {deed}, which {opponent} can now capture{by}.")
        }
        Finding::Link { cut: Some(cut), .. } => {
            format!("{opponent} can now cut at {cut}; {better} {deed}.")
        }
        Finding::Link { .. } => format!("A missed cut: {better} {deed}."),
        Finding::Joseki { is_tenuki, .. } if is_tenuki => {
            format!("This leaves a joseki unfinished: {better} {deed}.")
        }
        Finding::Joseki { .. } => format!("This departs from joseki: {better} {deed}."),
        Finding::Settled { owner } => {
            cause = Cause::SmallMove;
            format!(
                "A small move: {played} is in what is already {owner}'s territory, and {better} is larger."
            )
        }
        Finding::Size { here, there, group } => {
            cause = Cause::SmallMove;
            let here = match here {
                0 | 1 => "next to nothing".to_owned(),
                points => format!("about {points}"),
            };
            let verb = if of.owns(group) {
                "strengthens"
            } else {
                "attacks"
            };
            let deed = match group.is_empty() {
                true => String::new(),
                false => format!("{verb} {} and ", of.group(group)),
            };
            format!(
                "A small move: by the search's ownership, {better} {deed}gains about {there} points, \
                 and {played} {here}."
            )
        }
    };
    Reason {
        cause,
        stones: finding.stones(),
        text,
    }
}

pub(super) fn numbers_only(of: &Comparison) -> Reason {
    Reason {
        cause: Cause::Search,
        stones: PointSet::EMPTY,
        text: format!(
            "The reading finds no single cause: only the search's numbers favour {}.",
            of.better
        ),
    }
}
