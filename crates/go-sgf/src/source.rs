//! Bytes from a stream, with gzip and UTF-16 undone.

use std::io::{self, Cursor, Read};

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE};
use flate2::read::MultiGzDecoder;

const CHUNK: usize = 64 << 10;

/// A window on a stream that moves forward and grows on demand.
pub(crate) struct Source<'a> {
    stream: Box<dyn Read + Send + 'a>,
    utf16: Option<Decoder>,
    buffer: Vec<u8>,
    start: usize,
    started: bool,
    exhausted: bool,
    consumed: u64,
    is_unpacked: bool,
    produced: u64,
    pub(crate) most_bytes: u64,
}

impl<'a> Source<'a> {
    pub(crate) fn new(stream: impl Read + Send + 'a) -> Self {
        Source {
            stream: Box::new(stream),
            utf16: None,
            buffer: Vec::new(),
            start: 0,
            started: false,
            exhausted: false,
            consumed: 0,
            is_unpacked: false,
            produced: 0,
            most_bytes: u64::MAX,
        }
    }

    /// For bytes out of an archive, which are never unpacked again.
    pub(crate) fn unpacked(stream: impl Read + Send + 'a) -> Self {
        Source {
            is_unpacked: true,
            ..Source::new(stream)
        }
    }

    pub(crate) fn is_unpacked(&self) -> bool {
        self.is_unpacked
    }

    pub(crate) fn take_buffer(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.buffer)
    }

    /// The next `length` bytes, or fewer at the end of the stream.
    pub(crate) fn window(&mut self, length: usize) -> io::Result<&[u8]> {
        if !self.started {
            self.started = true;
            self.recognise()?;
        }
        if self.buffer.len() - self.start < length && !self.exhausted {
            self.buffer.drain(..self.start);
            self.start = 0;
            while self.buffer.len() < length + CHUNK && !self.exhausted {
                let chunk = self.chunk()?;
                self.push(&chunk);
            }
        }
        let rest = &self.buffer[self.start..];
        Ok(&rest[..rest.len().min(length)])
    }

    pub(crate) fn advance(&mut self, length: usize) {
        self.start += length;
        self.consumed += length as u64;
    }

    pub(crate) fn consumed(&self) -> u64 {
        self.consumed
    }

    pub(crate) fn was_utf16(&self) -> bool {
        self.utf16.is_some()
    }

    fn chunk(&mut self) -> io::Result<Vec<u8>> {
        let mut chunk = Vec::with_capacity(CHUNK);
        let mut stream = self.stream.by_ref().take(CHUNK as u64);
        self.exhausted = stream.read_to_end(&mut chunk)? < CHUNK;
        self.produced += chunk.len() as u64;
        if self.produced > self.most_bytes {
            let most = self.most_bytes;
            return Err(io::Error::other(format!(
                "it unpacks to more than {most} bytes"
            )));
        }
        Ok(chunk)
    }

    fn recognise(&mut self) -> io::Result<()> {
        let mut head = self.chunk()?;
        if head.starts_with(&[0x1F, 0x8B]) && !self.is_unpacked {
            (self.is_unpacked, self.produced) = (true, 0);
            let rest = std::mem::replace(&mut self.stream, Box::new(io::empty()));
            self.stream = Box::new(MultiGzDecoder::new(Cursor::new(head).chain(rest)));
            head = self.chunk()?;
        }
        self.utf16 = utf16(&head).map(Encoding::new_decoder_with_bom_removal);
        self.push(&head);
        Ok(())
    }

    fn push(&mut self, chunk: &[u8]) {
        let Some(decoder) = &mut self.utf16 else {
            return self.buffer.extend_from_slice(chunk);
        };
        // Two bytes become at most three, and a few may wait from the last chunk.
        let mut text = String::with_capacity(2 * chunk.len() + 16);
        let _ = decoder.decode_to_string(chunk, &mut text, self.exhausted);
        self.buffer.extend_from_slice(text.as_bytes());
    }
}

/// Without a byte-order mark, UTF-16 shows in the zero halves of ASCII.
fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => Some(UTF_16BE),
        _ => None,
    }
}
