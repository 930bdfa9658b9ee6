//! Going through the chunks of an LZMA2 stream, both to decode and to replay it.

use std::ops::Range;

use super::{ChunkHeader, Lzma2Start, Reset};
use crate::Fault;
use crate::lzma::Properties;
use crate::lzma::packets::{Bounds, Halt, PacketDecoder};
use crate::lzma::tracer::Tracer;
use crate::window::Window;

/// A position in a stream, with all that decoding needs from before it.
#[derive(Clone)]
pub(super) struct ChunkReader {
    dictionary_size: u32,
    /// How much output there was at the last reset of the dictionary. `None` before the first.
    pub dictionary_start: Option<usize>,
    /// `None` until a chunk has set the properties.
    pub packets: Option<PacketDecoder>,
    pub produced: usize,
    /// Where the input and the output of the current chunk end.
    pub input_end: usize,
    pub output_end: usize,
    /// The offset of a stored chunk's next byte.
    stored_at: Option<usize>,
}

impl ChunkReader {
    /// A reader of the stream at `start`, whose output follows `produced` bytes.
    pub fn new(start: Lzma2Start, produced: usize) -> Self {
        Self {
            dictionary_size: start.dictionary_size,
            dictionary_start: None,
            packets: None,
            produced,
            input_end: start.offset,
            output_end: produced,
            stored_at: Some(start.offset),
        }
    }

    pub fn is_between_chunks(&self) -> bool {
        self.produced == self.output_end
    }

    pub fn is_stored(&self) -> bool {
        self.stored_at.is_some()
    }

    /// How many bytes of input have been used.
    pub fn consumed(&self) -> usize {
        let of_lzma = || Some(self.packets.as_ref()?.registers.consumed);
        self.stored_at.or_else(of_lzma).unwrap_or(0)
    }

    pub fn bit_position(&self) -> f64 {
        match &self.packets {
            Some(packets) if !self.is_stored() => packets.registers.bits_spent(),
            _ => 8.0 * self.consumed() as f64,
        }
    }

    /// Reads the next header. Returns `false` at the end of the stream.
    pub fn begin_chunk(&mut self, input: &[u8]) -> Result<bool, Fault> {
        let start = self.input_end;
        self.stored_at = Some(input.len().min(start + 1));
        let Some(header) = ChunkHeader::read(input.get(start..).unwrap_or_default())? else {
            return Ok(false);
        };
        if header.reset == Reset::Dictionary {
            self.dictionary_start = Some(self.produced);
            self.packets = None;
        }
        let dictionary_start = self.dictionary_start;
        let dictionary_start = dictionary_start.ok_or(Fault::Invalid(
            "the first chunk does not reset the dictionary",
        ))?;
        let data_start = start + header.length;
        self.stored_at = Some(data_start);
        if header.compressed_size.is_some() {
            let packets = self.reset(&header)?;
            packets.start(&input[data_start..input.len().min(data_start + header.data_size())])?;
            packets.registers.consumed += data_start;
            self.stored_at = None;
        }
        if let Some(packets) = &mut self.packets {
            packets.produced = self.produced - dictionary_start;
        }
        self.input_end = data_start + header.data_size();
        self.output_end = self.produced + header.size;
        Ok(true)
    }

    fn reset(&mut self, header: &ChunkHeader) -> Result<&mut PacketDecoder, Fault> {
        let properties = match header.properties {
            Some(byte) => Properties::new(byte, self.dictionary_size)
                .filter(|properties| properties.suits_xz()),
            None => self.packets.as_ref().map(|packets| packets.properties),
        };
        let properties = properties.ok_or(Fault::Invalid("a chunk has no valid properties"))?;
        if header.reset >= Reset::State {
            self.packets = None;
        }
        Ok(self
            .packets
            .get_or_insert_with(|| PacketDecoder::new(properties)))
    }

    /// Moves past the bytes of a stored chunk up to byte `end` of the output, and returns their offsets.
    pub fn stored_bytes(&mut self, input: &[u8], end: usize) -> Result<Range<usize>, Fault> {
        let start = self.consumed();
        let count = (end.min(self.output_end) - self.produced).min(input.len() - start);
        self.stored_at = Some(start + count);
        self.produced += count;
        if count == 0 {
            Err(Fault::Cut)
        } else {
            Ok(start..start + count)
        }
    }

    /// Decodes the packets of an LZMA chunk that start before byte `end` of the output. `window`
    /// starts where the dictionary does.
    pub fn run(
        &mut self,
        input: &[u8],
        window: impl Window,
        end: usize,
        tracer: &mut impl Tracer,
    ) -> Result<(), Fault> {
        let (Some(packets), Some(start)) = (&mut self.packets, self.dictionary_start) else {
            return Ok(());
        };
        let bounds = Bounds {
            produced: end.min(self.output_end) - start,
            consumed: usize::MAX,
        };
        let halt = packets.run(
            &input[..self.input_end.min(input.len())],
            window,
            bounds,
            tracer,
        );
        self.produced = start + packets.produced;
        // The range decoder may still owe one byte.
        let is_input_used = packets.registers.consumed + 1 >= self.input_end;
        match halt {
            Some(Halt::Fault(Fault::Cut)) if self.input_end > input.len() => Err(Fault::Cut),
            Some(Halt::Fault(Fault::Cut) | Halt::Marker) => {
                Err(Fault::Invalid("a chunk's data ends before its output does"))
            }
            Some(Halt::Fault(fault)) => Err(fault),
            None if self.produced > self.output_end
                || self.produced == self.output_end && !is_input_used =>
            {
                Err(Fault::Invalid(
                    "a chunk's packets do not end where its header says",
                ))
            }
            None => Ok(()),
        }
    }
}
