//! One bracketed value, and the escaping of text.

use std::borrow::Cow;

/// One value of a property. It keeps the file's escapes, so that a property
/// of unknown type is written back exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value<'a>(pub(crate) &'a str);

impl<'a> Value<'a> {
    /// What stands between the brackets, escapes included.
    pub fn raw(self) -> &'a str {
        self.0
    }

    /// The text without escapes or soft line breaks, every line end as `\n`.
    pub fn text(self) -> Cow<'a, str> {
        if !self.0.contains(['\\', '\r']) {
            return Cow::Borrowed(self.0);
        }
        let mut text = String::with_capacity(self.0.len());
        let mut chars = self.0.chars().peekable();
        while let Some(first) = chars.next() {
            let escaped = first == '\\';
            match if escaped { chars.next() } else { Some(first) } {
                Some(end @ ('\r' | '\n')) => {
                    chars.next_if_eq(if end == '\r' { &'\n' } else { &'\r' });
                    if !escaped {
                        text.push('\n');
                    }
                }
                other => text.extend(other),
            }
        }
        Cow::Owned(text)
    }

    /// The text on one line and trimmed, as names and numbers are read.
    pub fn simple_text(self) -> String {
        self.text().trim().replace(char::is_whitespace, " ")
    }

    /// The two halves of a composed value such as `LB[dd:A]`.
    pub fn pair(self) -> Option<(Value<'a>, Value<'a>)> {
        let mut escaped = false;
        let colon = self.0.bytes().position(|byte| {
            let found = byte == b':' && !escaped;
            escaped = byte == b'\\' && !escaped;
            found
        })?;
        Some((Value(&self.0[..colon]), Value(&self.0[colon + 1..])))
    }
}

/// Appends `text` so that it cannot end its value or, as half of a pair, split it.
pub(crate) fn escape(text: &str, in_pair: bool, out: &mut String) {
    for c in text.chars() {
        if matches!(c, ']' | '\\') || (in_pair && c == ':') {
            out.push('\\');
        }
        out.push(c);
    }
}
