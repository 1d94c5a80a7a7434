//! Short round robins on every size, under every rule set and with handicaps.

use anyhow::{Context, Result, ensure};
use go_board::Color;
use go_engine::Seed;

use super::quick;
use crate::deiri::{Deiri, Engine};

const SIZES: usize = 18;
const RULES: [&str; 5] = ["chinese", "japanese", "aga", "new-zealand", "tromp-taylor"];
const KOMIS: [&str; 6] = ["7.5", "6.5", "7", "0.5", "0", "-12"];
/// Games on boards up to this size are played to the end. Others stop after a few moves.
const SMALL: usize = 6;
const MOVES: usize = 12;
/// One round robin in so many has its engines search more.
const DEEP: usize = 7;

/// The flags of the round robin with this number.
fn conditions(round: usize, seed: &Seed) -> Vec<String> {
    let mut stream = seed.stream("games", Color::Black, round);
    let lines = 2 + round % SIZES;
    let handicap = stream.below(10).min(lines * lines / 4);
    let opening = stream.below(1 + lines.saturating_sub(4).pow(2) / 2);
    let mut flags = vec![
        format!("--size={lines}"),
        format!("--rules={}", RULES[round % RULES.len()]),
        format!("--handicap={handicap}"),
        format!("--komi={}", KOMIS[stream.below(KOMIS.len())]),
        format!("--opening-moves={opening}"),
        format!("--seed={seed} {round}"),
    ];
    flags.extend((lines > SMALL).then(|| format!("--max-moves={}", opening + MOVES)));
    flags
}

pub(super) fn play(deiri: &Deiri, engines: &[Engine], games: usize, seed: &Seed) -> Result<()> {
    let (mut played, mut round) = (0, 0);
    while played < games {
        let mut args = ["match", "--games=2", "--timeout=120"]
            .map(str::to_owned)
            .to_vec();
        args.extend(engines.iter().map(|it| quick(it, round % DEEP == DEEP - 1)));
        args.extend(conditions(round, seed));
        let report = deiri.json(&args)?.pop().context("no report")?;
        let faults = report["faults"].as_array().context("no list of faults")?;
        ensure!(faults.is_empty(), "{args:?}: {}", report["faults"]);
        played += report["games"].as_u64().context("no count of games")? as usize;
        round += 1;
    }
    println!("{played} games in {round} round robins, with no fault");
    Ok(())
}
