//! The console, with its input piped.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::deiri;
use crate::matches::mock;

/// What a session that succeeds prints. Commas part the lines typed.
fn session(folder: &Path, args: &str, typed: &str) -> String {
    let run = deiri(
        folder,
        &args.split(' ').collect::<Vec<_>>(),
        &typed.replace(',', "\n"),
    );
    assert_eq!((run.status, run.stderr.as_str()), (0, ""), "{}", run.stdout);
    run.stdout
}

/// The same on 5x5 as Black, against a program that answers from a script.
fn against(script: &str, typed: &str) -> crate::Run {
    let (folder, engine) = (
        tempdir().unwrap(),
        format!("gtp:{}", mock::command_line(script)),
    );
    let args = ["-s", "5", "-white", "-komi", "0.5", "--engine", &engine];
    let mut run = deiri(folder.path(), &args, &typed.replace(',', "\n"));
    run.stdout = run.stdout.replace(&engine, "SCRIPT");
    run
}

fn last_board(transcript: &str) -> &str {
    transcript
        .split("\n\n")
        .filter(|part| part.starts_with("   a b"))
        .last()
        .unwrap()
}

/// Black takes the left, and White the right but for one hopeless stone on a1.
const WALLS: &str = "genmove=D3|D4|D2|D5|D1|A5|pass final_status_list=A5";

/// The judge's words change whenever its network is trained.
fn without_advice(transcript: &str) -> String {
    let mut is_advice = false;
    let lines = transcript.split_inclusive('\n').filter(|line| {
        let is_prompt = line.contains("> ");
        if is_prompt {
            is_advice = line.ends_with("> why\n") || line.ends_with("> hint\n");
        }
        is_prompt || !is_advice
    });
    lines.collect()
}

#[test]
fn advice_comes_from_the_judge_in_the_console_s_names() {
    let folder = tempdir().unwrap();
    let game = "(;SZ[9]KM[7.5]AB[cb][cc][cd][ce][da][eb][ec][ed][ee][bg]AW[db][dc][dd][de][dg][eg][gg][gc][gd][fe][fd][fc]PL[B])";
    std::fs::write(folder.path().join("g.sgf"), game).unwrap();
    let flags = "--load g.sgf --engine random --seed 1 --teach";
    let transcript = session(folder.path(), flags, "hint,a9,yes,a9,no,why,review");
    for words in [
        "Hint: d6 captures the 4 white stones at d5.",
        " 5 . . # @ # O . . . 5",
        "Careful: a9 loses about",
        "After it, ",
        "In its own words: a random point",
        "Move 1: Black a9 is a ",
        "To practise: ",
    ] {
        assert!(transcript.contains(words), "{words} in {transcript}");
    }
    assert_eq!(transcript.matches("Take it back?").count(), 2);
    assert!(!transcript.contains("playout"));
}

#[test]
fn a_rank_is_suggested_and_can_be_chosen_in_the_game() {
    let folder = tempdir().unwrap();
    let transcript = session(
        folder.path(),
        "--color black --seed 1",
        "rank 40k,rank 9d,rank 18 kyu,e5,resign,review",
    );
    for words in [
        "type your rank",
        "from 30k to 9d",
        "30k to 7d",
        "You now play mcts at 18k",
        "no clear mistake",
    ] {
        assert!(transcript.contains(words), "{words} in {transcript}");
    }
    assert!(
        deiri(folder.path(), &["verify", "deiri-1.sgf"], "")
            .stdout
            .contains("verified")
    );
    assert!(
        session(folder.path(), "--engine haruka --rank 30k -white", "").contains("level 1 of 5")
    );
}

#[test]
fn a_whole_game() {
    let typed = "help,c3, C 2 ,c3,i4,f1,c4 c5,pas,,c4,c1,c5,why,score,done,pass,pass,done";
    insta::assert_snapshot!(without_advice(&against(WALLS, typed).stdout));
}

#[test]
fn a_seeded_game_with_a_hint_an_undo_and_a_resignation() {
    let folder = tempdir().unwrap();
    let transcript = session(
        folder.path(),
        "-s 5 --engine random --seed 1 --coords gtp",
        "undo,why,hint,a1,undo,.",
    );
    let (play, _) = transcript.split_once("White's move> .").unwrap();
    insta::assert_snapshot!(without_advice(play));
    assert!(
        transcript.contains("It is too early to count. As an estimate,")
            && transcript.contains("Black wins by resignation (B+R)")
    );
}

#[test]
fn the_players_marks_can_be_changed_and_disputed() {
    let transcript = against(WALLS, "c3,c2,c4,c1,c5,pass,pass,b2,d3,a1,done,pass,done").stdout;
    assert!(
        transcript.contains("You cannot mark that: there is no stone on b2."),
        "{transcript}"
    );
    assert!(
        transcript.contains("Marked as dead (x, o): a1, d5 (5 stones)."),
        "{transcript}"
    );
    assert!(
        transcript.contains("White disagrees, so play goes on"),
        "{transcript}"
    );
    assert!(
        transcript.contains("Result: Black wins by 4.5 (B+4.5)."),
        "{transcript}"
    );
}

#[test]
fn the_programs_marks_can_be_disputed() {
    let transcript = against("genmove=pass final_status_list=C3", "c3,pass,c3,dispute,.").stdout;
    assert!(
        transcript.contains("White marks c3 as dead."),
        "{transcript}"
    );
    assert!(
        transcript.contains("Dead stones> dispute\nWhite passes."),
        "{transcript}"
    );
}

