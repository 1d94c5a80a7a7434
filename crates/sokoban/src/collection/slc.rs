//! SLC, which is XML with an element for each level and each row.

use super::{CollectionError, Entry, Line};

/// The most attributes in one tag, and the most namespace prefixes in a file.
const MAX_ATTRIBUTES: usize = 256;

pub(super) fn read(text: &str) -> Result<Vec<Entry>, CollectionError> {
    check_attributes(text)?;
    // XML allows nothing before its declaration, but editors leave blank lines there.
    let body = text.trim_start();
    let mut line = 1 + text[..text.len() - body.len()].matches('\n').count();
    let document = roxmltree::Document::parse(body)
        .map_err(|error| CollectionError::Xml(error.to_string()))?;
    let mut counted = 0;
    let mut line_of = |node: roxmltree::Node| {
        let start = node.range().start.max(counted);
        line += body[counted..start].matches('\n').count();
        counted = start;
        line
    };
    let levels = document
        .descendants()
        .filter(|node| node.tag_name().name() == "Level");
    let entries = levels.map(|level| {
        let start = line_of(level);
        let rows = level
            .children()
            .filter(|node| node.tag_name().name() == "L");
        let text = |text: &str| !text.trim().is_empty();
        let mut rows: Vec<Line> = rows
            .map(|row| {
                (
                    line_of(row),
                    row.text().filter(|&t| text(t)).map_or("-", str::trim_end),
                )
            })
            .collect();
        if rows.is_empty() {
            rows.push((start, "-"));
        }
        Entry::new(level.attribute("Id"), &rows)
    });
    Ok(entries.collect())
}

/// The parser's time grows with the square of either count.
fn check_attributes(text: &str) -> Result<(), CollectionError> {
    let too_many = |what| {
        Err(CollectionError::Xml(format!(
            "over {MAX_ATTRIBUTES} {what}"
        )))
    };
    if text.matches("xmlns:").count() > MAX_ATTRIBUTES {
        return too_many("namespace prefixes");
    }
    // No value may hold a `<`, so each piece starts with a whole tag.
    if text.split('<').any(|tag| attributes(tag) > MAX_ATTRIBUTES) {
        return too_many("attributes in one tag");
    }
    Ok(())
}

/// The quoted values in the tag that `text` starts with.
fn attributes(text: &str) -> usize {
    if text.starts_with('!') {
        return 0;
    }
    let (mut count, mut quote) = (0, None);
    for byte in text.bytes() {
        match (quote, byte) {
            (None, b'>') => break,
            (None, b'"' | b'\'') => (count, quote) = (count + 1, Some(byte)),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
    }
    count
}
