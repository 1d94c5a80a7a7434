//! The engine's side of the protocol.

mod call;
mod command;
mod input;
mod play;
mod record;
mod score;
mod session;
mod setup;
mod time;

use std::io::{self, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use go_board::{Komi, Rules, Size};
use go_engine::{Engine, Seed, Stop};

use crate::join;
pub use call::Call;
pub use command::{Command, Failure, Reply};
use input::Line;
use session::Session;

/// Commands about the server itself, which come first in `list_commands`.
const ADMINISTRATIVE: [&str; 8] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "gogui-interrupt",
    "gogui-analyze_commands",
];

/// A GTP server for one engine. It starts on an empty 19x19 board.
pub struct Server {
    name: String,
    version: String,
    session: Session,
    commands: Vec<Command>,
}

impl Server {
    /// The longest command, in bytes without its comment. A longer one fails.
    pub const MAX_LINE: usize = 64 * 1024;
    /// The time that each move is taken to lose on its way to the referee.
    pub const DEFAULT_LAG: Duration = Duration::from_millis(250);

    /// A server with the standard commands. Scoring needs an engine that can
    /// [assess](Engine::assess).
    pub fn new(engine: impl Engine + 'static) -> Server {
        let groups = [
            setup::commands,
            play::commands,
            score::commands,
            record::commands,
            time::commands,
        ];
        Server {
            name: "Deiri".to_owned(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            session: Session::new(Box::new(engine)),
            commands: groups.iter().flat_map(|group| group()).collect(),
        }
    }

    /// Sets the answers to `name` and `version`.
    #[must_use]
    pub fn with_name(mut self, name: impl Into<String>, version: impl Into<String>) -> Server {
        (self.name, self.version) = (name.into(), version.into());
        self
    }

    /// Plays every game from this seed. Without one, each game draws and logs its own.
    #[must_use]
    pub fn with_seed(mut self, seed: Seed) -> Server {
        self.session.given_seed = Some(seed);
        self
    }

    /// Sets the rules and their usual komi. Only once rules are named, here or by
    /// `kgs-rules`, does `play` refuse a superko.
    #[must_use]
    pub fn with_rules(mut self, rules: Rules) -> Server {
        self.session.set_rules(rules);
        self.with_komi(rules.usual_komi(0))
    }

    /// Sets the komi until the controller sends one.
    #[must_use]
    pub fn with_komi(mut self, komi: Komi) -> Server {
        self.session.game_mut().set_komi(komi);
        self
    }

    /// Sets the board size until the controller sends one.
    #[must_use]
    pub fn with_size(mut self, size: Size) -> Server {
        self.session.new_game(size);
        self
    }

    /// Replaces [`DEFAULT_LAG`](Server::DEFAULT_LAG).
    #[must_use]
    pub fn with_lag(mut self, lag: Duration) -> Server {
        self.session.time.lag = lag;
        self
    }

    /// Adds a command, replacing a game command of the same name.
    #[must_use]
    pub fn with_command(mut self, command: Command) -> Server {
        self.commands.retain(|own| own.name != command.name);
        if !ADMINISTRATIVE.contains(&command.name) {
            self.commands.push(command);
        }
        self
    }

    /// Adds several commands.
    #[must_use]
    pub fn with_commands(self, commands: impl IntoIterator<Item = Command>) -> Server {
        commands.into_iter().fold(self, Server::with_command)
    }

    /// Answers commands until `quit`, the end of the input or a closed output.
    ///
    /// A thread reads ahead so that it can interrupt a search. After `quit` it
    /// ends with the next line or the end of the input.
    pub fn serve(
        &mut self,
        input: impl Read + Send + 'static,
        mut output: impl Write,
    ) -> io::Result<()> {
        for received in input::read_ahead(input)? {
            let (line, stop) = received?;
            let response = frame(line.id(), &self.answer(&line, stop));
            let sent = output.write_all(response.as_bytes());
            match sent.and_then(|()| output.flush()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
                sent => sent?,
            }
            if matches!(line.command(), Ok(("quit", _))) {
                break;
            }
        }
        Ok(())
    }

    /// Runs the first command in this text and gives its reply, without framing.
    pub fn execute(&mut self, command: &str) -> Reply {
        match input::next_command(&mut command.as_bytes(), || {})? {
            Some(line) => self.answer(&line, Stop::new()),
            None => Err(Failure::new("unknown command")),
        }
    }

    fn answer(&mut self, line: &Line, stop: Stop) -> Reply {
        let (name, arguments) = line.command()?;
        let names = || (ADMINISTRATIVE.into_iter()).chain(self.commands.iter().map(|own| own.name));
        Ok(match name {
            "protocol_version" => "2".to_owned(),
            "name" => self.name.clone(),
            "version" => self.version.clone(),
            "known_command" => {
                let wanted = input::first_word(arguments).0;
                names().any(|name| name == wanted).to_string()
            }
            "list_commands" => join(names(), "\n"),
            "quit" | "gogui-interrupt" => String::new(),
            "gogui-analyze_commands" => join(self.commands.iter().flat_map(|own| &own.menu), "\n"),
            _ => {
                let command = self.commands.iter_mut().find(|own| own.name == name);
                let run = &mut command.ok_or_else(|| Failure::new("unknown command"))?.run;
                let mut call = Call::new(&mut self.session, arguments, stop);
                // A fault in one search should not forfeit the game on a server.
                panic::catch_unwind(AssertUnwindSafe(|| run(&mut call)))
                    .unwrap_or_else(|_| Err(Failure::new("internal error")))?
            }
        })
    }
}

/// A whole response. A blank line in the text would end it early, so none is kept.
fn frame(id: &str, reply: &Reply) -> String {
    let (sign, text) = match reply {
        Ok(text) => ('=', text.as_str()),
        Err(failure) => ('?', failure.message()),
    };
    let text = text.replace(|c: char| c.is_control() && c != '\n', " ");
    let lines = (text.split('\n').enumerate())
        .filter(|(number, line)| *number == 0 || !line.trim().is_empty())
        .map(|(_, line)| line);
    format!("{sign}{id} {}\n\n", join(lines, "\n"))
}
