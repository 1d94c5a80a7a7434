//! Commands and their replies.

use std::fmt;

use super::Call;

/// The text of a successful response, or why the command failed.
pub type Reply = Result<String, Failure>;

/// The message of a `?` response. Any error converts to one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure(String);

impl Failure {
    /// A failure with this message.
    pub fn new(message: impl Into<String>) -> Failure {
        Failure(message.into())
    }

    /// What the controller is told.
    pub fn message(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure(error.to_string())
    }
}

type Run = Box<dyn FnMut(&mut Call) -> Reply>;

/// A command for a [`Server`](super::Server). Its closure may keep state, and
/// several may share some through an `Rc<RefCell<_>>`.
pub struct Command {
    pub(super) name: &'static str,
    pub(super) menu: Vec<String>,
    pub(super) run: Run,
}

impl Command {
    /// A command of this name, which is one word.
    pub fn new(name: &'static str, run: impl FnMut(&mut Call) -> Reply + 'static) -> Command {
        Command {
            name,
            menu: Vec::new(),
            run: Box::new(run),
        }
    }

    /// Lists it in `gogui-analyze_commands`, with GoGui's type of response (such as
    /// `plist`), a label and its arguments (such as `%p`). It may be listed more than once.
    #[must_use]
    pub fn in_gogui(mut self, response: &str, label: &str, arguments: &str) -> Command {
        let entry = format!(
            "{response}/{}/{} {arguments}",
            label.replace('/', " "),
            self.name
        );
        self.menu.push(entry.trim_end().to_owned());
        self
    }

    /// A command whose success has no text.
    pub(super) fn silent(name: &'static str, run: fn(&mut Call) -> Result<(), Failure>) -> Command {
        Command::new(name, move |call| run(call).map(|()| String::new()))
    }
}
