//! Reviews by a scripted judge.

use std::time::Duration;

use go_board::{Color, Move, Point, Size};
use go_engine::{
    Candidate, Decision, Engine, EngineError, Kind, Registry, Request, Seed, Setting, Stop, Value,
};
use go_problem::{Key, Statement, Verdict};
use go_review::{Error, Grade, Review, Reviewer};
use go_sgf::Tree;

const WORK: u64 = 10;

/// Holds that E5 is worth 10 points and C3 is worth 2, and nothing else anything.
#[derive(Clone, Copy, Default)]
struct Script {
    /// A point whose stone a first, shallow search takes for a disaster.
    mirage: Option<&'static str>,
    only_win_rates: bool,
    /// Whether it finds, from the third move on, that E5 was worth little after all.
    has_horizon: bool,
}

impl Engine for Script {
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
        let (board, color) = (request.game().board(), request.color());
        let at = |name: &str| name.parse::<Point>().unwrap();
        let (mut lead, mut taker, mut line) = (0.0, color, Vec::new());
        let mirage = self.mirage.filter(|_| request.budget() == Some(WORK));
        let mirage = mirage.filter(|&name| !board.is_empty(at(name)));
        let is_seen_through = self.has_horizon && request.game().move_count() >= 3;
        let centre = if is_seen_through { 3.0 } else { 10.0 };
        for (name, worth) in [("E5", centre), ("C3", 2.0)]
            .into_iter()
            .chain(mirage.map(|it| (it, -30.0)))
        {
            let owner = board.stone(at(name)).unwrap_or_else(|| {
                line.push(Move::Play(at(name)));
                taker = !taker;
                !taker
            });
            lead += if owner == color { worth } else { -worth };
        }
        let mut best = Candidate::new(line.first().copied().unwrap_or(Move::Pass));
        best.variation = line;
        best.win_permille = Some((500.0 + lead * 15.0) as u16);
        best.lead = (!self.only_win_rates).then_some(lead);
        Ok(Decision::play(best.mv).with_candidates(vec![best]))
    }
}

fn reviewer(script: Script) -> Reviewer {
    let mut reviewer = Reviewer::new("script", Box::new(script));
    reviewer.set_work(WORK);
    reviewer
}

fn run(reviewer: &mut Reviewer, sgf: &str) -> Result<Review, Error> {
    reviewer.review(&Tree::parse(sgf).unwrap(), &Seed::new("test"))
}

fn review(sgf: &str) -> Review {
    run(&mut reviewer(Script::default()), sgf).unwrap()
}

/// Black misses E5, and White then misses C3.
const GAME: &str = "(;SZ[9]PB[Ann]BR[3k]RE[W+R];B[aa]C[my idea](;W[ee];B[ia];W[ii];B[cg];W[];B[])(;W[bb]C[or this]))";

