use go_board::{Board, Color, Size};
use go_engine::Seed;
use go_patterns::MoveModel;
use go_recognize::Recognizer;

#[test]
fn kept_searches_give_what_fresh_ones_do_and_spare_work() {
    for (lines, moves) in [(2, 10), (5, 60), (9, 80), (19, 150)] {
        let size = Size::new(lines).unwrap();
        let mut stream = Seed::new("kept").stream("moves", Color::Black, lines);
        let (mut board, mut color) = (Board::new(size), Color::Black);
        let (mut kept, mut fresh_searches, mut history) = (Recognizer::new(), 0, Vec::new());
        for _ in 0..moves {
            let ranking = MoveModel::builtin().rank_among(&board, color, &history, size.points());
            let likely = &ranking.moves()[..ranking.moves().len().min(5)];
            match stream.pick(likely) {
                Some(mv) if stream.below(10) > 0 => {
                    board.play(color, mv.point()).unwrap();
                    history.push(mv.point().into());
                }
                _ => _ = board.undo(),
            }
            color = !color;
            let mut fresh = Recognizer::new();
            let position = kept.recognize(&board, color);
            assert!(position == fresh.recognize(&board, color), "{board:?}");
            let grouped = position.groups().iter().map(|it| it.stones().len());
            assert_eq!(grouped.sum::<usize>(), board.occupied().len());
            fresh_searches += fresh.searches();
        }
        let searches = kept.searches();
        assert!(
            lines < 19 || searches * 2 < fresh_searches,
            "{searches} of {fresh_searches}"
        );
    }
}
