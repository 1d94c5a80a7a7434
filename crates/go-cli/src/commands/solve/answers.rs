//! The file of answers, which is also written when the run is interrupted.

use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use go_file::{Output, Shown};
use go_sgf::Tree;

pub(super) const KIND: &str = "file of answers";

pub(super) struct Answers {
    output: Output,
    unsaved: Mutex<Vec<Tree>>,
}

impl Answers {
    fn new(output: Output) -> Answers {
        Answers {
            output,
            unsaved: Mutex::default(),
        }
    }

    /// A search cannot be stopped, so the signal's handler saves and ends the program.
    pub(super) fn saved_on_interrupt(output: Output) -> Arc<Answers> {
        let answers = Arc::new(Answers::new(output));
        let shared = Arc::clone(&answers);
        crate::signals::handle(move || {
            let unsaved = shared.unsaved();
            tracing::error!("interrupted{}", shared.save_part(&unsaved));
            std::process::exit(1);
        });
        answers
    }

    pub(super) fn add(&self, answer: Tree) {
        self.unsaved().push(answer);
    }

    pub(super) fn save(&self) -> Result<(), go_sgf::Error> {
        // The lock is held throughout, so that a signal waits for the file.
        let mut unsaved = self.unsaved();
        match mem::take(&mut *unsaved) {
            trees if trees.is_empty() => Ok(()),
            trees => go_sgf::save_as(&self.output, &trees),
        }
    }

    /// Says what became of the answers. A part never replaces what may be a whole.
    fn save_part(&self, unsaved: &[Tree]) -> String {
        let path = self.output.path().shown();
        if unsaved.is_empty() {
            String::new()
        } else if self.output.path().exists() {
            format!("; {path} is left as it was")
        } else if let Err(error) = go_sgf::save_as(&self.output, unsaved) {
            format!("; {error}")
        } else {
            format!("; {path} has the answers so far")
        }
    }

    fn unsaved(&self) -> MutexGuard<'_, Vec<Tree>> {
        self.unsaved.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_is_saved_only_where_it_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let answers =
            Answers::new(Output::new(&folder.path().join("answers.sgf"), KIND, false).unwrap());
        let save = |count| answers.save_part(&[Tree::new(), Tree::new()][..count]);
        assert_eq!(save(0), "");
        assert!(save(2).ends_with("has the answers so far"));
        assert!(save(1).ends_with("is left as it was"));
        assert_eq!(go_sgf::read(answers.output.path()).unwrap().len(), 2);
    }
}
