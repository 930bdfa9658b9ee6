//! Recognising a Bytekiller stream in one of its containers.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use packlens_codec::bytekiller::{self, Bytekiller, BytekillerDecoder, Token, Tracer, swap_longs};
use packlens_codec::{Decoder, Stream};
use packlens_cursor::limits::MAX_BYTES;
use packlens_format::Evidence;

use super::layouts::{CLASSIC, LAYOUTS, Layout, Long};
use crate::long_at;

/// No Amiga has the memory for more, so a trial need not follow a stream further.
pub(super) const MAX_TRIAL_SIZE: u32 = 16 << 20;

/// A container, somewhere in a file.
#[derive(Clone)]
pub(crate) struct Container {
    pub layout: &'static Layout,
    /// Where the stream lies in the file.
    pub stream: Range<usize>,
    pub size: u32,
    pub stored_checksum: Option<u32>,
}

/// What a strict decoding has shown.
pub(super) struct TrialDecoding {
    /// How many of the stream's last bytes it used.
    pub used: usize,
    pub has_unread_bits: bool,
    pub matches: usize,
}

impl Container {
    /// The container that fills `range` of `file`, perhaps but for zeros after a closing magic
    /// number.
    ///
    /// Where a length or a magic number vouches for it, a right checksum or a clean decoding is
    /// enough, and whatever else is wrong becomes a finding. Otherwise it takes both.
    pub fn filling(file: &[u8], range: Range<usize>) -> Option<(Self, Vec<Evidence>)> {
        let unpadded =
            range.start..range.start + file[range.clone()].iter().rposition(|&byte| byte != 0)? + 1;
        LAYOUTS.iter().find_map(|layout| {
            let ends_with_magic = matches!(layout.tail.last(), Some(Long::Magic(_)));
            let container = Self::shaped(
                layout,
                file,
                if ends_with_magic {
                    unpadded.clone()
                } else {
                    range.clone()
                },
            )?;
            let mut evidence = Vec::from_iter(layout.has_magic().then_some(Evidence::Signature));
            evidence.extend(layout.has_length().then_some(Evidence::Lengths));
            let is_vouched_for = !evidence.is_empty();
            if is_vouched_for && container.checksum_holds(file) == Some(true) {
                evidence.push(Evidence::Checksum);
                return Some((container, evidence));
            }
            let container = container.as_used(&container.trial(file, &mut 0)?)?;
            let checksum_holds = container.checksum_holds(file) == Some(true);
            evidence.push(Evidence::Decoding);
            evidence.extend(checksum_holds.then_some(Evidence::Checksum));
            (is_vouched_for || checksum_holds).then_some((container, evidence))
        })
    }

    /// The classic container that starts at `start`, and ends by `end`.
    pub fn classic_at(file: &[u8], start: usize, end: usize) -> Option<Self> {
        let end = (start + 12)
            .checked_add(long_at(file, start)? as usize)
            .filter(|&own_end| own_end <= end)?;
        Self::shaped(&CLASSIC, file, start..end)?;
        Self::filling(file, start..end).map(|(container, _)| container)
    }

    /// The container that would fill `range`, if its magic numbers and lengths allow it. Cheap.
    #[inline(always)]
    pub fn shaped(layout: &'static Layout, file: &[u8], range: Range<usize>) -> Option<Self> {
        let start = range.start + 4 * layout.head.len();
        let end = range.end.checked_sub(4 * layout.tail.len())?;
        let length = end
            .checked_sub(start)
            .filter(|length| !layout.has_head() || length.is_multiple_of(4))?;
        let mut container = Self {
            layout,
            stream: start + length % 4..end,
            size: 0,
            stored_checksum: None,
        };

        let offsets = (range.start..start).step_by(4).chain((end..).step_by(4));
        for (long, offset) in layout.longs().zip(offsets) {
            let value = long_at(file, offset).map(|value| {
                if layout.is_little_endian {
                    value.swap_bytes()
                } else {
                    value
                }
            })?;
            match long {
                Long::Magic(magic) if value.to_be_bytes() != *magic => return None,
                Long::Length(extra) if value as usize != length + extra as usize => return None,
                Long::TrailerOffset if value as usize != length + 8 => return None,
                Long::Size => container.size = value,
                Long::Checksum => container.stored_checksum = Some(value),
                _ => {}
            }
        }
        (length >= 4 && container.size > 0 && long_at(file, end - 4)? != 0).then_some(container)
    }

    /// Where the whole container lies in the file.
    pub fn extent(&self) -> Range<usize> {
        self.stream.start - 4 * self.layout.head.len()..self.stream.end + 4 * self.layout.tail.len()
    }

    /// The stream, with big-endian longs.
    fn longs<'f>(&self, file: &'f [u8]) -> Cow<'f, [u8]> {
        let stream = &file[self.stream.clone()];
        if self.layout.is_little_endian {
            swap_longs(stream).into()
        } else {
            stream.into()
        }
    }

    /// The stream to decode. `None` if the unpacked size cannot be right.
    pub fn stream(&self) -> Option<Stream> {
        let codec = Bytekiller {
            size: self.size as usize,
            is_little_endian: self.layout.is_little_endian,
        };
        (self.is_size_possible() && codec.size <= MAX_BYTES)
            .then(|| Stream::new(Rc::new(codec), self.stream.clone()))
    }

    /// Whether its header says how much memory to unpack it into, so that it is not unpacked in place.
    pub fn has_own_allocation(&self) -> bool {
        self.layout
            .longs()
            .any(|long| matches!(long, Long::SizePlus(_)))
    }

    pub fn is_size_possible(&self) -> bool {
        self.size as usize
            <= self
                .stream
                .len()
                .saturating_mul(bytekiller::INFO.max_expansion)
    }

    pub fn computed_checksum(&self, file: &[u8]) -> u32 {
        bytekiller::checksum(&file[self.stream.clone()])
    }

    pub fn checksum_holds(&self, file: &[u8]) -> Option<bool> {
        self.stored_checksum
            .map(|stored| stored == self.computed_checksum(file))
    }

    /// Reads all tokens, and adds the size of their output to `effort`. Returns `None` at any fault.
    /// Junk fails within a few tokens.
    #[inline]
    pub(super) fn trial(&self, file: &[u8], effort: &mut usize) -> Option<TrialDecoding> {
        struct MatchCounter(usize);
        impl Tracer for MatchCounter {
            fn token(&mut self, token: Token) {
                self.0 += usize::from(token.offset.is_some());
            }
        }
        if !self.is_size_possible() || self.size > MAX_TRIAL_SIZE {
            return None;
        }
        let longs = self.longs(file);
        let mut decoder = BytekillerDecoder::new(self.size as usize);
        let mut matches = MatchCounter(0);
        let result = decoder.replay(&longs, usize::MAX, &mut matches);
        *effort += decoder.produced();
        result.ok()?;
        Some(TrialDecoding {
            used: decoder.consumed(),
            has_unread_bits: !decoder.unread_bits().is_multiple_of(32),
            matches: matches.0,
        })
    }

    /// Without a head, the stream starts where decoding stops. With one, decoding must have used
    /// all of it.
    pub(super) fn as_used(&self, trial: &TrialDecoding) -> Option<Self> {
        let is_exact =
            !trial.has_unread_bits && (!self.layout.has_head() || trial.used == self.stream.len());
        is_exact.then(|| Self {
            stream: self.stream.end - trial.used..self.stream.end,
            ..*self
        })
    }
}
