//! One way to read some bytes as a packer's data.

use std::mem::swap;
use std::rc::Rc;

use packlens_codec::crunchers::Cruncher;
use packlens_codec::{Direction, Extents, Stream};
use packlens_cursor::Count;
use packlens_cursor::limits::MAX_PACKED_INPUT;
use packlens_format::table::Column;

use super::Packer;

/// Packed data, as its header describes it. Offsets count from its first byte.
#[derive(Clone)]
pub(crate) struct Packed {
    pub packer: &'static Packer,
    /// The packer's name, with its version or mode.
    pub name: &'static str,
    /// The magic number in its place, if that is not the packer's own.
    pub replaced_magic: Option<u32>,
    /// Its length with its header and its trailer. That may be more than there is.
    pub length: usize,
    /// The size of its output, if that is known.
    pub size: Option<usize>,
    pub stream: Extents,
    /// Its codec, or why it is not unpacked.
    pub codec: Result<Rc<dyn Cruncher>, &'static str>,
    pub alternative: Option<Alternative>,
    pub header: &'static [Column],
    pub trailer: Trailer,
    pub checksum: Checksum,
    /// Whether the checksum of the packed bytes holds, if they have one.
    pub checksum_holds: Option<bool>,
}

/// Computes the checksum with a name, from the packed bytes and the output if there is one.
type Checksum = fn(&str, &[u8], Option<&[u8]>) -> Option<u32>;

/// Another way to unpack a stream, which nothing in the file rules out.
#[derive(Clone)]
pub(crate) struct Alternative {
    pub codec: Rc<dyn Cruncher>,
    /// What the file does not say, in a sentence.
    pub doubt: &'static str,
    /// Whether it is the likelier, given the usual output. `None` if that leaves no doubt.
    pub is_likelier: fn(&[u8]) -> Option<bool>,
}

/// The fields after a stream.
#[derive(Clone, Copy, Default)]
pub(crate) struct Trailer {
    pub columns: &'static [Column],
    pub size: usize,
    /// Whether they are a part of `PackedData`.
    pub is_in_data: bool,
}

impl Packed {
    /// Data whose header has `header_size` bytes, and is followed by a stream of `stream_size`.
    pub fn new(
        packer: &'static Packer,
        name: &'static str,
        (header, header_size): (&'static [Column], usize),
        stream_size: usize,
        codec: Rc<dyn Cruncher>,
    ) -> Self {
        let length = header_size.saturating_add(stream_size);
        Self {
            packer,
            name,
            replaced_magic: None,
            length,
            size: codec.declared_size(),
            stream: (header_size..length).into(),
            codec: Ok(codec),
            alternative: None,
            header,
            trailer: Trailer::default(),
            checksum: |_, _, _| None,
            checksum_holds: None,
        }
    }

    /// Notes whether `data` starts with one of the packer's own `magics`.
    pub fn with_magic(self, data: &[u8], magics: &[&[u8; 4]]) -> Self {
        let is_own = magics.iter().any(|magic| data.starts_with(*magic));
        Self {
            replaced_magic: crate::long_at(data, 0).filter(|_| !is_own),
            ..self
        }
    }

    /// Adds fields of `size` bytes after the stream.
    pub fn with_trailer(self, columns: &'static [Column], size: usize, is_in_data: bool) -> Self {
        Self {
            length: self.length.saturating_add(size),
            trailer: Trailer {
                columns,
                size,
                is_in_data,
            },
            ..self
        }
    }

    /// Puts the likelier way to unpack `data` first, if there are two.
    pub fn weigh_alternative(&mut self, data: &[u8]) {
        let (Ok(codec), Some(alternative)) = (&mut self.codec, &mut self.alternative) else {
            return;
        };
        let mut stream =
            Stream::new(codec.clone(), self.stream.clone()).with_limit(MAX_PACKED_INPUT);
        stream.finish(data);
        match (alternative.is_likelier)(&stream.into_output()) {
            Some(true) => swap(codec, &mut alternative.codec),
            Some(false) => {}
            None => self.alternative = None,
        }
    }

    /// Whether its stream is read from its end.
    pub fn is_backwards(&self) -> bool {
        let codec = self.codec.as_ref();
        codec.is_ok_and(|codec| codec.info().direction == Direction::Backwards)
    }

    /// Whether its stream could produce its size.
    pub fn is_size_possible(&self) -> bool {
        let expansion = self
            .codec
            .as_ref()
            .map_or(usize::MAX, |codec| codec.info().max_expansion);
        self.size
            .is_none_or(|size| (1..=self.stream.size().saturating_mul(expansion)).contains(&size))
    }

    pub fn title(&self) -> String {
        let Some(magic) = self.replaced_magic else {
            return self.name.to_owned();
        };
        let letters = magic.to_be_bytes();
        if letters.iter().all(u8::is_ascii_graphic) {
            format!(
                "{}, with its magic replaced by “{}”",
                self.name,
                letters.escape_ascii()
            )
        } else {
            format!("{}, with its magic replaced by {magic:08X}", self.name)
        }
    }

    /// Its kind and sizes, in a few words.
    pub fn summary(&self) -> String {
        match self.size.filter(|_| self.is_size_possible()) {
            Some(size) => format!(
                "{} · {} → {}",
                self.title(),
                Count(self.length, ""),
                Count(size, "byte")
            ),
            None => self.title(),
        }
    }
}
