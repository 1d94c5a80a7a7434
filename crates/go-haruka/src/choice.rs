//! Reading the ideas in rounds, deeper each time, until the nodes are spent.

use go_board::{Move, Point};
use go_engine::Stream;

use crate::ending::Borders;
use crate::generate::{Branch, Offers};
use crate::idea::{Idea, Neglect};
use crate::meter::Spent;
use crate::options::Options;
use crate::place::Places;
use crate::routines::Proposal;
use crate::search::{Extent, PLY, Search, Tools, doublings, surprise};
use crate::situation::Situation;
use crate::store::Store;
use crate::strategy::{self, Initiative};
use crate::tuning::{FOLLOW_UP, HOPELESS, SHAPE, VARIETY, WINDOW};

/// HARUKA's local search reads from 3 to 5 plies.
const PLIES: (usize, usize) = (3, 5);
/// With this depth, every branch is read to the last ply.
const FULL_DEPTH: i32 = 16 * PLY;
/// A move this near to our last stone follows it up.
const FOLLOWING: usize = 3;
/// The moves of a game that chance has a say in.
const VARIED_MOVES: usize = 4;
/// A move this likely is read whatever it looks like at first.
const ALWAYS_READ: f32 = 0.03;
/// So many of the best ideas are tested for sente.
const TESTED_FOR_SENTE: usize = 3;

/// The moves that were compared, best first.
pub(crate) struct Choice<'s> {
    situation: &'s Situation<'s>,
    options: Options,
    pub(crate) ideas: Vec<Idea>,
    pub(crate) searches: Vec<Search>,
    pub(crate) neglects: Vec<Neglect>,
    borders: Borders,
}

