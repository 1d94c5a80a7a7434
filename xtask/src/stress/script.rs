//! An endless run of GTP commands. Most are sound, so that games get somewhere.

use go_board::Size;
use go_engine::Stream;

/// Commands with their weights and arguments. Those that search are rare, as they are slow.
/// `C` is a colour, `V` a vertex, `N` a small number, `F` a file, and `a|b` a choice.
const COMMANDS: &[(&str, usize, &str)] = &[
    ("play", 20_000, "C V"),
    ("undo", 3000, ""),
    ("genmove", 600, "C"),
    (
        "boardsize",
        100,
        "2|3|4|5|5|6|7|7|8|9|9|10|11|12|13|14|15|16|17|18|19",
    ),
    ("clear_board", 50, ""),
    ("komi", 100, "7.5|7.5|0|0.5|-3|6|400|-400"),
    ("fixed_handicap", 200, "N"),
    ("place_free_handicap", 200, "N"),
    ("set_free_handicap", 200, "V V V"),
    (
        "kgs-rules",
        100,
        "chinese|japanese|aga|new_zealand|tromp-taylor",
    ),
    ("gogui-setup", 30, "C V C V C V"),
    ("gogui-setup_player", 30, "C"),
    ("kgs-genmove_cleanup", 50, "C"),
    ("reg_genmove", 30, "C"),
    ("final_score", 10, ""),
    ("final_status_list", 20, "dead|alive|seki"),
    ("deiri-score", 5, ""),
    ("deiri-ownership", 5, ""),
    ("loadsgf", 20, "F N"),
    ("printsgf", 20, "F|-"),
    ("time_settings", 100, "N N N"),
    ("time_left", 200, "C N N"),
    (
        "kgs-time_settings",
        100,
        "none|absolute|byoyomi|canadian N N N",
    ),
    ("kata-time_settings", 100, "fischer|fischer-capped N N N N"),
    ("lz-analyze", 20, "C N"),
    ("kata-analyze", 20, "C avoid|allow C V N ownership true"),
    ("lz-genmove_analyze", 20, "C N"),
    ("kata-genmove_analyze", 20, "C interval|minmoves|maxmoves N"),
    ("deiri-best_moves", 5, "C"),
    ("deiri-variation", 5, "C"),
    ("deiri-display", 20, "live_graphics 0|1"),
    ("attack", 20, "V"),
    ("defend", 20, "V"),
    ("connect", 20, "V V"),
    ("disconnect", 20, "V V"),
    ("owl_attack", 2, "V"),
    ("owl_defend", 2, "V"),
    ("analyze_semeai", 10, "V V"),
    ("haruka-deiri", 2, "C"),
    ("score", 10, ""),
    ("import_sgf", 10, "F"),
    ("export_sgf", 5, "F"),
    ("quit", 0, ""),
];
/// The weight of any other command that the server lists.
const OTHER: usize = 20;
/// One command in so many has an argument spoilt.
const SPOILT: usize = 6;
/// None holds a path, so files stay in the server's folder.
const NONSENSE: [&str; 16] = [
    "",
    "-1",
    "0",
    "20",
    "1e308",
    "NaN",
    "inf",
    "0.25",
    "99999999999999999999",
    "Z99",
    "I5",
    "resign",
    "黒",
    "\u{1}x\t",
    "];B[",
    "A1 A1 A1 A1",
];

pub(super) struct Script {
    /// Each with the sum of the weights up to it.
    commands: Vec<(usize, String, &'static str)>,
    stream: Stream,
    /// The last size that was asked for.
    size: Size,
}

impl Script {
    /// `names` is the answer to `list_commands`.
    pub(super) fn new(names: &str, stream: Stream) -> Script {
        let mut total = 0;
        let command = |name: &str| {
            let known = COMMANDS.iter().find(|it| it.0 == name);
            let &(_, weight, arguments) = known.unwrap_or(&("", OTHER, ""));
            total += weight;
            (total, name.to_owned(), arguments)
        };
        Script {
            commands: names.lines().chain(["no-such"]).map(command).collect(),
            stream,
            size: Size::NINETEEN,
        }
    }

    fn one_of(&mut self, words: &[&str]) -> String {
        words[self.stream.below(words.len())].to_owned()
    }

    fn word(&mut self, form: &str) -> String {
        let choice = self.one_of(&form.split('|').collect::<Vec<_>>());
        match choice.as_str() {
            "C" => self.one_of(&["b", "w", "b", "w", "Black", "WHITE"]),
            "N" => self.stream.below(12).to_string(),
            "F" => self.one_of(&["one.sgf", "two.sgf.gz"]),
            "V" => {
                let place = self.stream.below(self.size.area() + 2);
                let point = self.size.points().iter().nth(place);
                point.map_or("pass".to_owned(), |point| point.to_string())
            }
            _ => choice,
        }
    }
}

impl Iterator for Script {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let draw = self.stream.below(self.commands.last()?.0);
        let (_, name, arguments) = self.commands.iter().find(|it| draw < it.0)?.clone();
        let mut words = vec![name];
        words.extend(arguments.split_whitespace().map(|form| self.word(form)));
        if self.stream.below(SPOILT) == 0 {
            let place = 1 + self.stream.below(words.len());
            words.resize(words.len().max(place + 1), String::new());
            words[place] = self.one_of(&NONSENSE);
        }
        if words[0] == "boardsize" {
            self.size = words[1].parse().unwrap_or(self.size);
        }
        Some(words.join(" "))
    }
}