#[test]
fn the_summary_names_each_player_s_worst_moves() {
    insta::assert_snapshot!(review(GAME), @"
    Ann 3k vs White, 7 moves, W+R
      Assumed: chinese rules, as the record names none.
      Assumed: no komi, as the record gives none.
         1  Black A9 is a blunder that loses about 16 points; E5 is better.
            No single cause stands out, but the judge prefers E5.
         3  Black J9 is a mistake that loses about 4 points; C3 is better.
            No single cause stands out, but the judge prefers C3.
      Points that Black's mistakes lost:
        By phase: opening 20.
        By kind: no clear cause 20.
         4  White J1 is a mistake that loses about 4 points; C3 is better.
            No single cause stands out, but the judge prefers C3.
      Points that White's mistakes lost:
        By phase: opening 4.
        By kind: no clear cause 4.
    ");
}

#[test]
fn the_record_keeps_the_user_s_comments_and_variations() {
    let (before, after) = (Tree::parse(GAME).unwrap(), review(GAME).to_sgf());
    let moves = |tree: &Tree| tree.replay().unwrap().moves().collect::<Vec<_>>();
    assert_eq!(moves(&after), moves(&before));
    insta::assert_snapshot!(after);
}

#[test]
fn the_json_has_every_move_and_the_mistakes() {
    let json = review("(;SZ[9];B[aa];W[ee])").to_json();
    insta::assert_snapshot!(serde_json::to_string_pretty(&json).unwrap());
}

#[test]
fn a_loss_that_a_deeper_search_does_not_find_is_dropped() {
    let script = Script {
        mirage: Some("A9"),
        ..Script::default()
    };
    let (mut reviewer, sgf) = (reviewer(script), "(;SZ[9];B[ee];W[cg];B[aa];W[ii])");
    let loss = |review: &Review| review.to_json()["moves"][2]["points_lost"].as_f64();
    let checked = run(&mut reviewer, sgf).unwrap();
    assert_eq!((checked.mistakes(), loss(&checked)), (&[][..], Some(2.1)));
    assert_eq!(loss(&run(reviewer.set_worst(0), sgf).unwrap()), Some(30.0));
}

#[test]
fn a_chance_missed_time_after_time_is_one_lesson_for_each_player() {
    let review = review("(;SZ[9];B[aa];W[ii];B[ab];W[ih];B[ac];W[ig];B[ee])");
    assert_eq!(review.mistakes().len(), 6);
    assert_eq!(review.to_problems(Color::Black).len(), 1);
    let lessons = review.mistakes().iter().filter(|it| it.repeats().is_none());
    let found: Vec<_> = lessons.map(|it| (it.color(), it.grade())).collect();
    assert_eq!(found, Color::BOTH.map(|color| (color, Grade::Blunder)));
}

#[test]
fn a_judge_without_scores_is_read_by_its_win_rates() {
    let script = Script {
        only_win_rates: true,
        ..Script::default()
    };
    let review = run(&mut reviewer(script), GAME).unwrap();
    insta::assert_snapshot!(review.mistakes()[0], @"Black A9 is a blunder that loses about 24% in win rate; E5 is better.");
}

#[test]
fn a_loss_that_shrinks_when_the_judge_plays_on_is_no_blunder() {
    let script = Script {
        has_horizon: true,
        ..Script::default()
    };
    let review = run(&mut reviewer(script), "(;SZ[9];B[aa];W[ee])").unwrap();
    let worst = &review.mistakes()[0];
    // The gap is 16 points after one move and after two, and 2 after three. Then one line ends.
    assert_eq!(worst.points(), Some(14.3));
    assert_eq!(worst.grade(), Grade::Mistake);
}

#[test]
fn a_second_review_replaces_the_first() {
    let once = review(GAME).to_sgf().to_string();
    let sorted = |text: &str| {
        let mut letters: Vec<char> = text.chars().filter(|it| !it.is_whitespace()).collect();
        letters.sort_unstable();
        letters
    };
    // Properties may change places within a node.
    assert_eq!(sorted(&review(&once).to_sgf().to_string()), sorted(&once));
}

#[test]
fn a_line_of_the_user_s_stays_even_if_it_looks_like_the_review_s() {
    let once = review("(;SZ[9];B[aa]C[Deiri: said this is fine];W[ee])").to_sgf();
    let twice = review(&once.to_string()).to_sgf().to_string();
    assert_eq!(twice.matches("Deiri: said this is fine").count(), 1);
    assert_eq!(twice.matches("is a blunder").count(), 1);
}

#[test]
fn mistakes_become_problems_whose_answers_read_back() {
    let problems = review(GAME).to_problems(Color::Black);
    let answers = problems.iter().map(|tree| {
        let tree = Tree::parse(tree.to_string()).unwrap();
        let statement = Statement::read(&tree, go_sgf::NodeId::ROOT, None);
        let key = Key::read(&tree, &statement.ok()?).unwrap();
        Some(
            key.first_moves()
                .map(|it| (it.mv.to_string(), it.verdict))
                .collect::<Vec<_>>(),
        )
    });
    let verdicts = |right: &str, wrong: &str| {
        Some(vec![
            (right.to_owned(), Some(Verdict::Right)),
            (wrong.to_owned(), Some(Verdict::Wrong)),
        ])
    };
    assert_eq!(
        answers.collect::<Vec<_>>(),
        [verdicts("E5", "A9"), verdicts("C3", "J9")]
    );
}

#[test]
fn threads_change_nothing() {
    let mut three = reviewer(Script::default());
    for _ in 0..2 {
        three.add_judge(Box::new(Script::default()));
    }
    assert!(run(&mut three, GAME).unwrap().to_html() == review(GAME).to_html());
}

#[test]
fn set_up_stones_and_two_moves_in_a_row_are_no_one_s_loss() {
    for sgf in ["(;SZ[9];B[aa];B[ee])", "(;SZ[9];B[aa];AW[ee];W[cg])"] {
        let review = review(sgf);
        assert!(
            review.to_json()["moves"][0]["points_lost"].is_null(),
            "{sgf}"
        );
        assert_eq!(review.mistakes(), []);
    }
}

#[test]
fn names_and_comments_stay_text() {
    let markup = "</script><!--<img src=x onerror=alert(1)>\u{1b}";
    let review = review(&format!(
        "(;SZ[9]PB[{markup}]EV[{markup}];B[aa]C[{markup}])"
    ));
    let page = review.to_html();
    assert!(!page.contains("<img") && !page.contains("<!--"));
    assert_eq!(page.matches("</script>").count(), 2);
    assert!(!review.to_string().contains('\u{1b}'));
}

#[test]
fn what_cannot_be_reviewed_is_refused_with_its_cause() {
    let refusal = |sgf: &str| run(&mut reviewer(Script::default()), sgf).unwrap_err();
    assert!(matches!(refusal("(;SZ[9]AB[aa])"), Error::NoMoves));
    let endless = format!("(;SZ[9]{})", ";B[];W[]".repeat(1001));
    assert!(matches!(refusal(&endless), Error::TooLong));
    insta::assert_snapshot!(refusal("(;SZ[9];B[aa]\n;W[aa])"), @"line 2: move 2 (White A9) is illegal: the point is occupied");

    struct Mute;
    impl Engine for Mute {
        fn decide(&mut self, _: &Request) -> Result<Decision, EngineError> {
            Ok(Decision::play("E5".parse().unwrap()))
        }
    }
    let outcome = run(&mut Reviewer::new("mute", Box::new(Mute)), GAME);
    assert!(matches!(outcome, Err(Error::NoNumbers)));
}

#[test]
fn a_raised_stop_ends_the_review() {
    let (mut reviewer, stop) = (reviewer(Script::default()), Stop::new());
    reviewer.set_stop(stop.clone());
    reviewer.set_progress(move |_| stop.raise());
    assert!(matches!(run(&mut reviewer, GAME), Err(Error::Stopped)));
}

#[test]
fn the_search_s_own_value_outranks_its_candidates() {
    struct Valuer;

    impl Engine for Valuer {
        fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
            let decision = Script::default().decide(request)?;
            Ok(decision.with_value(Value::new(0.75, 1.5)))
        }
    }

    let mut reviewer = Reviewer::new("valuer", Box::new(Valuer));
    let json = run(&mut reviewer, "(;SZ[9];B[aa])").unwrap().to_json();
    // White is to move.
    assert_eq!(json["moves"][0]["black_lead"], -1.5);
    assert_eq!(json["moves"][0]["black_win_rate"], 0.25);
}

#[test]
fn a_slower_judge_is_given_less_work() {
    const TIMED: Kind = Kind::new("timed", "", |_| Ok(Box::new(Script::default())))
        .with_settings(&[Setting::number("micros", 0, 1_000_000, "")])
        .with_cost(|recipe, _| recipe.number("micros").map(Duration::from_micros));
    let work = |options: &str| {
        let recipe = Registry::new(&[TIMED]).resolve(&format!("timed:{options}").parse().unwrap());
        go_explain::usual_work(&recipe.unwrap(), Size::NINETEEN)
    };
    let options = [
        "micros=0",
        "micros=1500",
        "micros=10000",
        "micros=1000000",
        "",
    ];
    assert_eq!(options.map(work), [250, 146, 22, 4, 130]);
}
