//! A run's state: the batches done and then the descent's numbers, in four bytes each.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::descent::Descent;
use crate::files;

pub(super) fn save(path: &Path, done: usize, descent: &mut Descent) -> Result<()> {
    let numbers = descent.numbers().flat_map(|it| it.to_le_bytes());
    files::replace(
        path,
        &(done as u32)
            .to_le_bytes()
            .into_iter()
            .chain(numbers)
            .collect::<Vec<_>>(),
    )
}

/// The batches done; none if there is no checkpoint.
pub(super) fn resume(path: &Path, descent: &mut Descent) -> Result<usize> {
    if !path.exists() {
        return Ok(0);
    }
    let bytes = fs::read(path).with_context(|| path.display().to_string())?;
    ensure!(
        bytes.len() == 4 + 4 * descent.numbers().count(),
        "{}: not a checkpoint",
        path.display()
    );
    let (words, _) = bytes.as_chunks::<4>();
    descent
        .numbers()
        .zip(&words[1..])
        .for_each(|(number, word)| *number = f32::from_le_bytes(*word));
    Ok(u32::from_le_bytes(words[0]) as usize)
}

#[cfg(test)]
mod tests {
    use go_net::training::Weights;

    use super::*;

    #[test]
    fn a_checkpoint_holds_the_whole_descent() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut before) = (
            folder.path().join("net.partial"),
            Descent::new(Weights::zeroed()),
        );
        before
            .numbers()
            .enumerate()
            .for_each(|(at, number)| *number = at as f32 / 7.0);
        save(&path, 250, &mut before).unwrap();
        let mut after = Descent::new(Weights::zeroed());
        assert_eq!(resume(&path, &mut after).unwrap(), 250);
        assert!(after.numbers().eq(before.numbers()));
        fs::write(&path, "cut short").unwrap();
        assert!(
            resume(&path, &mut after)
                .unwrap_err()
                .to_string()
                .ends_with("not a checkpoint")
        );
    }
}
