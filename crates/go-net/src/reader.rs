//! The words and numbers of KataGo's model format.

use std::io::{self, BufRead, BufReader, Read};
use std::str::FromStr;

use flate2::bufread::MultiGzDecoder;

use crate::LoadError;

/// Five times the width of any published network.
const MOST_CHANNELS: usize = 8192;
const MOST_WEIGHTS: usize = 400_000_000;
const MOST_LAYERS: usize = 20_000;
const LONGEST_WORD: usize = 256;
const LONGEST_SPACE: usize = 4096;
const BINARY: &[u8] = b"@BIN@";

pub(crate) type Result<T> = std::result::Result<T, LoadError>;

pub(crate) struct Reader<'a> {
    input: BufReader<MultiGzDecoder<&'a [u8]>>,
    word: Vec<u8>,
    layer: String,
    layers: usize,
    pub(crate) weights: usize,
    pub(crate) version: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(file: &'a [u8]) -> Result<Reader<'a>> {
        let decoder = MultiGzDecoder::new(file);
        decoder.header().ok_or(LoadError::NotGzip)?;
        Ok(Reader {
            input: BufReader::with_capacity(1 << 16, decoder),
            word: Vec::new(),
            layer: "the header".to_owned(),
            layers: 0,
            weights: 0,
            version: 0,
        })
    }

    pub(crate) fn damaged(&self, cause: impl Into<String>) -> LoadError {
        LoadError::Damaged {
            layer: self.layer.clone(),
            cause: cause.into(),
        }
    }

    fn unreadable(&self, error: &io::Error) -> LoadError {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => self.damaged("the file ends early"),
            _ => self.damaged(error.to_string()),
        }
    }

    /// Reads the next word, or the mark before binary numbers. It is empty at the end.
    fn advance(&mut self) -> Result<()> {
        self.word.clear();
        for _ in 0..LONGEST_SPACE {
            let byte = match self.input.fill_buf() {
                Ok([]) => return Ok(()),
                Ok([byte, ..]) => *byte,
                Err(error) => return Err(self.unreadable(&error)),
            };
            self.input.consume(1);
            if !byte.is_ascii_whitespace() {
                self.word.push(byte);
            } else if !self.word.is_empty() {
                return Ok(());
            }
            if self.word == BINARY {
                return Ok(());
            }
            if self.word.len() > LONGEST_WORD {
                break;
            }
        }
        Err(self.damaged("a word or gap is far too long"))
    }

    fn parse<T: FromStr>(&self, expected: &str) -> Result<T> {
        let word = String::from_utf8_lossy(&self.word);
        if word.is_empty() {
            return Err(self.damaged("the file ends early"));
        }
        (word.parse()).map_err(|_| self.damaged(format!("{word:?} stands where {expected} should")))
    }

    pub(crate) fn word(&mut self) -> Result<String> {
        self.advance()?;
        self.parse("a word")
    }

    /// Reads the name that starts a layer.
    pub(crate) fn layer(&mut self) -> Result<()> {
        self.layer = self.word()?;
        self.layers += 1;
        if self.layers > MOST_LAYERS {
            return Err(LoadError::TooLarge(format!(
                "it has over {MOST_LAYERS} layers"
            )));
        }
        Ok(())
    }

    pub(crate) fn number(&mut self) -> Result<usize> {
        self.advance()?;
        self.parse("a whole number")
    }

    pub(crate) fn flag(&mut self) -> Result<bool> {
        Ok(self.number()? != 0)
    }

    /// Passes over numbers that say nothing new.
    pub(crate) fn skip(&mut self, count: usize) -> Result<()> {
        (0..count).try_for_each(|_| self.number().map(drop))
    }

    /// Passes over fields that later versions may give a meaning.
    pub(crate) fn reserved(&mut self, count: usize) -> Result<()> {
        for _ in 0..count {
            if self.flag()? {
                return Err(LoadError::Unsupported(format!(
                    "a new option in {:?}",
                    self.layer
                )));
            }
        }
        Ok(())
    }

    /// A count of channels, heads or blocks.
    pub(crate) fn count(&mut self) -> Result<usize> {
        let count = self.number()?;
        self.checked(count)
    }

    pub(crate) fn checked(&self, count: usize) -> Result<usize> {
        match count {
            0 => Err(self.damaged("a size is 0")),
            1..=MOST_CHANNELS => Ok(count),
            _ => Err(LoadError::TooLarge(format!(
                "{:?} has a size of {count}, and the limit is {MOST_CHANNELS}",
                self.layer
            ))),
        }
    }

    /// A size that the layers before have settled.
    pub(crate) fn expect(&mut self, size: usize) -> Result<()> {
        let found = self.number()?;
        self.agree(found, size)
    }

    pub(crate) fn agree(&self, found: usize, size: usize) -> Result<()> {
        if found == size {
            return Ok(());
        }
        Err(self.damaged(format!("a size is {found} where {size} is needed")))
    }

    pub(crate) fn positive(&mut self) -> Result<f32> {
        self.advance()?;
        let value: f32 = self.parse("a number")?;
        if value > 0.0 && value.is_finite() {
            return Ok(value);
        }
        Err(self.damaged(format!("{value} stands where a positive number should")))
    }

    /// An array with these sides, in text or binary.
    pub(crate) fn floats(&mut self, sides: &[usize]) -> Result<Vec<f32>> {
        let count = sides
            .iter()
            .fold(1, |count: usize, &side| count.saturating_mul(side));
        self.weights = self.weights.saturating_add(count);
        if self.weights > MOST_WEIGHTS {
            return Err(LoadError::TooLarge(format!(
                "it has over {MOST_WEIGHTS} weights"
            )));
        }
        let mut values = vec![0.0_f32; count];
        self.advance()?;
        if self.word == BINARY {
            let read = self.input.read_exact(bytemuck::cast_slice_mut(&mut values));
            read.map_err(|error| self.unreadable(&error))?;
            values
                .iter_mut()
                .for_each(|it| *it = f32::from_bits(u32::from_le(it.to_bits())));
        } else {
            for (index, value) in values.iter_mut().enumerate() {
                if index > 0 {
                    self.advance()?;
                }
                *value = self.parse("a weight")?;
            }
        }
        if values.iter().any(|it| !it.is_finite()) {
            return Err(self.damaged("a weight is not a finite number"));
        }
        // Dead channels decay to weights so small that the CPU takes a slow path over them.
        values
            .iter_mut()
            .filter(|it| it.abs() < 1e-12)
            .for_each(|it| *it = 0.0);
        Ok(values)
    }

    /// Reads to the end, where gzip keeps its checksum.
    pub(crate) fn finish(&mut self) -> Result<()> {
        self.advance()?;
        if self.word.is_empty() {
            return Ok(());
        }
        Err(self.damaged("more follows the last layer"))
    }
}
