//! A Bytekiller stream in one of its containers: recognising it.

mod fields;
pub(crate) mod layouts;
mod unpacking;

use std::borrow::Cow;
use std::ops::Range;

use packlens_codec::bytekiller::{self, BytekillerDecoder, MAX_EXPANSION, Token, Tracer};
use packlens_codec::{Decoder, Ending, Input, Status};

use self::layouts::{LAYOUTS, Layout, Long};
use crate::long_at;
pub(crate) use unpacking::Unpacking;

/// No Amiga has the memory for more, so a trial need not follow a stream further.
const MAX_TRIAL_SIZE: u32 = 16 << 20;

/// A container, somewhere in a file.
#[derive(Clone)]
pub(crate) struct Packed {
    pub layout: &'static Layout,
    /// Where the stream lies in the file.
    pub stream: Range<usize>,
    pub size: u32,
    pub stored_checksum: Option<u32>,
}

/// What a strict decoding has shown.
pub(crate) struct Trial {
    /// How many of the stream's last bytes it used.
    pub used: usize,
    pub has_unread_bits: bool,
    pub matches: usize,
}

impl Packed {
    /// The container that fills `range` of `file`, perhaps but for zeros after a closing magic number.
    ///
    /// Where a length or a magic number vouches for it, a right checksum or a clean decoding is enough, and whatever else
    /// is wrong becomes a finding. Otherwise it takes both.
    pub fn filling(file: &[u8], range: Range<usize>) -> Option<Self> {
        let unpadded = range.start..range.start + file[range.clone()].iter().rposition(|&byte| byte != 0)? + 1;
        LAYOUTS.iter().find_map(|layout| {
            let ends_with_magic = matches!(layout.tail.last(), Some(Long::Magic(_)));
            let packed = Self::shaped(layout, file, if ends_with_magic { unpadded.clone() } else { range.clone() })?;
            let is_vouched_for = layout.has_length() || layout.longs().any(|long| matches!(long, Long::Magic(_)));
            if is_vouched_for && packed.checksum_holds(file) == Some(true) {
                return Some(packed);
            }
            let trial = packed.trial(file, &mut Vec::new())?;
            let packed = packed.as_used(&trial)?;
            (is_vouched_for || packed.checksum_holds(file) == Some(true)).then_some(packed)
        })
    }

    /// The container that would fill `range`, if its magic numbers and lengths allow it. Cheap.
    pub fn shaped(layout: &'static Layout, file: &[u8], range: Range<usize>) -> Option<Self> {
        let (start, end) = (range.start + 4 * layout.head.len(), range.end.checked_sub(4 * layout.tail.len())?);
        let length = end.checked_sub(start).filter(|length| !layout.has_head() || length.is_multiple_of(4))?;
        let mut packed = Self { layout, stream: start + length % 4..end, size: 0, stored_checksum: None };

        let offsets = (range.start..start).step_by(4).chain((end..).step_by(4));
        for (long, offset) in layout.longs().zip(offsets) {
            let value =
                long_at(file, offset).map(|value| if layout.is_little_endian { value.swap_bytes() } else { value })?;
            match long {
                Long::Magic(magic) if value.to_be_bytes() != *magic => return None,
                Long::Length(extra) if value as usize != length + extra as usize => return None,
                Long::TrailerOffset if value as usize != length + 8 => return None,
                Long::Size => packed.size = value,
                Long::Checksum => packed.stored_checksum = Some(value),
                _ => {}
            }
        }
        (length >= 4 && packed.size > 0 && long_at(file, end - 4)? != 0).then_some(packed)
    }

    /// Where the whole container lies in the file.
    pub fn extent(&self) -> Range<usize> {
        self.stream.start - 4 * self.layout.head.len()..self.stream.end + 4 * self.layout.tail.len()
    }

    /// The stream, with big-endian longs.
    pub fn longs<'f>(&self, file: &'f [u8]) -> Cow<'f, [u8]> {
        let stream = &file[self.stream.clone()];
        if self.layout.is_little_endian {
            stream.chunks(4).flat_map(|long| long.iter().rev()).copied().collect()
        } else {
            stream.into()
        }
    }

    pub fn is_size_possible(&self) -> bool {
        self.size as usize <= self.stream.len().saturating_mul(MAX_EXPANSION)
    }

    pub fn computed_checksum(&self, file: &[u8]) -> u32 {
        bytekiller::checksum(&file[self.stream.clone()])
    }

    pub fn checksum_holds(&self, file: &[u8]) -> Option<bool> {
        self.stored_checksum.map(|stored| stored == self.computed_checksum(file))
    }

    /// Decodes into `scratch`, and gives `None` at any fault. Junk fails within a few tokens.
    pub fn trial(&self, file: &[u8], scratch: &mut Vec<u8>) -> Option<Trial> {
        struct MatchCounter(usize);
        impl Tracer for MatchCounter {
            fn token(&mut self, token: Token) {
                self.0 += usize::from(token.offset.is_some());
            }
        }
        scratch.clear();
        if !self.is_size_possible() || self.size > MAX_TRIAL_SIZE {
            return None;
        }
        let (longs, mut decoder, mut matches) =
            (self.longs(file), BytekillerDecoder::new(self.size as usize), MatchCounter(0));
        loop {
            let budget = scratch.len() + 64;
            match decoder.decode_traced(Input::whole(&longs), scratch, budget, &mut matches) {
                Status::Ended(Ending::Failed(_)) => return None,
                Status::Ended(_) => break,
                Status::Paused | Status::NeedsInput => {}
            }
        }
        Some(Trial { used: decoder.consumed(), has_unread_bits: decoder.unread_bits() % 32 != 0, matches: matches.0 })
    }

    /// Without a head, the stream starts where decoding stops. With one, decoding must have used all of it.
    pub fn as_used(&self, trial: &Trial) -> Option<Self> {
        let is_exact = !trial.has_unread_bits && (!self.layout.has_head() || trial.used == self.stream.len());
        is_exact.then(|| Self { stream: self.stream.end - trial.used..self.stream.end, ..*self })
    }
}