#[test]
fn wallypluss_flags_mean_the_usual_ones() {
    let folder = tempdir().unwrap();
    let opening = |args: &str| {
        session(folder.path(), &format!("{args} --engine random"), "")
            .lines()
            .next()
            .unwrap()
            .to_owned()
    };
    let handicap = "You play Black (#) and random plays White (O): 13x13, chinese rules, komi -2.5, handicap 4.";
    assert_eq!(opening("-s 13 -handicap 4 -komi -2.5 -white"), handicap);
    assert_eq!(
        opening("--size 13 --handicap 4 --komi=-2.5 --color black"),
        handicap
    );
    assert_eq!(
        opening("-even -handicap 4"),
        "You play White (O) and random plays Black (#): 9x9, chinese rules, komi 7.5."
    );
    assert!(
        session(folder.path(), "-white --level 2", "")
            .contains("mcts at level 2 of 10 (about 16k) plays White")
    );
    assert_eq!(
        session(folder.path(), "-v", ""),
        session(folder.path(), "--version", "")
    );
    assert!(session(folder.path(), "-h", "").contains("-handicap, -even"));
    assert_eq!(
        session(folder.path(), "-gtp -white -handicap 3", "protocol_version"),
        "= 2\n\n"
    );
    assert_eq!(deiri(folder.path(), &["-handicap", "81"], "").status, 2);
}

#[test]
fn the_end_of_input_saves_a_game_that_resumes_as_if_never_left() {
    let (folder, args) = (tempdir().unwrap(), "-white --engine random --seed 7");
    let first = session(folder.path(), args, "e5,c3");
    assert!(first.ends_with("--load deiri-1.sgf\n"), "{first}");
    let resumed = session(folder.path(), "--load deiri-1.sgf", "g7,quit");
    assert!(
        resumed.starts_with("You play Black (#) and random") && resumed.ends_with("deiri-1.sgf\n"),
        "{resumed}"
    );
    let unbroken = session(folder.path(), args, "e5,c3,g7");
    assert_eq!(last_board(&resumed), last_board(&unbroken));
    assert!(unbroken.ends_with("deiri-2.sgf\n"), "{unbroken}");
    assert_eq!(
        deiri(folder.path(), &["verify", "deiri-1.sgf"], "").status,
        0
    );
}

#[test]
fn no_file_is_replaced_unasked() {
    let folder = tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let lesson = "(;SZ[9]C[a teacher's notes];B[ee])";
    for name in ["lesson.sgf", "Notes.txt"] {
        fs::write(folder.path().join(name), lesson).unwrap();
    }
    let transcript = session(
        folder.path(),
        "--load lesson.sgf --engine random",
        "c3,save Notes.txt,save no/such.sgf",
    );
    assert!(
        transcript.starts_with("You play White")
            && transcript.contains("Notes.txt exists; type save!"),
        "{transcript}"
    );
    assert_eq!([read("lesson.sgf"), read("Notes.txt")], [lesson, lesson]);
    assert!(read("deiri-1.sgf").contains("a teacher's notes"));
    session(folder.path(), "--load deiri-1.sgf", "SAVE! Notes.txt");
    assert_eq!(read("Notes.txt"), read("deiri-1.sgf"));
}

#[test]
fn a_program_that_crashes_does_not_take_the_game_with_it() {
    let run = against("genmove=D3|!crash", "c3,c2");
    assert_eq!(run.status, 1);
    assert!(run.stdout.ends_with("--load deiri-1.sgf\n") && run.stderr.contains("out of cheese"));
}

#[test]
#[cfg(unix)]
fn ctrl_c_saves_the_game_at_the_prompt_and_during_a_search() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    for (script, cue) in [("genmove=D3", "White plays"), ("genmove=!hang", "move> e5")] {
        let (folder, engine) = (
            tempdir().unwrap(),
            format!("gtp:{}", mock::command_line(script)),
        );
        let mut command = crate::binary(folder.path());
        command.args(["-white", "--engine", &engine]);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "e5").unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .map(Result::unwrap);
        lines.find(|line| line.contains(cue)).unwrap();
        crate::signal(&child, "INT");
        assert!(lines.last().unwrap().ends_with("--load deiri-1.sgf"));
        assert!(child.wait().unwrap().success());
        assert!(
            fs::read_to_string(folder.path().join("deiri-1.sgf"))
                .unwrap()
                .contains("B[ee]")
        );
    }
}

#[test]
#[cfg(unix)]
fn the_command_that_resumes_can_be_pasted() {
    let folder = tempdir().unwrap();
    let transcript = session(folder.path(), "--engine random", "save my game.sgf");
    assert!(
        transcript.ends_with("--load 'my game.sgf'\n"),
        "{transcript}"
    );
}

#[test]
fn the_opponent_is_named_by_its_real_strength() {
    for (engine, name) in [
        ("mc:level=1", "mc at level 1 of 5 (about 30k)"),
        ("mc:playouts=30", "mc at 30 playouts"),
    ] {
        let folder = tempdir().unwrap();
        let transcript = session(folder.path(), &format!("-s 5 --engine {engine}"), "");
        assert!(
            transcript.contains(&format!("{name} plays Black")),
            "{transcript}"
        );
        let saved = fs::read_to_string(folder.path().join("deiri-1.sgf")).unwrap();
        assert!(saved.contains(&format!("PB[{name}]")), "{saved}");
    }
}
