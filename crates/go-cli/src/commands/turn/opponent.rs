//! The engine that takes the turn.

use anyhow::Result;
use go_engine::{Digest, Recipe, Setting, Spec};
use go_record::Seat;

use super::code::Code;
use crate::args::PlayerArgs;
use crate::commands::seated_recipe;
use crate::{engines, weights};

/// A game keeps the engine that it began with, or the revision that has replaced it.
pub(super) fn recipe(player: &PlayerArgs, seat: Option<&Seat>) -> Result<Recipe> {
    let Some(seat) = seat else {
        return player.recipe();
    };
    // The record names its weights by digest, and this tells where they are.
    player.weights.as_deref().map(weights::choose).transpose()?;
    let successor = seat.successor(engines::registry());
    let present = successor.as_ref().unwrap_or(seat);
    let pinned = |spec: Spec| spec.with("revision", present.revision());
    let recipe = match &player.engine {
        // Only the user may name a command; `Seat::recipe` refuses one from the record.
        None => player.recipe_or(pinned(seated_recipe(present)?.spec()))?,
        Some(named) if named.name() == seat.spec().name() => {
            let player = PlayerArgs {
                engine: Some(completed(pinned(named.clone()), present)?),
                ..player.clone()
            };
            player.recipe()?
        }
        Some(_) => player.recipe()?,
    };
    // A later revision may have more options, which have their defaults.
    let filled = (successor.as_ref()).and_then(|it| it.recipe(engines::registry()).ok());
    let kept = filled.as_ref().map_or_else(|| present.clone(), Seat::from);
    if Seat::from(&recipe) != kept {
        return Err(Code::WrongEngine.error(format!("this game is played by {kept}, not {recipe}")));
    }
    Ok(recipe)
}

/// The spec with the seat's numbers, switches and digests where it has none, since the defaults that
/// the game began with may have changed.
fn completed(mut spec: Spec, seat: &Seat) -> Result<Spec> {
    let kind = engines::kind(&spec)?;
    for (key, value) in seat.spec().options() {
        let is_plain = |setting: &Setting| {
            !setting.is_text() && (!setting.is_file() || value.parse::<Digest>().is_ok())
        };
        if spec.get(key).is_none() && kind.setting(key).is_some_and(is_plain) {
            spec = spec.with(key, value);
        }
    }
    Ok(spec)
}
