//! From a file's bytes to text with plain line ends and spaces.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

pub(crate) fn decode(bytes: &[u8]) -> String {
    // `decode` lets a byte-order mark overrule the guess.
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    text.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ")
        // Marks left inside by joining files, zero-width spaces, and the DOS end of file.
        .replace(['\u{feff}', '\u{200b}', '\u{1a}'], "")
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // Levels are mostly ASCII, so in UTF-16 every other byte is zero.
    let zeros = |from| {
        bytes
            .iter()
            .skip(from)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    if zeros(1) > bytes.len() / 4 {
        UTF_16LE
    } else if zeros(0) > bytes.len() / 4 {
        UTF_16BE
    } else if std::str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        declared_encoding(bytes).unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(None, Utf8Detection::Deny)
        })
    }
}

/// The encoding that an XML declaration names.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes
        .strip_prefix(b"<?xml")?
        .split(|&byte| byte == b'>')
        .next()?;
    let (_, rest) = std::str::from_utf8(declaration)
        .ok()?
        .split_once("encoding")?;
    let label = rest.split(['"', '\'']).nth(1)?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding)
}