impl<'s> Choice<'s> {
    /// Lists the ideas, and takes a first look at each.
    pub(crate) fn new(
        situation: &'s Situation<'s>,
        (options, proposals): (Options, Vec<Proposal>),
        tools: &mut Tools,
        mut stream: Stream,
    ) -> Choice<'s> {
        let borders = Borders::new(situation);
        let mut places = Places::new(situation);
        let branches = branches(situation, &proposals, &borders);
        let likeliest = branches
            .iter()
            .fold(0.0, |most, it| it.probability.max(most));
        let ideas = branches.iter().map(|&Branch { point, probability }| {
            let follows = situation
                .own_last
                .is_some_and(|it| it.distance(point) <= FOLLOWING);
            let varied = situation.game.move_count() < VARIED_MOVES;
            let shape = (probability * situation.probability(point))
                .sqrt()
                .max(1e-5);
            Idea {
                point,
                probability,
                place: places.of(situation, point),
                proposal: proposals.iter().find(|it| it.point == point).cloned(),
                line: Default::default(),
                is_bound: false,
                round: 0,
                nodes: 0,
                initiative: None,
                style: SHAPE * doublings(shape / likeliest)
                    + FOLLOW_UP * f32::from(options.follow && follows)
                    + VARIETY * f32::from(varied) * stream.below(100) as f32 / 100.0,
                sente: 0.0,
                risk: 0.0,
            }
        });
        let ideas = ideas.collect();
        let searches = places
            .list
            .into_iter()
            .map(|it| Search::new(situation.board, it));
        let mut choice = Choice {
            situation,
            options,
            ideas,
            searches: searches.collect(),
            neglects: Vec::new(),
            borders,
        };
        choice.look(tools);
        choice
    }

    fn look(&mut self, tools: &mut Tools) {
        let color = self.situation.color;
        tools.meter.free = true;
        let mut look = |search: &mut Search, mv: Move| {
            let plies = usize::from(mv != Move::Pass);
            let extent = Extent {
                plies: (plies, plies),
                ..Extent::FIRST_LOOK
            };
            search
                .read(tools, (color, mv), extent, f32::MIN)
                .unwrap_or_default()
        };
        for search in &mut self.searches {
            let line = look(search, Move::Pass);
            self.neglects.push(Neglect {
                first_look: line.value,
                line,
            });
        }
        for idea in &mut self.ideas {
            idea.line = look(&mut self.searches[idea.place], idea.point.into());
        }
        tools.meter.free = false;
        self.sort();
    }

    /// Reads as far as the meter allows. What was read before it ran out stands.
    pub(crate) fn read(&mut self, tools: &mut Tools, store: &mut Store) {
        let depths = (2 * PLY..=FULL_DEPTH).step_by(PLY as usize);
        let extents: Vec<Extent> = match (self.options.local, self.options.probability) {
            (false, _) => Vec::new(),
            (true, true) => depths
                .map(|depth| Extent {
                    depth,
                    plies: PLIES,
                })
                .collect(),
            (true, false) => [2, PLIES.0]
                .map(|plies| Extent {
                    depth: FULL_DEPTH,
                    plies: (plies, plies),
                })
                .into(),
        };
        for (number, extent) in extents.into_iter().enumerate() {
            let round = self.round(tools, store, (number + 1, extent));
            self.sort();
            if round.and_then(|()| self.test_for_sente(tools)).is_err() {
                break;
            }
            self.sort();
            let alone = self.ideas.get(1).is_none_or(|it| self.is_hopeless(it));
            if alone && extent.depth >= 4 * PLY {
                break;
            }
        }
        self.sort();
    }

    fn is_hopeless(&self, idea: &Idea) -> bool {
        self.worth(idea) < self.worth(&self.ideas[0]) - HOPELESS
    }

    fn round(
        &mut self,
        tools: &mut Tools,
        store: &mut Store,
        (round, extent): (usize, Extent),
    ) -> Result<(), Spent> {
        let (board, color) = (self.situation.board, self.situation.color);
        let likeliest = self
            .ideas
            .iter()
            .fold(0.0, |most, it| it.probability.max(most));
        let worths: Vec<f32> = self.ideas.iter().map(|it| self.worth(it)).collect();
        let (mut best, mut neglected) = (f32::MIN, vec![false; self.searches.len()]);
        for (number, worth) in worths.iter().enumerate() {
            // The first look can miss a tactic, so it rules out no likely move.
            let is_owed = round <= 2 && self.ideas[number].probability >= ALWAYS_READ;
            if *worth < best.min(worths[0]) - HOPELESS && !is_owed {
                continue;
            }
            let (idea, before) = (&mut self.ideas[number], tools.meter.work());
            let (search, neglect) = (
                &mut self.searches[idea.place],
                &mut self.neglects[idea.place],
            );
            // In a place that is the whole board, what a pass loses is the same for every move.
            let deepens =
                extent.depth <= 3 * PLY || !search.place.is_whole || !self.options.probability;
            if deepens && !std::mem::replace(&mut neglected[idea.place], true) {
                let extent = Extent {
                    depth: extent.depth - PLY,
                    plies: (extent.plies.0 - 1, extent.plies.1 - 1),
                };
                neglect.line = store.read(
                    (board, search),
                    tools,
                    (color, Move::Pass),
                    extent,
                    f32::MIN,
                )?;
            }
            // A floor would be part of the question, and keep a stored search from being used.
            let is_kept = search.place.view != board.size().points();
            let floor = match best == f32::MIN || is_kept || idea.proposal.is_some() {
                true => f32::MIN,
                false => idea.needs(best - WINDOW, neglect),
            };
            // Whatever its probability, the best move so far is read in full.
            let cost = surprise(idea.probability, likeliest) / 2 * i32::from(number > 0);
            let extent = Extent {
                depth: extent.depth - cost / PLY * PLY,
                ..extent
            };
            let first = (color, idea.point.into());
            idea.line = store.read((board, search), tools, first, extent, floor)?;
            idea.is_bound = idea.line.value <= floor;
            idea.round = round;
            idea.nodes += tools.meter.work() - before;
            if self.options.risk {
                idea.risk = strategy::risk(self.situation, &idea.line, &neglect.line);
            }
            if idea.is_bound {
                idea.risk = idea.risk.min(0.0);
            }
            best = best.max(self.worth(&self.ideas[number]));
        }
        Ok(())
    }

    fn test_for_sente(&mut self, tools: &mut Tools) -> Result<(), Spent> {
        for idea in self.ideas.iter_mut().take(TESTED_FOR_SENTE) {
            if idea.initiative.is_none() && !idea.is_bound {
                let search = &mut self.searches[idea.place];
                let initiative = Initiative::of(self.situation, search, tools, idea)?;
                idea.initiative = Some(initiative);
                if self.options.yose && strategy::is_yose(self.situation, idea.point) {
                    idea.sente = initiative.bonus();
                }
            }
        }
        Ok(())
    }

    pub(crate) fn deiri(&self, idea: &Idea) -> f32 {
        idea.deiri(&self.neglects[idea.place])
    }

    /// Whether the move is better than a pass.
    pub(crate) fn is_useful(&self, idea: &Idea) -> bool {
        self.deiri(idea) > self.borders.least_deiri(idea.point)
    }

    /// A move that is no better than a pass comes after all that are.
    pub(crate) fn worth(&self, idea: &Idea) -> f32 {
        let worth = idea.worth(&self.neglects[idea.place]);
        if self.is_useful(idea) {
            worth
        } else {
            worth - HOPELESS
        }
    }

    /// Our lead under the game's rules at the end of the idea's line.
    pub(crate) fn lead(&self, idea: &Idea) -> f32 {
        let gain = idea.line.value - self.neglects[idea.place].first_look;
        self.situation
            .lead(self.situation.area(&self.situation.passed) + gain)
    }

    fn sort(&mut self) {
        let mut ideas = std::mem::take(&mut self.ideas);
        ideas.sort_by(|a, b| {
            let useful = self.is_useful(b).cmp(&self.is_useful(a));
            useful.then(self.worth(b).total_cmp(&self.worth(a)))
        });
        // A move leads only on an exact value, from the last round that read the leader.
        let latest = ideas.iter().map(|it| it.round).max();
        let leads = |it: &Idea| Some(it.round) == latest && !it.is_bound && self.is_useful(it);
        if let Some(leader) = ideas.iter().position(leads) {
            ideas[..=leader].rotate_right(1);
        }
        self.ideas = ideas;
    }
}

/// The generated moves and the routines' proposals, or just a joseki that is played at once.
fn branches(situation: &Situation, proposals: &[Proposal], borders: &Borders) -> Vec<Branch> {
    let branch = |point: Point| Branch {
        point,
        probability: situation.probability(point).max(1e-5),
    };
    if let Some(joseki) = proposals.iter().find(|it| it.is_immediate) {
        return vec![branch(joseki.point)];
    }
    let ranked: Vec<_> = situation.values.iter().map(|it| branch(it.point)).collect();
    let mut branches = Offers::in_full(situation).branches(&ranked);
    let open = situation
        .likeliest(borders.open)
        .take(3)
        .map(|it| (it, 0.0));
    let proposed = proposals.iter().map(|it| (it.point, it.probability));
    for (point, least) in proposed.chain(open) {
        let at = branches
            .iter()
            .position(|it| it.point == point)
            .unwrap_or_else(|| {
                branches.push(branch(point));
                branches.len() - 1
            });
        branches[at].probability = branches[at].probability.max(least);
    }
    branches
}
