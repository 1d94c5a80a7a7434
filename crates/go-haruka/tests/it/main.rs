//! The engine on diagrams, and in whole games.

mod games;
mod positions;

use go_engine::{Engine, Registry};

fn engine(spec: &str) -> Box<dyn Engine> {
    let recipe = Registry::new(&[go_haruka::KIND]).resolve(&spec.parse().unwrap());
    recipe.unwrap().build().unwrap()
}
