//! Commands that set a game up.

use go_board::{Board, ByColor, Color, Game, HandicapError, Point, PointSet, Size};

use super::{Call, Command, Failure, Reply, join};

pub(super) fn commands() -> Vec<Command> {
    vec![
        Command::silent("boardsize", boardsize),
        Command::silent("clear_board", |call| {
            call.session.new_game(call.game().size());
            Ok(())
        }),
        Command::silent("komi", |call| {
            let komi = call.parse("a komi")?;
            call.session.game_mut().set_komi(komi);
            Ok(())
        }),
        Command::new("fixed_handicap", |call| {
            place(call, go_board::fixed_handicap)
        }),
        Command::new("place_free_handicap", |call| {
            place(call, go_board::free_handicap)
        }),
        Command::silent("set_free_handicap", set_free_handicap),
        Command::silent("kgs-rules", |call| {
            let rules = call.word("a rule set")?.parse()?;
            call.session.set_rules(rules);
            Ok(())
        }),
        Command::silent("set_position", |call| {
            let board = with_stones(call, ByColor::default())?;
            let game = Game::from_position(&board, Color::Black).with_komi(call.game().komi());
            call.session.start(game);
            Ok(())
        }),
        Command::silent("gogui-setup", set_up),
        Command::silent("gogui-setup_player", |call| {
            let (color, board) = (call.color()?, call.game().board().snapshot());
            call.session.game_mut().set_up(&board, color);
            Ok(())
        }),
    ]
}

fn boardsize(call: &mut Call) -> Result<(), Failure> {
    let lines = |word: &str| {
        let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| word.parse().unwrap_or(usize::MAX))
    };
    let width = call.read("a size", lines)?;
    // gtp2ogs sends a second number for a board that is not square.
    let square = !call.has_more() || call.read("a size", lines)? == width;
    let size = Size::new(width).ok().filter(|_| square);
    call.session
        .new_game(size.ok_or_else(|| Failure::new("unacceptable size"))?);
    Ok(())
}

fn place(
    call: &mut Call,
    placement: fn(Size, usize) -> Result<Vec<Point>, HandicapError>,
) -> Reply {
    let stones = placement(call.game().size(), call.parse("a number of stones")?)
        .map_err(|_| Failure::new("invalid number of stones"))?;
    call.session.game_mut().place_handicap(&stones)?;
    Ok(join(stones, " "))
}

fn set_free_handicap(call: &mut Call) -> Result<(), Failure> {
    let (mut stones, bad) = (Vec::new(), || Failure::new("bad vertex list"));
    while call.has_more() {
        stones.push(call.vertex()?.point().ok_or_else(bad)?);
    }
    match call.session.game_mut().place_handicap(&stones) {
        Err(error @ HandicapError::BoardNotEmpty) => Err(error.into()),
        placed => placed.map_err(|_| bad()),
    }
}

/// Adds stones, given as colours and points, and makes the result the start of the game.
fn set_up(call: &mut Call) -> Result<(), Failure> {
    let stones = ByColor::from_fn(|color| call.game().board().stones(color));
    let (board, to_move) = (with_stones(call, stones)?, call.game().to_move());
    call.session.game_mut().set_up(&board, to_move);
    Ok(())
}

fn with_stones(call: &mut Call, mut stones: ByColor<PointSet>) -> Result<Board, Failure> {
    while call.has_more() {
        let color = call.color()?;
        stones[color].insert(call.point()?);
    }
    Ok(Board::from_stones(
        call.game().size(),
        stones[Color::Black],
        stones[Color::White],
    )?)
}
