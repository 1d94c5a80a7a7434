//! Mines the joseki book from the openings of 19x19 games.

use go_board::{ByColor, Size};
use go_patterns::training::{Corner, Entry, LadderState, WINDOWS, joseki_table};

use crate::games::Record;
use crate::progress::Progress;

/// Later than this a corner is played for the whole board's sake.
const OPENING_MOVES: usize = 70;
/// A move needs this many games.
const LEAST_GAMES: usize = 5;
/// A move played at once must be this popular, as a percentage of the favourite.
const LEAST_PERCENT_OF_FAVOURITE: [u32; WINDOWS.len()] = [15, 5, 5];
/// An 11x11 position is in the book only if it was answered at once with a book
/// move this often, in percent. Where it was not, tenuki is the joseki.
const LEAST_PERCENT_ANSWERED: u32 = 40;
/// The games with the worst ladders, one in so many, are taken for exceptions.
const EXCEPTIONS_ONE_IN: usize = 8;

/// Programs changed the joseki in 2016, and fashions had passed before.
fn weight(year: Option<u16>) -> u8 {
    match year {
        Some(2017..) => 32,
        Some(2005..) => 4,
        Some(1980..) => 2,
        _ => 1,
    }
}

/// A player faced a corner, and played in it or, with no `cell`, elsewhere.
struct Choice {
    key: u64,
    cell: Option<u8>,
    width: u8,
    weight: u8,
    ladders: LadderState,
}

pub(crate) fn mine(records: &[Record]) -> Vec<u8> {
    let mut progress = Progress::new("joseki", records.len());
    let mut choices = Vec::new();
    for (done, record) in records.iter().enumerate() {
        if record.size == Size::NINETEEN {
            collect(record, &mut choices);
        }
        progress.reach(done + 1, String::new);
    }
    choices.sort_unstable_by_key(|it| (it.key, it.cell));
    let positions = choices.chunk_by(|a, b| a.key == b.key);
    let entries: Vec<_> = positions
        .filter(|it| it.len() >= LEAST_GAMES)
        .flat_map(book_moves)
        .collect();
    eprintln!("joseki: kept {} moves", entries.len());
    joseki_table(entries)
}

fn collect(record: &Record, choices: &mut Vec<Choice>) {
    let mut faced = ByColor::<[u64; 4]>::default();
    let (mut walk, mut after) = (record.walk(), record.walk());
    after.advance();
    for _ in 0..OPENING_MOVES {
        let (Some(example), Some(after)) = (walk.advance(), after.advance()) else {
            return;
        };
        for at in 0..4 {
            let corners = Corner::all(example.board, example.color, at);
            let is_new =
                std::mem::replace(&mut faced[example.color][at], corners[0].key) != corners[0].key;
            for (width, corner) in corners.iter().enumerate().filter(|it| it.1.stones > 0) {
                // What is played at once is counted at the first chance only;
                // what is promising, whenever it comes.
                let cell = corner.cell(example.played);
                if if width == 0 { is_new } else { cell.is_some() } {
                    let ladders = match cell {
                        Some(_) => corner.ladders(after.board, example.color),
                        None => LadderState { lost: 0, caught: 0 },
                    };
                    let (key, width, weight) = (corner.key, width as u8, weight(record.year));
                    choices.push(Choice {
                        key,
                        cell,
                        width,
                        weight,
                        ladders,
                    });
                }
            }
        }
    }
}

fn total(choices: &[Choice]) -> u32 {
    choices.iter().map(|it| u32::from(it.weight)).sum()
}

fn book_moves(position: &[Choice]) -> Vec<Entry> {
    let (width, faced) = (usize::from(position[0].width), total(position));
    let mut moves: Vec<_> = position.chunk_by(|a, b| a.cell == b.cell).collect();
    moves.retain(|it| it[0].cell.is_some() && it.len() >= LEAST_GAMES);
    let favourite = moves.iter().map(|it| total(it)).max().unwrap_or(0);
    moves.retain(|it| 100 * total(it) >= LEAST_PERCENT_OF_FAVOURITE[width] * favourite);
    let answered: u32 = moves.iter().map(|it| total(it)).sum();
    if width == 0 && 100 * answered < LEAST_PERCENT_ANSWERED * faced {
        return Vec::new();
    }
    let entry = |games: &[Choice]| {
        let sorted = |part: fn(&Choice) -> u8| {
            let mut counts: Vec<_> = games.iter().map(part).collect();
            counts.sort_unstable();
            counts
        };
        let exceptions = games.len() / EXCEPTIONS_ONE_IN;
        Some(Entry {
            key: games[0].key,
            cell: games[0].cell?,
            share: (255 * u64::from(total(games))).div_ceil(faced.into()) as u8,
            ladders: LadderState {
                lost: sorted(|it| it.ladders.lost)[games.len() - 1 - exceptions],
                caught: sorted(|it| it.ladders.caught)[exceptions],
            },
        })
    };
    moves.into_iter().filter_map(entry).collect()
}
