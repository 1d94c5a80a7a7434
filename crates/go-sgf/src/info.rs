//! The facts of a game: size, komi, players, result.

use go_board::{Color, Komi, Rules, Size};

use crate::error::{Error, Repair, excerpt};
use crate::komi::{self, Writer};
use crate::node::{Node, Property};
use crate::result::GameResult;
use crate::tree::Tree;
use crate::value::Value;

/// The facts of one line of a record. A fact may stand on any of its nodes,
/// and the first counts. Blank facts are absent.
#[derive(Clone, Debug)]
pub struct GameInfo<'a> {
    /// The line's properties, without those of moves.
    properties: Vec<Property<'a>>,
    size: Size,
    komi: Option<Komi>,
    handicap: u32,
    repairs: Vec<(u32, Repair)>,
}

impl Tree {
    /// The facts of the main line. It fails unless this is a game of Go with a
    /// usable size, komi and handicap.
    pub fn info(&self) -> Result<GameInfo<'_>, Error> {
        GameInfo::of(self.main_line())
    }

    pub(crate) fn fact_repairs(&self) -> Vec<(u32, Repair)> {
        self.info().map(|info| info.repairs).unwrap_or_default()
    }
}

impl<'a> GameInfo<'a> {
    pub(crate) fn of(line: impl Iterator<Item = Node<'a>>) -> Result<Self, Error> {
        let mut info = GameInfo {
            properties: Vec::new(),
            size: Size::NINETEEN,
            komi: None,
            handicap: 0,
            repairs: Vec::new(),
        };
        let mut first_stones = None;
        for node in line {
            for property in node.properties() {
                match property.name() {
                    "W" => first_stones = first_stones.or(Some(Color::White)),
                    "B" | "AB" => first_stones = first_stones.or(Some(Color::Black)),
                    "C" | "BL" | "WL" | "OB" | "OW" => {}
                    _ => info.properties.push(property),
                }
            }
        }
        info.fact("GM", |text| match text {
            "1" | "Go" | "go" => Ok(()),
            _ => Err("not a game of Go".into()),
        })?;
        info.size = info.fact("SZ", read_size)?.unwrap_or(info.size);
        info.read_komi()?;
        let count = |text: &str| text.parse().map_err(|_| "not a number of stones".into());
        info.handicap = info.fact("HA", count)?.unwrap_or(0);
        if let (Some((property, _)), 2.., Some(Color::White)) =
            (info.find("HA"), info.handicap, first_stones)
        {
            let repair = Repair::HandicapWithoutStones(info.handicap);
            info.repairs.push((property.line(), repair));
        }
        Ok(info)
    }

    /// SZ; 19x19 if absent.
    pub fn size(&self) -> Size {
        self.size
    }

    /// KM in points, even where the file has hundredths or stones.
    pub fn komi(&self) -> Option<Komi> {
        self.komi
    }

    /// HA as written, even Fox's `HA[1]`; 0 if absent.
    pub fn handicap(&self) -> usize {
        self.handicap as usize
    }

    /// RU, if it names rules that are known.
    pub fn rules(&self) -> Option<Rules> {
        let text = self.text("RU")?.to_lowercase();
        match text.trim_end_matches(" rules") {
            "jp" | "jpn" | "japan" | "kr" | "korea" | "日本" => Some(Rules::JAPANESE),
            "cn" | "china" | "中国" => Some(Rules::CHINESE),
            "bga" | "french" => Some(Rules::AGA),
            "goe" | "ing" => Some(Rules::NEW_ZEALAND),
            "tt" | "tromptaylor" => Some(Rules::TROMP_TAYLOR),
            name => name.parse().ok(),
        }
    }

    /// PB or PW.
    pub fn player(&self, color: Color) -> Option<String> {
        self.text(if color == Color::Black { "PB" } else { "PW" })
    }

    /// BR or WR.
    pub fn rank(&self, color: Color) -> Option<String> {
        self.text(if color == Color::Black { "BR" } else { "WR" })
    }

    /// RE, if it is in a form that is known. [`text`](Self::text) has any other.
    pub fn result(&self) -> Option<GameResult> {
        GameResult::from_text(&self.text("RE")?)
    }

    /// DT as written, or RD, which Oro and the Nihon Ki-in use.
    pub fn date(&self) -> Option<String> {
        self.text("DT").or_else(|| self.text("RD"))
    }

    /// The first four-digit number in the date.
    pub fn year(&self) -> Option<u16> {
        let date = self.date()?;
        let mut numbers = date.split(|c: char| !c.is_ascii_digit());
        numbers.find(|it| matches!(it.len(), 4 | 8))?[..4]
            .parse()
            .ok()
    }

    /// Any fact as one line of text, such as EV (event) or PC (place).
    pub fn text(&self, name: &str) -> Option<String> {
        self.find(name).map(|(_, value)| value.simple_text())
    }

    fn find(&self, name: &str) -> Option<(Property<'a>, Value<'a>)> {
        let mut named = self.properties.iter().filter(|it| it.name() == name);
        named.find_map(|&property| Some((property, filled(property).next()?)))
    }

    /// A fact that decides the game, which a node may not give in two ways.
    fn fact<T: PartialEq>(
        &self,
        name: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Error> {
        let Some((property, first)) = self.find(name) else {
            return Ok(None);
        };
        let read = |it: Value<'_>| read(&it.simple_text()).map_err(|why| property.refuse(it, why));
        let fact = read(first)?;
        for other in filled(property).skip(1) {
            if read(other)? != fact {
                let cause = format!("contradicts {name}[{}]", excerpt(first.raw()));
                return Err(property.refuse(other, cause));
            }
        }
        Ok(Some(fact))
    }

    fn read_komi(&mut self) -> Result<(), Error> {
        let applications = self.find("AP").into_iter().flat_map(|(it, _)| it.values());
        let application: String = applications.map(|it| it.raw().to_lowercase()).collect();
        let writer = Writer::of(&application);
        let read = |text: &str| komi::read(text, writer);
        let points = |text: &str| Ok(read(text).ok_or("not a number of points")?.0);
        self.komi = self.fact("KM", points)?;
        if let Some((property, value)) = self.find("KM")
            && let Some((komi, true)) = read(&value.simple_text())
        {
            let (written, read) = (excerpt(value.raw()), komi.to_string());
            let repair = Repair::Komi { written, read };
            self.repairs.push((property.line(), repair));
        }
        Ok(())
    }
}

fn filled(property: Property<'_>) -> impl Iterator<Item = Value<'_>> {
    property.values().filter(|it| !it.raw().trim().is_empty())
}

fn read_size(text: &str) -> Result<Size, String> {
    let (columns, rows) = text.split_once(':').unwrap_or((text, text));
    if columns.trim() != rows.trim() {
        return Err("only square boards are supported".into());
    }
    columns.trim().parse::<Size>().map_err(|it| it.to_string())
}
