//! A GTP program that does as its arguments say. It needs only the standard library.
//!
//! Each argument is `COMMAND=STEP|STEP|...`: the command is listed, and takes its steps
//! in turn, repeating the last. A step is the text of a success, or one of:
//!
//! | Step | What it does |
//! | --- | --- |
//! | `?TEXT` | fails |
//! | `!crash`, `!hang`, `!flood` | exits, sleeps, or prints without end |
//! | `!once STEP FILE TEXT` | `STEP` if it can create the file, and otherwise `TEXT` |
//! | `!raw TEXT` | prints just that, with `~` for a line break |
//! | `!burn` | uses some CPU time and passes |
//! | `!stream TEXT` | streams that line until the next command |
//! | `!pid`, `!fork` | gives its own id, or that of a new child that hangs |
//!
//! The step of `start` runs before any command. `transcript` gives the commands so far.

use std::io::{BufRead, Write};
use std::time::Duration;
use std::{env, fs, hint, io, process, thread};

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let mut script: Vec<(&str, Vec<&str>)> = (arguments.iter())
        .filter_map(|argument| argument.split_once('='))
        .map(|(command, steps)| (command, steps.rsplit('|').collect()))
        .collect();
    let listed: Vec<_> = script.iter().map(|&(command, _)| command).collect();
    let mut next_step = |name: &str| {
        let (_, steps) = script.iter_mut().find(|(command, _)| *command == name)?;
        if steps.len() > 1 {
            steps.pop()
        } else {
            Some(steps[0])
        }
    };
    if let Some(step) = next_step("start") {
        perform(step);
    }
    let (mut transcript, mut streaming) = (Vec::new(), false);
    for line in io::stdin().lock().lines().map_while(Result::ok) {
        if streaming {
            println!();
        }
        let name = line.split(' ').next().unwrap();
        let step = next_step(name);
        streaming = step.is_some_and(|step| step.starts_with("!stream"));
        match (step, name) {
            (Some(step), _) => perform(step),
            (_, "list_commands") => perform(&format!("play\n{}", listed.join("\n"))),
            (_, "transcript") => perform(&transcript.split_off(0).join("; ")),
            (_, "quit") => return perform(""),
            _ => perform(""),
        }
        if !["list_commands", "transcript"].contains(&name) {
            transcript.push(line);
        }
    }
}

fn perform(step: &str) {
    match step.split_once(' ').unwrap_or((step, "")) {
        ("!crash", _) => {
            eprintln!("{}out of cheese", "noise\n".repeat(50_000));
            process::exit(3);
        }
        ("!hang", _) => thread::sleep(Duration::from_secs(600)),
        ("!flood", _) => while write!(io::stdout(), "= {:9999}.", "").is_ok() {},
        ("!once", rest) => {
            let words: Vec<_> = rest.splitn(3, ' ').collect();
            perform(
                words[if fs::File::create_new(words[1]).is_ok() {
                    0
                } else {
                    2
                }],
            );
        }
        ("!raw", text) => print!("{}", text.replace('~', "\r\n")),
        ("!burn", _) => {
            (0..20_000_000_u64).for_each(|number| _ = hint::black_box(number));
            perform("pass");
        }
        ("!stream", text) => println!("=\n{text}"),
        ("!pid", _) => perform(&process::id().to_string()),
        ("!fork", _) => {
            let mut command = process::Command::new(env::current_exe().unwrap());
            let mut child = command.arg("start=!hang").spawn().unwrap();
            perform(&child.id().to_string());
            thread::spawn(move || child.wait());
        }
        _ if step.starts_with('?') => println!("? {}\n", &step[1..]),
        _ => println!("= {step}\n"),
    }
}
