//! Run-length coding of boards: `3#` is `###`, and `2(#-)` is `#-#-`.

use crate::{Level, LevelError};

/// Room for the largest board on one line, with as much padding again.
const MAX_LENGTH: usize = 2 * Level::MAX_SIDE * (Level::MAX_SIDE + 1);
const MAX_NESTING: usize = 32;

pub(crate) fn expand(text: &str, line: usize) -> Result<String, LevelError> {
    let broken = |cause| Err(LevelError::RunLength { line, cause });
    let mut out = String::new();
    // Where each open group starts in `out`, and how often it repeats.
    let mut groups = Vec::new();
    let mut count: Option<usize> = None;
    for c in text.chars() {
        if let Some(digit) = c.to_digit(10) {
            count = Some((count.unwrap_or(0) * 10 + digit as usize).min(MAX_LENGTH + 1));
            continue;
        }
        let (start, times) = match (c, count.take()) {
            (_, Some(0)) => return broken("a count is zero"),
            ('(', _) if groups.len() == MAX_NESTING => return broken("groups nest over 32 deep"),
            ('(', times) => {
                groups.push((out.len(), times.unwrap_or(1)));
                continue;
            }
            (')', Some(_)) => return broken("a count has nothing to repeat"),
            (')', None) => match groups.pop() {
                Some(group) => group,
                None => return broken("a ')' closes no group"),
            },
            (_, times) => {
                out.push(c);
                (out.len() - c.len_utf8(), times.unwrap_or(1))
            }
        };
        if start + (out.len() - start) * times > MAX_LENGTH {
            return Err(LevelError::TooLarge { line });
        }
        let copies = out[start..].repeat(times - 1);
        out.push_str(&copies);
    }
    match (count, groups.is_empty()) {
        (Some(_), _) => broken("a count has nothing to repeat"),
        (None, false) => broken("a '(' is never closed"),
        (None, true) => Ok(out),
    }
}
