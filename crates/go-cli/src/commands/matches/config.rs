//! Reading a TOML file whose values are written as flags are.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use anyhow::Result;
use go_arena::{parse_duration, parse_time_control};
use go_engine::{Spec, TimeControl};
use go_file::Shown;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};

use crate::output::Usage;

pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let (name, bytes) = (path.shown(), crate::files::read_settings(path)?);
    let (text, _, garbled) = encoding_rs::UTF_8.decode(&bytes);
    let refusal = |place: Option<usize>, cause: &str| {
        let before = text.get(..place.unwrap_or(0)).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        Usage::new(format!("{name}:{line}: {cause}")).into()
    };
    if garbled {
        return Err(refusal(
            text.find('\u{fffd}'),
            "this is not UTF-8, as TOML must be",
        ));
    }
    toml::from_str(&text)
        .map_err(|cause| refusal(cause.span().map(|span| span.start), cause.message()))
}

/// Reads a TOML value as its flag would be read: `7.5`, `"7.5"` and `[0, 30]` all serve.
fn as_flag<'de, D: Deserializer<'de>, T, E: Display>(
    from: D,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<Option<T>, D::Error> {
    let plain = |value: &toml::Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned)
    };
    let text = match toml::Value::deserialize(from)? {
        toml::Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(","),
        value => plain(&value),
    };
    parse(&text).map(Some).map_err(D::Error::custom)
}

pub(super) fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    as_flag(from, str::parse)
}

pub(super) fn clock<'de, D: Deserializer<'de>>(from: D) -> Result<Option<TimeControl>, D::Error> {
    as_flag(from, parse_time_control)
}

pub(super) fn duration<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
    as_flag(from, parse_duration)
}

pub(super) fn specs<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Spec>, D::Error> {
    let parse = |text: &String| text.parse().map_err(D::Error::custom);
    Vec::<String>::deserialize(from)?
        .iter()
        .map(parse)
        .collect()
}
