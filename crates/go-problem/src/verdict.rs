//! How authors call a move right or wrong.

use go_sgf::Node;

/// What an author says of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It solves the problem.
    Right,
    /// It fails.
    Wrong,
}

/// What may stand before a verdict in its sentence.
const LEAD_INS: [&str; 7] = [
    "yes, ", "no, ", "this is ", "that is ", "that's ", "also ", "the ",
];
/// What may follow it.
const TAILS: [&str; 7] = [
    " answer",
    " solution",
    " too",
    " move",
    " line",
    " as well",
    " diagram",
];
const WORDS: [(Verdict, &[&str]); 2] = [
    (
        Verdict::Wrong,
        &[
            "wrong",
            "incorrect",
            "not correct",
            "not right",
            "failure",
            "failed",
            "fails",
            "fail",
            "mistake",
        ],
    ),
    (
        Verdict::Right,
        &["correct", "right", "solution", "success", "solved"],
    ),
];
/// Chinese, Japanese and Korean, which need no space after a word.
const CHARACTERS: [(Verdict, &[&str]); 2] = [
    (
        Verdict::Wrong,
        &[
            "失败",
            "失敗",
            "错误",
            "錯誤",
            "不正解",
            "不正确",
            "실패",
            "오답",
        ],
    ),
    (
        Verdict::Right,
        &["正解", "正确", "正確", "成功", "정해", "정답"],
    ),
];

impl Verdict {
    /// The verdict in a node's comment or name. Move annotations count on the solver's own moves.
    pub(crate) fn of(node: Node, is_solver_s: bool) -> Option<Verdict> {
        let has = |name| is_solver_s && node.get(name).is_some();
        let mut texts = node.comment().into_iter().chain(node.text("N"));
        (texts.find_map(|text| Verdict::in_words(&text)))
            .or(has("BM").then_some(Verdict::Wrong))
            .or(has("TE").then_some(Verdict::Right))
    }

    /// A verdict is a clause of its own, so that "the correct move was A" and "the upper right"
    /// are none. Problem servers put RIGHT anywhere.
    fn in_words(text: &str) -> Option<Verdict> {
        let in_clause = |clause: &str| {
            let lower = clause.trim().to_lowercase();
            let bare = LEAD_INS.iter().fold(lower.as_str(), |text, it| {
                text.strip_prefix(it).unwrap_or(text)
            });
            let bare = bare
                .split([',', '(', '-'])
                .next()?
                .trim_end_matches(|it: char| !it.is_alphabetic());
            let bare = TAILS
                .iter()
                .fold(bare, |text, it| text.strip_suffix(it).unwrap_or(text));
            let english = WORDS.iter().find(|it| it.1.contains(&bare));
            let other = CHARACTERS
                .iter()
                .find(|it| it.1.iter().any(|word| bare.starts_with(word)));
            english.or(other).map(|it| it.0)
        };
        (text.contains("RIGHT").then_some(Verdict::Right)).or_else(|| {
            text.split(['.', '!', ':', ';', '\n', '。', '！'])
                .find_map(in_clause)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{self, Right, Wrong};

    #[test]
    fn a_verdict_is_a_clause_of_its_own() {
        for (text, verdict) in [
            ("Correct", Some(Right)),
            ("Also correct, but it leaves a ko threat.", Some(Right)),
            ("White dies. This is the correct answer!", Some(Right)),
            ("Well doneRIGHT", Some(Right)),
            ("Solution 1", Some(Right)),
            ("正解図", Some(Right)),
            ("Incorrect: White lives.", Some(Wrong)),
            ("No, that's not right", Some(Wrong)),
            ("不正解", Some(Wrong)),
            ("The correct move was A.", None),
            ("White lives in the upper right.", None),
            ("Right side stones die", None),
        ] {
            assert_eq!(Verdict::in_words(text), verdict, "{text}");
        }
    }
}
