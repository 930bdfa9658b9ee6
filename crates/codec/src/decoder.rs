//! The interface of a decoder.

use std::any::Any;

use crate::Ending;

/// The part of a compressed stream that has arrived, from its first byte.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// Each call to a decoder gets at least the bytes of the call before.
    pub bytes: &'a [u8],
    /// Whether these are all the bytes that there will be.
    pub complete: bool,
}

impl<'a> Input<'a> {
    /// A stream that has arrived in full.
    pub fn whole(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            complete: true,
        }
    }
}

/// Why a call to [`Decoder::decode`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// A slice of output is done, and more can follow at once.
    Paused,
    /// Nothing more can be decoded until more input arrives.
    NeedsInput,
    /// The stream is over. Further calls give the same answer.
    Ended(Ending),
}

/// A decoder that works in slices. How input and output are sliced never changes the result.
pub trait Decoder: Any {
    /// Appends about `budget` bytes to `output`, which must still end with all that earlier calls
    /// appended.
    fn decode(&mut self, input: Input<'_>, output: &mut Vec<u8>, budget: usize) -> Status;

    /// How many bytes of input belong to the stream so far.
    fn consumed(&self) -> usize;

    /// How many bits are left unread of a stream that should use all its input.
    fn unread_bits(&self) -> u64 {
        0
    }

    /// The finished `output` after a last pass, such as adding up differences. `None` if there is
    /// no such pass. Packets describe the output before it.
    fn filtered(&self, _output: &[u8]) -> Option<Vec<u8>> {
        None
    }

    /// Decodes a stream that has arrived in full.
    fn decode_to_end(&mut self, stream: &[u8], output: &mut Vec<u8>) -> Ending {
        loop {
            if let Status::Ended(ending) = self.decode(Input::whole(stream), output, SLICE) {
                return ending;
            }
        }
    }
}

/// A good `budget`. A browser swaps in optimised code only between calls, so one long call runs
/// cold to its end.
pub const SLICE: usize = 64 * 1024;
