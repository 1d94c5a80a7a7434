//! The facts of a game: size, komi, players, result.

use go_board::{Color, Komi, Rules, Size};

use crate::error::{Error, Repair, excerpt};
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
    pub(crate) rules: Option<Rules>,
    pub(crate) komi: Option<Komi>,
    pub(crate) handicap: u32,
    pub(crate) repairs: Vec<(u32, Repair)>,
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
            rules: None,
            komi: None,
            handicap: 0,
            repairs: Vec::new(),
        };
        let (mut opening, mut has_white_played) = (Vec::new(), false);
        for node in line {
            for property in node.properties() {
                match property.name() {
                    name @ ("B" | "W" | "AB" | "AW") => {
                        let raw = property.value().raw();
                        if raw.ends_with(|c: char| c.is_ascii_digit()) && info.repairs.is_empty() {
                            info.repairs
                                .push((property.line(), Repair::NamedPoint(excerpt(raw))));
                        }
                        has_white_played |= name == "W" && !matches!(raw, "" | "tt");
                        if !has_white_played
                            && opening.last().is_none_or(|it: &Node| it.id != node.id)
                        {
                            opening.push(node);
                        }
                    }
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
        info.read_terms(&opening)?;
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

    /// HA as written, even Fox's `HA[1]`; 0 if absent. For one in words, the stones placed.
    pub fn handicap(&self) -> usize {
        self.handicap as usize
    }

    /// RU, if it names rules that are known, or else the [nearest](Rules::nearest).
    pub fn rules(&self) -> Option<Rules> {
        self.rules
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

    pub(crate) fn find(&self, name: &str) -> Option<(Property<'a>, Value<'a>)> {
        let mut named = self.properties.iter().filter(|it| it.name() == name);
        named.find_map(|&property| Some((property, filled(property).next()?)))
    }

    /// A fact that decides the game, which a node may not give in two ways.
    pub(crate) fn fact<T: PartialEq>(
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
