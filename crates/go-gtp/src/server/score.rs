//! Commands that count a position.

use go_board::Color;
use go_engine::Assessment;

use super::{Call, Command, Failure, Reply, join};

pub(super) fn commands() -> Vec<Command> {
    vec![
        Command::new("final_score", |call| Ok(result(&call.assessment()?))).in_gogui(
            "string",
            "Final Score",
            "",
        ),
        Command::new("final_status_list", final_status_list)
            .in_gogui("plist", "Dead Stones", "dead")
            .in_gogui("plist", "Stones in Seki", "seki"),
        Command::new("deiri-score", |call| {
            let assessment = call.assessment()?;
            Ok(match assessment.is_estimate() {
                true => result(&assessment),
                false => format!("{}\n{}", assessment.margin(), assessment.score()),
            })
        })
        .in_gogui("string", "Score in Parts", ""),
        Command::new("deiri-ownership", ownership).in_gogui("dboard", "Ownership", ""),
    ]
}

/// Programs read the first word, and people the rest.
fn result(assessment: &Assessment) -> String {
    match assessment.is_estimate() {
        true => format!("{} (estimate)", assessment.margin()),
        false => assessment.margin().to_string(),
    }
}

/// One chain a line.
fn final_status_list(call: &mut Call) -> Reply {
    let status = call.word("a status")?.to_ascii_lowercase();
    if !["alive", "dead", "seki"].contains(&status.as_str()) {
        return Err(Failure::new(
            "syntax error: the status is alive, dead or seki",
        ));
    }
    let (assessment, board) = (call.assessment()?, call.game().board());
    let stones = match status.as_str() {
        "dead" => assessment.dead(),
        "seki" => assessment.seki(),
        _ => board.occupied() - assessment.dead() - assessment.seki(),
    };
    let chains = board
        .chains()
        .filter(|chain| stones.contains(chain.anchor()));
    Ok(join(chains.map(|chain| chain.stones()), "\n"))
}

/// From -1 for White to 1 for Black, by rows from the top. An engine that gives no
/// chances gets those of its count.
fn ownership(call: &mut Call) -> Reply {
    let (assessment, board) = (call.assessment()?, call.game().board());
    let counted = |point| {
        let owns = |&color: &Color| {
            let living = board.stones(color) - assessment.dead();
            (living | assessment.score().territory(color)).contains(point)
        };
        Color::BOTH.into_iter().find(owns).map_or(0, Color::sign)
    };
    let value = |point| match assessment.ownership(point) {
        Some(permille) => format!("{:.2}", f64::from(permille) / 1000.0),
        None => counted(point).to_string(),
    };
    let rows = board.size().rows().map(|row| join(row.map(value), " "));
    Ok(format!("\n{}", join(rows, "\n")))
}
