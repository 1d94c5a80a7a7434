//! What another program makes of the same network.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use go_board::{Color, Move, Rules, Size, Symmetry};
use go_eval::Position;
use go_net::Network;

use crate::games::Sample;

const QUESTION: &str = "kata-raw-nn 0 0";

pub(crate) struct Peer<'a> {
    command: &'a str,
    weights: &'a Path,
}

pub(crate) struct Answer {
    pub(crate) white_lead: f64,
    pub(crate) best: Move,
}

impl<'a> Peer<'a> {
    pub(crate) fn new((command, weights): (&'a str, &'a Path)) -> Peer<'a> {
        Peer { command, weights }
    }

    /// Its answers, and its CPU seconds for each: those of a run with the questions, less
    /// those of a run that only sets the positions up.
    pub(crate) fn ask(&self, samples: &[Sample]) -> Result<(Vec<Answer>, f64)> {
        let size = samples[0].game.size();
        let warm = format!("boardsize {size}\n{QUESTION}\n");
        let script = samples
            .iter()
            .flat_map(commands)
            .collect::<Vec<_>>()
            .join("\n");
        let run = |script: &str| {
            let fill = [("weights", self.weights.display().to_string())];
            benches::run_peer(self.command, &fill, &format!("{warm}{script}\nquit\n"))
        };
        let ((_, idle), (printed, busy)) = (run(&script.replace(QUESTION, ""))?, run(&script)?);
        let refusal = printed.lines().find(|line| line.starts_with('?'));
        ensure!(refusal.is_none(), "the peer answered {refusal:?}");
        let answers = printed
            .split("symmetry")
            .skip(2)
            .map(|text| answer(text, size));
        let answers: Vec<Answer> = answers
            .collect::<Option<_>>()
            .context("cannot read the peer's answer")?;
        let asked: usize = samples.iter().map(|it| it.stops.len()).sum();
        ensure!(
            answers.len() == asked,
            "the peer gave {} answers to {asked} questions",
            answers.len()
        );
        Ok((
            answers,
            busy.saturating_sub(idle).as_secs_f64() / asked as f64,
        ))
    }
}

fn commands(sample: &Sample) -> Vec<String> {
    let game = &sample.game;
    // KataGo's plain "chinese" has no superko.
    let server = if game.rules() == Rules::CHINESE {
        "-kgs"
    } else {
        ""
    };
    let mut commands = vec![
        "clear_board".to_owned(),
        format!("kata-set-rules {}{server}", game.rules()),
        format!("komi {}", game.komi()),
    ];
    if game.handicap() > 0 {
        commands.push(format!("set_free_handicap {}", sample.handicap()));
    }
    let mut played = 0;
    for &stop in &sample.stops {
        let moves = game.moves().take(stop).skip(played);
        commands.extend(moves.map(|(color, mv)| format!("play {} {mv}", color.letter())));
        commands.push(QUESTION.to_owned());
        played = stop;
    }
    commands
}

fn answer(text: &str, size: Size) -> Option<Answer> {
    let after = |name| {
        let words = text
            .split_whitespace()
            .skip_while(move |&it| it != name)
            .skip(1);
        words.map_while(|it| it.parse::<f64>().ok())
    };
    let points = (0..size.area())
        .filter_map(|i| size.point(i % size.lines(), size.lines() - 1 - i / size.lines()));
    let policy = points
        .map(Move::Play)
        .zip(after("policy"))
        .filter(|it| !it.1.is_nan());
    let best = policy
        .chain([(Move::Pass, after("policyPass").next()?)])
        .max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(Answer {
        white_lead: after("whiteLead").next()?,
        best: best.0,
    })
}

pub(crate) fn agreement(network: &Network, positions: &[Position], answers: &[Answer]) -> String {
    let (mut total, mut worst, mut same) = (0.0, 0.0_f64, 0);
    for (position, answer) in positions.iter().zip(answers) {
        let raw = network.raw(position, Symmetry::ALL[0], 0.0);
        let white = if position.to_move() == Color::White {
            raw.lead
        } else {
            -raw.lead
        };
        let error = (f64::from(white) - answer.white_lead).abs();
        (total, worst) = (total + error, worst.max(error));
        let best = position
            .legal()
            .iter()
            .filter_map(|it| raw.policy[it])
            .fold(raw.pass, f32::max);
        same += usize::from(
            answer
                .best
                .point()
                .map_or(Some(raw.pass), |it| raw.policy[it])
                == Some(best),
        );
    }
    let kos = positions
        .iter()
        .filter(|it| !it.banned().is_empty())
        .count();
    format!(
        "leads differ by {:.3} points, {worst:.3} at worst; the same first move in {same} of {}; {kos} have a ko",
        total / positions.len() as f64,
        positions.len(),
    )
}
