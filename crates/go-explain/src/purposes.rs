//! What a move does, against letting the opponent play first.

use go_board::{Chain, Move, Point, PointSet};

use crate::ko::KoMove;
use crate::study::Study;
use crate::tuning::SURE;
use crate::words::points;
use crate::{Cause, Fate, Reason, Stage};

const MOST_REASONS: usize = 2;
/// Under area counting, even a neutral point moves the count by 2.
const LEAST_GAIN: f64 = 2.5;

impl Study<'_> {
    pub(crate) fn purposes(&self) -> Vec<Reason> {
        let Move::Play(point) = self.better.mv else {
            let text = "A pass offers to end the game and count.".to_owned();
            return vec![Reason::new(Cause::Purpose, PointSet::EMPTY, text)];
        };
        let deed = |stones, text| Reason::new(Cause::Purpose, stones, text);
        let fights = self.fights();
        let mut deeds: Vec<Reason> = self.ko(point).into_iter().collect();
        deeds.extend(
            fights
                .iter()
                .map(|it| deed(it.stones, self.deed(it)).claiming(it.claim)),
        );
        let told: PointSet = deeds.iter().flat_map(|it| it.stones).collect();
        deeds.extend(self.liberties(point, told));
        deeds.extend(self.joseki().map(|percent| {
            deed(
                PointSet::EMPTY,
                format!("is joseki, chosen in {percent}% of professional games here"),
            )
        }));
        if deeds.is_empty() {
            deeds.push(self.quiet(point));
        }
        deeds.truncate(MOST_REASONS);
        for (index, deed) in deeds.iter_mut().enumerate() {
            let subject = if index == 0 {
                point.to_string()
            } else {
                "It also".to_owned()
            };
            deed.text = format!("{subject} {}.", deed.text).replace("also is", "is also");
        }
        deeds
    }

    fn ko(&self, point: Point) -> Option<Reason> {
        let (stones, text) = match (
            KoMove::of(self.before, self.color, point),
            self.before.ko(self.color),
        ) {
            (Some(ko), _) => (
                self.before.occupied() - self.better.board.occupied(),
                ko.deed(),
            ),
            (None, Some(ko))
                if ko.distance(point) > 2 && self.better.reply()?.distance(point) <= 2 =>
            {
                (PointSet::EMPTY, "is a ko threat")
            }
            _ => return None,
        };
        Some(Reason::new(Cause::Purpose, stones, text.to_owned()))
    }

    /// What anyone can see on the board, of stones that nothing has been `told` of.
    fn liberties(&self, point: Point, told: PointSet) -> Option<Reason> {
        let after = &self.better.board;
        let chains = self
            .before
            .chains_beside(point)
            .filter(|it| !it.stones().intersects(told));
        let plain = |chain: Chain| {
            let stones = self.stones(chain.stones());
            let text = match (
                chain.color() == self.color,
                chain.liberty_count(),
                after.liberty_count(chain.anchor()),
            ) {
                (false, 1, _) => format!("takes {stones} off the board"),
                (false, _, 1) => format!("puts {stones} in atari"),
                (true, 1, 2..) => format!("runs from atari with {stones}"),
                _ => return None,
            };
            Some(Reason::new(Cause::Purpose, chain.stones(), text))
        };
        chains.filter_map(plain).max_by_key(|it| it.stones.len())
    }

    /// A move that is in no fight: what it is called, and what it gains.
    fn quiet(&self, point: Point) -> Reason {
        let (place, stones) = self.place(point).unzip();
        let (region, area) = (self.region(point), self.around(point, None));
        let stone = self.better.board.whole_chains(point.into());
        let lost =
            (self.better.favour(stone)).and_then(|_| self.confirm(&self.better, stone, Fate::Dead));
        let is_own = self.played.favour(point.into()) >= Some(SURE);
        let effect =
            self.gain(area)
                .map(|gain| match Stage::of(self.before, self.played.opinion) {
                    _ if lost.is_some() => "cannot live there".to_owned(),
                    _ if gain < LEAST_GAIN && is_own => {
                        format!("only adds to what is {}'s already", self.color)
                    }
                    _ if gain < LEAST_GAIN => "gains little".to_owned(),
                    Stage::Endgame => format!("is an endgame move of about {}", points(gain)),
                    _ if self.played.favour(area) <= Some(-0.3) => format!(
                        "takes about {} from {}'s area {region}",
                        points(gain),
                        !self.color
                    ),
                    _ => format!("gains about {} {region}", points(gain)),
                });
        let text = match (place, effect) {
            (Some(place), Some(effect)) => format!("{place}, and {effect}"),
            (place, effect) => place.or(effect).unwrap_or(format!("is a move {region}")),
        };
        Reason::new(Cause::Purpose, stones.unwrap_or_default(), text).claiming(lost)
    }
}
