//! One number for each engine's play, and the check that it changes only with a revision.

use std::fs;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};

use crate::cargo;
use crate::deiri::{Binary, Deiri, Engine};

/// A line for each released revision, which is never changed.
const RECORD: &str = "fixtures/signatures.txt";

/// How each game starts, and how many moves the engine then plays against itself.
const GAMES: [(&str, usize); 4] = [
    ("boardsize 9;komi 7.5", 60),
    ("boardsize 6;kgs-rules japanese;komi 2.5", 50),
    ("boardsize 13;kgs-rules aga;komi 0.5;fixed_handicap 3", 12),
    ("boardsize 19;kgs-rules chinese;komi 7.5", 16),
];
/// A fight in which each level plays one move.
const FIGHT: &str = "boardsize 9;play b E5;play w C4;play b D3;play w D4;play b E4;play w C3;\
                     play b C6;play w G6;play b G5;play w F6;genmove b";

/// Print one number for each engine, which any change of its play should change
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Fail unless each is the number recorded for that revision
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    binary: Binary,
}

fn script(text: &str) -> impl Iterator<Item = String> {
    text.split(';').map(str::to_owned)
}

fn games() -> Vec<String> {
    let game = |&(start, moves): &(&'static str, usize)| {
        let turns = ["genmove b", "genmove w"].into_iter().cycle().take(moves);
        let turns = turns.chain(["final_status_list dead"]).map(str::to_owned);
        script(start).chain(turns)
    };
    GAMES.iter().flat_map(game).collect()
}

fn signature(deiri: &Deiri, engine: &Engine) -> Result<String> {
    let spec = |level: usize| match level {
        0 => format!("{}:revision={}", engine.name, engine.revision),
        _ => format!("{}:revision={},level={level}", engine.name, engine.revision),
    };
    // The middle level searches, and is still quick. The top one would take seconds a move.
    let mut answers = deiri.answers(&spec(engine.levels / 2), &games())?;
    let fight: Vec<String> = script(FIGHT).collect();
    for level in 0..engine.levels {
        answers.extend(deiri.answers(&spec(level), &fight)?);
    }
    let hash = Sha256::digest(answers.join("\n"));
    Ok(hash[..8].iter().map(|byte| format!("{byte:02x}")).collect())
}

/// `name` is an engine and its revision.
fn check(record: &str, name: &str, signature: &str) -> Result<()> {
    let recorded = |line| str::rsplit_once(line, ' ').filter(|it| it.0 == name);
    match record.lines().find_map(recorded) {
        Some((_, old)) if old == signature => Ok(()),
        Some(_) => bail!("the play of {name} has changed: raise its revision"),
        None => bail!("{name} is new: add its line to {RECORD}"),
    }
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let deiri = args.binary.or_build("dev")?;
    let record = fs::read_to_string(cargo::root().join(RECORD)).context(RECORD)?;
    let mut faults = Vec::new();
    for engine in deiri.engines()? {
        let name = format!("{} revision {}", engine.name, engine.revision);
        let signature = signature(&deiri, &engine)?;
        println!("{name} {signature}");
        faults.extend(
            check(&record, &name, &signature)
                .map_err(|it| it.to_string())
                .err(),
        );
    }
    ensure!(!args.check || faults.is_empty(), "{}", faults.join("\n"));
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::check;

    #[test]
    fn a_new_number_needs_a_new_revision() {
        let record = "mc revision 1 aa\nmc revision 2 bb\nmcts revision 1 cc\n";
        let fault = |name, signature| check(record, name, signature).unwrap_err().to_string();
        check(record, "mc revision 2", "bb").unwrap();
        assert!(fault("mc revision 1", "bb").contains("raise its revision"));
        assert!(fault("mcts revision 2", "cc").contains("add its line"));
    }
}
