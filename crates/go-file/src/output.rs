//! Telling Deiri's own outputs from everything else.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use flate2::{Compression, Crc};

use crate::error::{Cause, Error, at};

/// How far into a file its seal may lie.
const HEAD_BYTES: u64 = 256;
const SUM_DIGITS: usize = 8;

/// A file to write results to. It may be missing, empty, or an earlier output of the same kind.
///
/// Each output carries a seal with its kind and a checksum, so one that someone has added to
/// is no longer Deiri's to replace.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    kind: &'static str,
    force: bool,
}

impl Output {
    /// Refuses at once what [`write`](Output::write) would. `kind` is a noun such as `review`,
    /// and with `force` any regular file is replaced.
    pub fn new(path: &Path, kind: &'static str, force: bool) -> Result<Output, Error> {
        let path = path.to_owned();
        let output = Output { path, kind, force };
        crate::check(&output.path)?;
        output.guard()?;
        Ok(output)
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes `head`, the seal and `rest`, [packed](pack). The head is a few words that open a
    /// comment or the like, and the seal has only letters, digits, spaces and a colon.
    pub fn write(&self, head: &str, rest: &str) -> Result<(), Error> {
        self.guard()?;
        let mut crc = Crc::new();
        let label = self.label();
        [head, &label, rest]
            .map(str::as_bytes)
            .iter()
            .for_each(|it| crc.update(it));
        let text = format!("{head}{label}{:0SUM_DIGITS$x}{rest}", crc.sum());
        crate::replace(&self.path, &pack(&self.path, &text)?)
    }

    fn label(&self) -> String {
        format!("Deiri {}:", self.kind)
    }

    fn guard(&self) -> Result<(), Error> {
        at(&self.path, || {
            let is_free = !fs::metadata(&self.path).is_ok_and(|it| it.len() > 0);
            if is_free || self.force || self.is_sealed().unwrap_or(false) {
                return Ok(());
            }
            Err(Cause::Occupied(self.kind))
        })
    }

    fn is_sealed(&self) -> io::Result<bool> {
        let file = File::open(&self.path)?;
        let mut text: Box<dyn Read> = match is_packed(&self.path) {
            true => Box::new(MultiGzDecoder::new(file)),
            false => Box::new(file),
        };
        let (mut head, label) = (Vec::new(), self.label());
        text.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let mut places = head.windows(label.len() + SUM_DIGITS);
        let Some(start) = places.position(|it| it.starts_with(label.as_bytes())) else {
            return Ok(false);
        };
        let sum: Vec<u8> = head
            .drain(start + label.len()..start + label.len() + SUM_DIGITS)
            .collect();
        let mut checked = flate2::CrcReader::new(head.chain(text));
        io::copy(&mut checked, &mut io::sink())?;
        Ok(sum == format!("{:0SUM_DIGITS$x}", checked.crc().sum()).as_bytes())
    }
}

fn is_packed(path: &Path) -> bool {
    (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("gz"))
}

/// The text, gzipped if the file's name ends in `.gz`.
pub fn pack<'a>(path: &Path, text: &'a str) -> Result<Cow<'a, [u8]>, Error> {
    if !is_packed(path) {
        return Ok(text.as_bytes().into());
    }
    at(path, || {
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        packer.write_all(text.as_bytes())?;
        Ok(packer.finish()?.into())
    })
}
