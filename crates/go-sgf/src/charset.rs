//! Finds a game's text encoding, whatever its CA says.
//!
//! In Shift_JIS, GBK and Big5 the second byte of a character can be `\` or `]`,
//! so the encoding decides where a value ends. A game that is not UTF-8 is
//! therefore parsed in each likely encoding, and the best reading wins.

use std::cmp::Reverse;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GB18030, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};

use crate::error::Repair;
use crate::parser::{Attempt, parse_game};

/// How far each kind of evidence is trusted. Any two outvote the third.
const DECLARED: u32 = 6;
const GO_WORDS: u32 = 4;
const DETECTED: u32 = 3;

/// Characters of ranks, colours and results. They settle texts that are too
/// short for statistics.
const GO_CHARACTERS: &str = "黑黒白段级級胜勝目半盘盤棋碁局先手흑백단급집승반불계국기";

/// The detector has made up its mind long before this many bytes.
const SAMPLE_BYTES: usize = 16 << 10;

/// An encoding, and how the writer escaped it.
#[derive(Clone, Copy)]
pub(crate) struct Charset {
    encoding: &'static Encoding,
    /// The writer knew only bytes, and escaped second bytes as well.
    bytewise: bool,
}

impl Charset {
    fn of(encoding: &'static Encoding) -> Charset {
        let bytewise = false;
        Charset { encoding, bytewise }
    }

    pub(crate) fn name(self) -> &'static str {
        self.encoding.name()
    }

    /// Whether `byte` starts a character whose second byte may look like ASCII.
    fn leads(self, byte: u8) -> bool {
        match byte {
            0..=0x80 | 0xFF => false,
            _ if self.encoding == SHIFT_JIS => matches!(byte, 0x81..=0x9F | 0xE0..=0xFC),
            _ => [GBK, GB18030, BIG5].contains(&self.encoding),
        }
    }

    /// How many of `bytes` the parser must take as one.
    pub(crate) fn step(self, bytes: &[u8]) -> usize {
        match *bytes {
            [first, 0x40..=0xFF, ..] if self.leads(first) && !self.bytewise => 2,
            _ => 1,
        }
    }

    /// Appends a raw value as UTF-8, and tells whether every byte was valid.
    pub(crate) fn decode(self, bytes: &[u8], out: &mut String) -> bool {
        let unescaped;
        let bytes = if self.bytewise {
            unescaped = self.unescape_second_bytes(bytes);
            &unescaped
        } else {
            bytes
        };
        let (text, damaged) = self.encoding.decode_without_bom_handling(bytes);
        if !damaged {
            out.push_str(&text);
            return true;
        }
        // Damage can part a backslash from what it escaped.
        let mut escaped = false;
        for c in text.chars() {
            if c == ']' && !escaped {
                out.push('\\');
            }
            out.push(c);
            escaped = c == '\\' && !escaped;
        }
        if escaped {
            out.push('\\');
        }
        false
    }

    fn unescape_second_bytes(self, bytes: &[u8]) -> Vec<u8> {
        let mut plain = Vec::with_capacity(bytes.len());
        let mut bytes = bytes.iter().copied().peekable();
        while let Some(byte) = bytes.next() {
            plain.push(byte);
            if self.leads(byte) {
                bytes.next_if_eq(&b'\\');
                plain.extend(bytes.next());
            }
        }
        plain
    }
}

/// Reads the game at the start of `bytes` in the encoding that suits it best.
/// `unicode` says that the bytes were UTF-16 and are now surely UTF-8. `made` is
/// any reading of these bytes that the caller already has.
pub(crate) fn read_game(bytes: &[u8], line: u32, unicode: bool, made: Option<Attempt>) -> Attempt {
    let mut utf8 = made
        .filter(|attempt| attempt.charset.encoding == UTF_8)
        .unwrap_or_else(|| parse_game(bytes, line, Charset::of(UTF_8)));
    let seen = &bytes[..utf8.length];
    if unicode || seen.is_ascii() {
        return utf8;
    }
    // A second byte taken for `]` stops the parser short of CA and most of the text.
    let unread = bytes[utf8.length..].windows(2).take(SAMPLE_BYTES);
    let unread = unread.take_while(|pair| utf8.fault.is_some() && pair != b"(;");
    let seen = &bytes[..utf8.length + unread.count()];
    let declared = declared(seen);
    if reads_as_utf8(&utf8, seen, declared) {
        if declared.is_some_and(|encoding| encoding != UTF_8) {
            utf8.tree.note(line, Repair::Encoding(UTF_8.name()));
        }
        return utf8;
    }
    let mut best = best_reading(bytes, seen, line, declared);
    if Some(best.charset.encoding) != declared {
        best.tree.note(line, Repair::Encoding(best.charset.name()));
    }
    best
}

