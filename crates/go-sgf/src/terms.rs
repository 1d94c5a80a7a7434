//! What a game was played under: its rules, komi and handicap, and what had to be assumed.

use go_board::{Color, Komi, Move, Rules};

use crate::error::{Error, Repair, excerpt};
use crate::info::GameInfo;
use crate::komi::{self, Writer};
use crate::node::Node;

/// The property that makes a record a bot's, and the names that its RU can have besides our
/// own. The bot's moves rest on its terms, so they are read as its format has always read them.
const BOT_GAME: &str = "XV";
const BOT_GAME_RULES: [&str; 17] = [
    "jp",
    "jpn",
    "japan",
    "kr",
    "korea",
    "korean",
    "日本",
    "cn",
    "china",
    "中国",
    "bga",
    "french",
    "goe",
    "ing",
    "nz",
    "tt",
    "tromptaylor",
];

impl GameInfo<'_> {
    /// A sentence for each term that is not simply as the record states it. Rules or a komi
    /// that the caller puts in the record's place need none.
    pub fn assumptions(&self, rules: Option<Rules>, komi: Option<Komi>) -> Vec<String> {
        let mut sentences = Vec::new();
        if rules.is_none() && self.find("RU").is_none() {
            sentences.push(format!(
                "{} rules, as the record names none",
                Rules::default()
            ));
        }
        if komi.is_none() && self.komi.is_none() {
            sentences.push("no komi, as the record gives none".to_owned());
        }
        sentences.extend(self.repairs.iter().filter_map(|(_, repair)| match repair {
            Repair::UnknownRules(name) if rules.is_none() => Some(format!(
                "{} rules, as RU[{name}] is not understood",
                Rules::default()
            )),
            Repair::NearestRules(name, nearest) if rules.is_none() => {
                Some(format!("{nearest} rules, as the nearest to RU[{name}]"))
            }
            Repair::Komi { written, read } if komi.is_none() => {
                Some(format!("komi {read}, for KM[{written}]"))
            }
            Repair::HandicapWithoutStones(stones) if self.handicap_given() == 0 => {
                Some(format!("no handicap, as HA[{stones}] comes without stones"))
            }
            _ => None,
        }));
        sentences
    }

    /// The stones that earn compensation.
    pub(crate) fn handicap_given(&self) -> usize {
        let is_empty =
            |(_, repair): &(u32, Repair)| matches!(repair, Repair::HandicapWithoutStones(_));
        match self.handicap {
            0 | 1 => 0,
            _ if self.repairs.iter().any(is_empty) && !self.is_bot_game() => 0,
            stones => stones as usize,
        }
    }

    fn is_bot_game(&self) -> bool {
        self.find(BOT_GAME).is_some()
    }

    /// `opening` is the nodes that place stones before White's first move.
    pub(crate) fn read_terms(&mut self, opening: &[Node]) -> Result<(), Error> {
        self.read_rules();
        self.read_handicap(opening)?;
        self.read_komi()
    }

    fn read_rules(&mut self) {
        let Some((property, value)) = self.find("RU") else {
            return;
        };
        let text = value.simple_text();
        let nearest = Rules::nearest(&text).filter(|(rules, _)| {
            let lower = text.to_lowercase();
            let name = lower.trim_end_matches(" rules").replace(['_', ' '], "-");
            let is_own = name.contains('+') || name == rules.to_string();
            !self.is_bot_game() || is_own || BOT_GAME_RULES.contains(&&*name)
        });
        self.rules = nearest.map(|(rules, _)| rules);
        let repair = match nearest {
            Some((_, true)) => return,
            Some((rules, false)) => Repair::NearestRules(excerpt(&text), rules),
            None => Repair::UnknownRules(excerpt(&text)),
        };
        self.repairs.push((property.line(), repair));
    }

    fn read_handicap(&mut self, opening: &[Node]) -> Result<(), Error> {
        let Some((property, value)) = self.find("HA") else {
            return Ok(());
        };
        // Some servers give the stones as Black's first moves.
        let size = self.size();
        let stones = |node: &Node| {
            let has_played = matches!(node.played(size), Ok(Some((Color::Black, Move::Play(_)))));
            node.points("AB", size).map_or(0, |it| it.len()) as u32 + u32::from(has_played)
        };
        let placed = Some(opening.iter().map(stones).sum::<u32>()).filter(|&it| it >= 2);
        let count = |text: &str| match text.parse::<f64>() {
            Ok(stones) if stones >= 0.0 && stones.fract() == 0.0 => Ok(Some(stones as u32)),
            Ok(_) => Err("not a number of stones".into()),
            Err(_) => Ok(None),
        };
        let repair = match self.fact("HA", count)?.flatten() {
            Some(stones) => {
                self.handicap = stones;
                (stones >= 2 && placed.is_none()).then_some(Repair::HandicapWithoutStones(stones))
            }
            None => {
                let is_position = opening.iter().any(|node| node.get("AW").is_some());
                self.handicap = placed.filter(|_| !is_position).unwrap_or(0);
                Some(Repair::HandicapInWords(excerpt(value.raw()), self.handicap))
            }
        };
        self.repairs.extend(repair.map(|it| (property.line(), it)));
        Ok(())
    }

    fn read_komi(&mut self) -> Result<(), Error> {
        let Some((property, value)) = self.find("KM") else {
            return Ok(());
        };
        let applications = self.find("AP").into_iter().flat_map(|(it, _)| it.values());
        let application: String = applications.map(|it| it.raw().to_lowercase()).collect();
        let writer = Writer::of(&application);
        let read = |text: &str| komi::read(text, writer);
        let points = |text: &str| Ok(read(text).ok_or("not a number of points")?.0);
        let mut komi = self.fact("KM", points)?.unwrap_or_default();
        let mut is_interpreted = read(&value.simple_text()).is_some_and(|it| it.1);
        // Fox marks a game without komi by HA[1].
        if writer == Writer::Fox && (komi, self.handicap) == (Komi::ZERO, 0) && !self.is_bot_game()
        {
            (komi, is_interpreted) = (self.rules.unwrap_or(Rules::JAPANESE).usual_komi(0), true);
        }
        self.komi = Some(komi);
        if is_interpreted {
            let (written, read) = (excerpt(value.raw()), komi.to_string());
            self.repairs
                .push((property.line(), Repair::Komi { written, read }));
        }
        Ok(())
    }
}
