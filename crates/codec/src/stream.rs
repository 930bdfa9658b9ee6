//! The one driver that decompresses every stream: a file's, a bitmap's or a member's.

use std::any::Any;
use std::mem::{replace, take};
use std::ops::Range;
use std::rc::Rc;

use packlens_base::limits::MAX_BYTES;

use crate::trace::DecodedStream;
use crate::{
    Codec, CodecInfo, Decoder, Direction, Ending, Extents, Fault, Input, SLICE, Status, Trailer,
    reserve,
};

/// A compressed stream, and as much of its output as has been decoded.
///
/// It does not own its input. Each call takes the bytes of the space that the stream is stored in.
pub struct Stream {
    codec: Rc<dyn Codec>,
    decoder: Box<dyn Decoder>,
    /// The bytes that the stream may take up. It may end before they do.
    input: Extents,
    /// A copy of those bytes, if they lie in several runs.
    joined: Option<Vec<u8>>,
    output: Vec<u8>,
    /// The output as the packets produce it, if a filter has changed it since.
    unfiltered: Option<Vec<u8>>,
    prefix_size: usize,
    /// The most bytes of output that are kept.
    limit: usize,
    produced: usize,
    needs_reservation: bool,
    ending: Option<Ending>,
}

impl Stream {
    /// A stream of `codec` that lies within `input`.
    pub fn new(codec: Rc<dyn Codec>, input: impl Into<Extents>) -> Self {
        let decoder = codec.decoder();
        Self {
            codec,
            decoder,
            input: input.into(),
            joined: None,
            output: Vec::new(),
            unfiltered: None,
            prefix_size: 0,
            limit: MAX_BYTES,
            produced: 0,
            needs_reservation: true,
            ending: None,
        }
    }

    /// Starts the output with bytes that the file stores outside the stream.
    pub fn with_prefix(self, prefix: Vec<u8>) -> Self {
        Self {
            prefix_size: prefix.len(),
            output: prefix,
            ..self
        }
    }

    /// Keeps at most `limit` bytes of output. A stream that has more fails with
    /// [`Fault::OutOfMemory`].
    pub fn with_limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// Reserves no memory for the declared size. That suits a stream that may only be a chance
    /// signature.
    pub fn without_reservation(self) -> Self {
        Self {
            needs_reservation: false,
            ..self
        }
    }

    /// Decodes one more slice of the stream in `space`, and returns whether it could.
    pub fn advance(&mut self, space: Input) -> bool {
        let run = self.input.contiguous();
        let has_begun = run
            .as_ref()
            .is_some_and(|run| run.start <= space.bytes.len());
        if self.ending.is_some() || !(has_begun || space.complete) {
            return false;
        }
        if run.is_none() && self.joined.is_none() {
            self.joined = Some(self.input.read(space.bytes).into_owned());
        }
        if take(&mut self.needs_reservation) && !self.reserve() {
            self.ending = Some(Ending::Failed(Fault::OutOfMemory));
            return true;
        }
        let bytes = input_bytes(&self.input, self.joined.as_deref(), space.bytes);
        let input = Input {
            bytes,
            complete: space.complete || bytes.len() == self.input.size(),
        };
        let budget = SLICE.min((self.limit + 1).saturating_sub(self.output.len()));
        let mut status = self.decoder.decode(input, &mut self.output, budget);
        if self.output.len() > self.limit {
            self.output.truncate(self.limit);
            status = Status::Ended(Ending::Failed(Fault::OutOfMemory));
        }
        self.produced = self.output.len() - self.prefix_size;
        if let Status::Ended(ending) = status {
            self.end(ending);
        }
        status != Status::NeedsInput
    }

    /// Decodes the rest of the stream in `space`, which has all its bytes.
    pub fn finish(&mut self, space: &[u8]) {
        while self.advance(Input::whole(space)) {}
    }

    /// Reserves memory for the declared size. Returns `false` if the stream cannot be decoded with
    /// what it got.
    fn reserve(&mut self) -> bool {
        let declared = self.codec.declared_size().unwrap_or(0);
        let possible = self.input.size().saturating_mul(self.info().max_expansion);
        reserve(&mut self.output, declared.min(possible).min(self.limit));
        // Output that is written from its end is useless in part.
        !self.is_backwards() || declared <= self.output.capacity().min(self.limit)
    }

    fn end(&mut self, ending: Ending) {
        self.ending = Some(ending);
        if self.is_backwards() {
            // The decoder has appended the last byte first. Bytes that it never reached are 0.
            self.output
                .resize(self.codec.declared_size().unwrap_or(0), 0);
            self.output.reverse();
        }
        if let Some(filtered) = self.decoder.filtered(&self.output) {
            self.unfiltered = Some(replace(&mut self.output, filtered));
        }
    }

