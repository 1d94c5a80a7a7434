//! Rule sets as servers and other programs name them.

use crate::{Compensation, Counting, DeadStones, KoRule, Rules, Suicide};

/// Names in lower case, without spaces or signs.
const EXACT: [(Rules, &str); 5] = [
    (
        Rules::CHINESE,
        "chinese china cn chn chineseogs chinesekgs 中国 中國 中式 중국",
    ),
    (
        Rules::JAPANESE,
        "japanese japan jp jpn japanese1989 nihonkiin korean korea ko kr kor \
         日本 日式 日韩 日韓 韩国 韓國 韓国 일본 한국",
    ),
    (Rules::AGA, "aga american us bga british french"),
    (Rules::NEW_ZEALAND, "newzealand nz"),
    (Rules::TROMP_TAYLOR, "tromptaylor tt"),
];

/// Rules with Ing's ko, a tax on groups or a button, which ours lack.
const NEAREST: [(Rules, &str); 4] = [
    (Rules::CHINESE, "stonescoring ancientarea"),
    (Rules::JAPANESE, "ancientterritory"),
    (Rules::AGA, "agabutton"),
    (Rules::NEW_ZEALAND, "ing goe inggoe 应氏 應氏"),
];

const WORDS_FOR_RULES: [&str; 8] = ["rules", "rule", "规则", "規則", "ルール", "규칙", "룰", ""];

/// KataGo's options, each before any that begins its name.
const KATAGO_KEYS: [&str; 13] = [
    "komi",
    "ko",
    "scoring",
    "score",
    "tax",
    "suicide",
    "sui",
    "hasbutton",
    "button",
    "whitehandicapbonus",
    "whb",
    "friendlypassok",
    "fpok",
];

impl Rules {
    /// The rules closest to those that another program means by this text, and whether they
    /// are the very same. It reads KataGo's JSON and its `koSIMPLEscoreAREA...` too.
    pub fn nearest(text: &str) -> Option<(Rules, bool)> {
        if let Ok(rules) = Rules::from_own_name(text) {
            return Some((rules, true));
        }
        let plain = text
            .to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "");
        let name = WORDS_FOR_RULES
            .iter()
            .find_map(|word| plain.strip_suffix(word))?;
        let find = |table: &[(Rules, &str)], exact| {
            let mut rows = table.iter();
            let row = rows.find(|(_, names)| names.split(' ').any(|it| it == name))?;
            Some((row.0, exact))
        };
        (find(&EXACT, true).or(find(&NEAREST, false))).or_else(|| from_katago(&plain))
    }

    /// These rules as KataGo's JSON, with no spaces.
    pub fn to_katago(self) -> String {
        let ko = match self.ko {
            KoRule::Simple => "SIMPLE",
            KoRule::Positional => "POSITIONAL",
            KoRule::Situational => "SITUATIONAL",
        };
        let (scoring, tax) = match self.counting {
            Counting::Area => ("AREA", "NONE"),
            Counting::Territory => ("TERRITORY", "SEKI"),
        };
        let bonus = match self.compensation {
            Compensation::None => "0",
            Compensation::EachStone => "N",
            Compensation::AllButFirst => "N-1",
        };
        let friendly = self.dead_stones == DeadStones::Marked && self.counting == Counting::Area;
        let suicide = self.suicide == Suicide::Allowed;
        format!(
            r#"{{"friendlyPassOk":{friendly},"hasButton":false,"ko":"{ko}","scoring":"{scoring}","suicide":{suicide},"tax":"{tax}","whiteHandicapBonus":"{bonus}"}}"#
        )
    }
}

/// Without their punctuation, both of KataGo's forms are keys and values end to end.
fn from_katago(mut text: &str) -> Option<(Rules, bool)> {
    // KataGo's defaults. It takes dead stones off even where a game is played to the end.
    let mut rules = Rules {
        ko: KoRule::Positional,
        ..Rules::NEW_ZEALAND
    };
    let (mut exact, mut tax) = (true, None);
    loop {
        let key = take(&mut text, &KATAGO_KEYS.map(|key| (key, key)))?;
        let switch = [("1", true), ("true", true), ("0", false), ("false", false)];
        match key {
            "komi" => text = text.trim_start_matches(|c: char| c.is_ascii_digit()),
            "ko" if take(&mut text, &[("spight", ())]).is_some() => {
                (rules.ko, exact) = (KoRule::Situational, false);
            }
            "ko" => {
                use KoRule::*;
                let kos = [
                    ("simple", Simple),
                    ("positional", Positional),
                    ("situational", Situational),
                ];
                rules.ko = take(&mut text, &kos)?;
            }
            "scoring" | "score" => {
                let ways = [("area", Counting::Area), ("territory", Counting::Territory)];
                rules.counting = take(&mut text, &ways)?;
            }
            // Each of our ways of counting has one tax.
            "tax" => {
                let (none, seki) = (Some(Counting::Area), Some(Counting::Territory));
                tax = Some(take(
                    &mut text,
                    &[("none", none), ("seki", seki), ("all", None)],
                )?);
            }
            "suicide" | "sui" => {
                let is_allowed = take(&mut text, &switch)?;
                rules.suicide = if is_allowed {
                    Suicide::Allowed
                } else {
                    Suicide::Forbidden
                };
            }
            "hasbutton" | "button" => exact &= !take(&mut text, &switch)?,
            "whitehandicapbonus" | "whb" => {
                use Compensation::{AllButFirst, EachStone};
                let bonuses = [
                    ("0", Compensation::None),
                    ("n1", AllButFirst),
                    ("n", EachStone),
                ];
                rules.compensation = take(&mut text, &bonuses)?;
            }
            _ => _ = take(&mut text, &switch)?,
        }
        if text.is_empty() {
            return Some((
                rules,
                exact && tax.is_none_or(|it| it == Some(rules.counting)),
            ));
        }
    }
}

/// Takes the first of these words that starts the text.
fn take<T: Copy>(text: &mut &str, words: &[(&str, T)]) -> Option<T> {
    words.iter().find_map(|&(word, meaning)| {
        *text = text.strip_prefix(word)?;
        Some(meaning)
    })
}