/// CA is looked for in the bytes, as a wrong reading may swallow it.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let starts = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"CA["));
    starts.map(|at| &bytes[at + 3..]).find_map(|rest| {
        let end = rest.iter().take(32).position(|&byte| byte == b']')?;
        let encoding = match &rest[..end].trim_ascii().to_ascii_lowercase()[..] {
            b"cp932" | b"shiftjis" => SHIFT_JIS,
            b"cp936" | b"euc-cn" => GBK,
            b"cp949" | b"euckr" | b"uhc" => EUC_KR,
            b"cp950" => BIG5,
            b"latin-1" => WINDOWS_1252,
            label => Encoding::for_label(label)?,
        };
        // A CA that can be read as ASCII cannot truly be UTF-16.
        Some(if encoding.is_ascii_compatible() {
            encoding
        } else {
            UTF_8
        })
    })
}

/// Other encodings seldom form UTF-8 by chance, and then mostly the two-byte
/// characters of alphabets such as Cyrillic.
fn reads_as_utf8(attempt: &Attempt, seen: &[u8], declared: Option<&'static Encoding>) -> bool {
    let (mut telling, mut broken) = (0, 0);
    for chunk in seen.utf8_chunks() {
        let chars = chunk.valid().chars();
        telling += chars
            .filter(|c| c.len_utf8() > 2 || ('\u{C0}'..='\u{FF}').contains(c))
            .count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    let rival = declared.is_some_and(|encoding| encoding != UTF_8 && !encoding.is_single_byte());
    match (broken, rival) {
        (0, false) => true,
        (_, true) => telling > 2 * broken,
        _ => {
            let letters = attempt.tree.text.chars().filter(|c| !c.is_ascii()).count();
            telling >= broken || letters > 4 * broken
        }
    }
}

fn best_reading(
    bytes: &[u8],
    seen: &[u8],
    line: u32,
    declared: Option<&'static Encoding>,
) -> Attempt {
    let sample = &seen[Encoding::ascii_valid_up_to(seen).saturating_sub(16)..];
    let sample = &sample[..sample.len().min(SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    let detected = detector.guess(None, Utf8Detection::Deny);

    // Latin-1 is SGF's default, so programs claim it for anything. Western
    // text has neither four accented letters in a row nor two signs like `°×`.
    let is_sign = |byte: &u8| matches!(byte, 0xA1..=0xBF | 0xD7 | 0xF7);
    let dense = sample
        .windows(4)
        .any(|run| run.iter().all(|b| !b.is_ascii()))
        || sample.windows(2).any(|run| run.iter().all(is_sign));
    let declared = declared.filter(|&it| it != UTF_8 && !(it == WINDOWS_1252 && dense));
    // Lone accented letters are too little for the detector to overrule the default.
    let lone = !sample
        .windows(2)
        .any(|run| run.iter().all(|b| !b.is_ascii()));
    let few = sample.iter().filter(|b| !b.is_ascii()).count() < 8;
    let detected = if lone && few { WINDOWS_1252 } else { detected };

    let mut encodings = Vec::from_iter(declared);
    for encoding in [detected, GBK, SHIFT_JIS, EUC_KR, BIG5, EUC_JP, WINDOWS_1252] {
        if !encodings.contains(&encoding) {
            encodings.push(encoding);
        }
    }
    let charsets = encodings.into_iter().flat_map(|encoding| {
        let ways = 1 + usize::from(Charset::of(encoding).leads(0x81));
        let bytewise = [false, true].into_iter().take(ways);
        bytewise.map(move |bytewise| Charset { encoding, bytewise })
    });
    charsets
        .map(|charset| parse_game(bytes, line, charset))
        .min_by_key(|attempt| {
            let encoding = attempt.charset.encoding;
            let trust = DECLARED * u32::from(Some(encoding) == declared)
                + DETECTED * u32::from(encoding == detected)
                + GO_WORDS * u32::from(speaks_of_go(&attempt.tree.text));
            // Each damaged value costs a witness, so one name cut short does
            // not unseat an encoding that is otherwise well attested.
            let doubt = i64::from(GO_WORDS + 1) * attempt.damaged as i64 - i64::from(trust);
            match attempt.fault {
                None => (0, attempt.inner_brackets, doubt, Reverse(0)),
                Some(_) => (1, 0, 0, Reverse(attempt.length)),
            }
        })
        .expect("there is always a candidate")
}

fn speaks_of_go(text: &str) -> bool {
    let foreign = || text.chars().filter(|c| !c.is_ascii()).take(SAMPLE_BYTES);
    let hits = foreign().filter(|&c| GO_CHARACTERS.contains(c)).count();
    hits > 0 && hits * 16 >= foreign().count()
}