    /// The codec's row in the registry.
    pub fn info(&self) -> &'static CodecInfo {
        self.codec.info()
    }

    /// The codec, with this stream's parameters.
    pub fn codec(&self) -> &dyn Codec {
        &*self.codec
    }

    /// The decoder, if it is a `T`. A format reads from it what only decoding reveals.
    pub fn decoder<T: Decoder>(&self) -> Option<&T> {
        (&*self.decoder as &dyn Any).downcast_ref()
    }

    /// Whether it is read and written from the end.
    pub fn is_backwards(&self) -> bool {
        self.info().direction == Direction::Backwards
    }

    /// How the stream ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Whether it was decoded to its end, so that its sizes can be compared with the declared ones.
    pub fn is_whole(&self) -> bool {
        match self.ending {
            Some(Ending::Failed(fault)) => matches!(fault, Fault::Checksum { .. }),
            ending => ending.is_some(),
        }
    }

    /// Whether decoding stopped at the limit on output, and not for lack of memory.
    pub fn is_at_limit(&self) -> bool {
        self.output.len() == self.limit
    }

    /// Whether the stream's own checksum holds. `None` if it has none.
    pub fn checksum_holds(&self) -> Option<bool> {
        match (self.ending?, self.info().trailer) {
            (Ending::Marked, Trailer::Checksum(_)) => Some(true),
            (Ending::Failed(Fault::Checksum { .. }), _) => Some(false),
            _ => None,
        }
    }

    /// The offsets of the input that the decoder has used.
    pub fn used(&self) -> Range<usize> {
        let size = self.input.size();
        let consumed = self.decoder.consumed();
        match consumed {
            0 if self.is_backwards() => self.input.offsets_of(size..size),
            _ if self.is_backwards() => self.input.offsets_of(size - consumed..size),
            _ => self.input.offsets_of(0..consumed),
        }
    }

    /// The offset of the last byte that the decoder has read, or else of the first that it will.
    pub fn stopped_at(&self) -> usize {
        let consumed = self.decoder.consumed().max(1);
        self.input.offset_of(if self.is_backwards() {
            self.input.size().saturating_sub(consumed)
        } else {
            consumed - 1
        })
    }

    /// Where its input lies.
    pub fn extents(&self) -> &Extents {
        &self.input
    }

    /// Its input, as far as `space` has it.
    pub fn input<'a>(&'a self, space: &'a [u8]) -> &'a [u8] {
        input_bytes(&self.input, self.joined.as_deref(), space)
    }

    /// The offsets of the input that follow the used ones.
    pub fn trailing(&self) -> Range<usize> {
        self.used().end..self.input.offset_of(self.input.size())
    }

    /// See [`Decoder::unread_bits`].
    pub fn unread_bits(&self) -> u64 {
        self.decoder.unread_bits()
    }

    /// How many bytes the decoder has produced.
    pub fn produced(&self) -> usize {
        self.produced
    }

    /// How many of the output's first bytes are stored outside the stream.
    pub fn prefix_size(&self) -> usize {
        self.prefix_size
    }

    /// The output so far, with its prefix. `None` if the stream has failed before its first byte,
    /// or if it runs backwards and has not ended.
    pub fn output(&self) -> Option<Input<'_>> {
        let has_output = match self.ending {
            None => !self.is_backwards(),
            Some(Ending::Failed(_)) => self.produced > 0,
            Some(_) => true,
        };
        has_output.then(|| Input {
            bytes: &self.output,
            complete: self.ending.is_some(),
        })
    }

    /// All that has been decoded.
    pub fn into_output(self) -> Vec<u8> {
        self.output
    }

    /// The stream in `space` as a trace sees it, once it has ended. `None` if its codec has no
    /// packets.
    pub fn decoded<'a>(&'a self, space: &'a [u8]) -> Option<DecodedStream<'a>> {
        let has_room =
            !self.is_backwards() || self.codec.declared_size() == Some(self.output.len());
        Some(DecodedStream {
            codec: &*self.codec,
            input: self.input(space),
            extents: &self.input,
            input_start: 0,
            output: &self.unfiltered.as_ref().unwrap_or(&self.output)[self.prefix_size..],
            output_start: self.prefix_size as u64,
            ending: self
                .ending
                .filter(|_| self.info().has_packets && has_room)?,
        })
    }
}

fn input_bytes<'a>(extents: &Extents, joined: Option<&'a [u8]>, space: &'a [u8]) -> &'a [u8] {
    match extents.contiguous() {
        Some(run) => &space[run.start.min(space.len())..run.end.min(space.len())],
        None => joined.unwrap_or_default(),
    }
}
