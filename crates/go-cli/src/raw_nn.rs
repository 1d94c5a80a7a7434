//! GTP's `kata-raw-nn`: a network's outputs with no search, in KataGo's words.

use std::sync::Arc;

use go_board::{Color, Point, Size, Symmetry};
use go_eval::Position;
use go_gtp::{Call, Command, Failure, Reply};
use go_net::{Network, Raw};

/// KataGo's default for the root of a search.
const OPTIMISM: f32 = 0.2;
/// Where KataGo's symmetries are in [`Symmetry::ALL`]. It counts rows from the top, so it
/// transposes about the other diagonal.
const SYMMETRIES: [usize; 8] = [0, 2, 1, 3, 7, 6, 5, 4];

pub(crate) fn command(network: Arc<Network>) -> Command {
    Command::new("kata-raw-nn", move |call| answer(&network, call))
}

/// `[COLOUR] SYMMETRY [OPTIMISM]`
fn answer(network: &Network, call: &mut Call) -> Reply {
    let refusal = |what: &str| Failure::new(format!("syntax error: {what}"));
    let color = call.optional().unwrap_or(call.game().to_move());
    let word = call.word("a symmetry")?;
    let numbers = match word.parse::<usize>() {
        Ok(number) if number < SYMMETRIES.len() => number..number + 1,
        _ if word.eq_ignore_ascii_case("all") => 0..SYMMETRIES.len(),
        _ => return Err(refusal("the symmetry is 0 to 7, or all")),
    };
    let optimism = call.optional().unwrap_or(OPTIMISM);
    if !(0.0..=1.0).contains(&optimism) || call.has_more() {
        return Err(refusal(
            "only an optimism from 0 to 1 may follow the symmetry",
        ));
    }
    let (position, size) = (Position::new(call.game(), color), call.game().size());
    let blocks = numbers.map(|number| {
        let raw = network.raw(&position, Symmetry::ALL[SYMMETRIES[number]], optimism);
        format!("symmetry {number}\n{}", describe(&raw, size, color))
    });
    Ok(blocks.collect::<Vec<_>>().join("\n").trim_end().to_owned())
}

fn describe(raw: &Raw, size: Size, to_move: Color) -> String {
    let (win, loss, white) = match to_move {
        Color::White => (raw.win, raw.loss, 1.0),
        Color::Black => (raw.loss, raw.win, -1.0),
    };
    // KataGo prints -1 for the three figures that model version 8 was not taught.
    let time = raw.errors.map_or(-1.0, |_| raw.variance_time);
    let (result_error, score_error) = raw.errors.unwrap_or((-1.0, -1.0));
    let grid = |cell: &dyn Fn(Point) -> String| {
        let rows = size.rows().map(|row| row.map(cell).collect::<String>());
        rows.collect::<Vec<_>>().join("\n")
    };
    let probability =
        |point| raw.policy[point].map_or("    NAN ".to_owned(), |it| format!("{it:8.6} "));
    [
        format!("whiteWin {win:.6}"),
        format!("whiteLoss {loss:.6}"),
        format!("noResult {:.6}", raw.no_result),
        format!("whiteLead {:.3}", white * raw.lead),
        format!("whiteScoreSelfplay {:.3}", white * raw.score),
        format!("whiteScoreSelfplaySq {:.3}", raw.score_square),
        format!("varTimeLeft {time:.3}"),
        format!("shorttermWinlossError {result_error:.3}"),
        format!("shorttermScoreError {score_error:.3}"),
        format!("policy\n{}", grid(&probability)),
        format!("policyPass {:8.6} ", raw.pass),
        "whiteOwnership".to_owned(),
        grid(&|point| format!("{:9.7} ", white * raw.ownership[point])),
    ]
    .join("\n")
}
