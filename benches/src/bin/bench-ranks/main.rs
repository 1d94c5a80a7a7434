//! The points that people of each rank lose with a move, beside an engine's in the same positions.

mod losses;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use go_board::{Color, Game, Move, Phase};
use go_engine::{Choice, Engine, Rank, Registry, Request, Seed, Spec};
use go_mcts::TreeSearch;
use go_net::Network;
use go_sgf::Tree;

use losses::{Losses, Referee};

const ENGINES: Registry =
    Registry::new(&[go_mcts::KIND, go_mc::KIND, go_haruka::KIND, go_wally::KIND]);
const BANDS: [RangeInclusive<Rank>; 5] = [
    Rank::kyu(30)..=Rank::kyu(21),
    Rank::kyu(20)..=Rank::kyu(16),
    Rank::kyu(15)..=Rank::kyu(11),
    Rank::kyu(10)..=Rank::kyu(1),
    Rank::dan(1)..=Rank::dan(4),
];

/// Compare the points that ranked people and an engine lose with a move
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench-ranks")]
struct Args {
    /// Games with BR and WR
    games: PathBuf,
    /// The network that judges the moves
    #[arg(long, value_name = "FILE")]
    referee: PathBuf,
    /// Its playouts for each position
    #[arg(long, value_name = "N", default_value_t = 4)]
    visits: u64,
    /// Positions for each band of ranks
    #[arg(long, value_name = "N", default_value_t = 1500)]
    positions: usize,
    /// Use the games at even places in the file, which fitting leaves aside
    #[arg(long)]
    held_out: bool,
    /// Read Nk as 30 - N kyu, for a file in which the larger number is the stronger player
    #[arg(long)]
    reversed_kyus: bool,
    /// Engines to try [default: mcts at each player's own rank]
    #[arg(long, value_name = "SPEC")]
    engine: Vec<Spec>,
}

impl Args {
    fn rank(&self, label: &str) -> Option<Rank> {
        let rank: Rank = label.parse().ok()?;
        let steps = u8::try_from(rank.above(Rank::kyu(30))).ok()?;
        Some(if self.reversed_kyus && rank < Rank::dan(1) {
            Rank::kyu(steps)
        } else {
            rank
        })
    }
}

/// A person's move, and the game before it.
struct Turn {
    game: Game,
    mv: Move,
    rank: Rank,
}

/// Drawn evenly from all the moves of a band's players.
fn draw(trees: &[Tree], band: &RangeInclusive<Rank>, args: &Args) -> Vec<Turn> {
    let mut all = Vec::new();
    for tree in trees {
        let (Ok(info), Ok(game)) = (tree.info(), tree.replay()) else {
            continue;
        };
        for (number, (color, mv)) in (1..).zip(game.moves()) {
            let rank = info.rank(color).and_then(|it| args.rank(&it));
            all.extend(
                rank.filter(|it| band.contains(it))
                    .map(|rank| (tree, number, mv, rank)),
            );
        }
    }
    Seed::new("ranks")
        .stream("draw", Color::Black, 0)
        .shuffle(&mut all);
    let turns = all.into_iter().filter_map(|(tree, number, mv, rank)| {
        let game = tree
            .replay_before(number)
            .ok()
            .filter(|it| it.phase() == Phase::Playing)?;
        Some(Turn { game, mv, rank })
    });
    turns.take(args.positions).collect()
}

fn answer(spec: &Spec, turn: &Turn, number: u64) -> Result<Move> {
    let (seed, game) = (Seed::new("ranks").child("turn", number), &turn.game);
    let mut recipe = ENGINES.resolve(spec)?;
    for (key, value) in [("threads", "1"), ("resign", "false")] {
        recipe = recipe.with(key, value).unwrap_or(recipe);
    }
    Ok(
        match recipe
            .build()?
            .decide(&Request::new(game, game.to_move(), &seed))?
            .choice()
        {
            Choice::Move(mv) => mv,
            Choice::Resign => Move::Pass,
        },
    )
}

fn main() -> Result<()> {
    let args = Args::parse();
    let network =
        Network::open(&args.referee).with_context(|| args.referee.display().to_string())?;
    let mut judge = TreeSearch::default().with_evaluator(network);
    let trees = go_sgf::read(&args.games)?.into_iter();
    let trees: Vec<Tree> = trees.skip(args.held_out.into()).step_by(2).collect();
    let own_rank = [Spec::new("mcts")];
    let specs = if args.engine.is_empty() {
        &own_rank[..]
    } else {
        &args.engine
    };
    println!("| Ranks | Player | {} |", Losses::HEADINGS);
    for band in BANDS {
        let (mut people, mut engines) = (Losses::default(), vec![Losses::default(); specs.len()]);
        for (number, turn) in (0..).zip(draw(&trees, &band, &args)) {
            let mut referee = Referee::new(&mut judge, args.visits, &turn.game)?;
            people.add(&turn.game, turn.mv, turn.mv, referee.loss(turn.mv)?);
            for (spec, losses) in specs.iter().zip(&mut engines) {
                let spec = if args.engine.is_empty() {
                    spec.clone().with("rank", turn.rank)
                } else {
                    spec.clone()
                };
                let mv = answer(&spec, &turn, number)?;
                losses.add(&turn.game, mv, turn.mv, referee.loss(mv)?);
            }
        }
        let ranks = format!("{} to {}", band.start(), band.end());
        println!("| {ranks} | people | {people} |");
        for (spec, losses) in specs.iter().zip(&engines) {
            println!("| {ranks} | {spec} | {losses} |");
        }
    }
    Ok(())
}
