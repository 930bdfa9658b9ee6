//! LZMA as a [`Codec`].

use std::rc::Rc;

use super::replay::LzmaReplay;
use super::{LzmaDecoder, Properties};
use crate::trace::Replay;
use crate::{Codec, CodecInfo, Decoder, Direction, Trailer};

/// LZMA's row in the registry.
pub static INFO: CodecInfo = CodecInfo {
    name: "LZMA",
    direction: Direction::Forwards,
    trailer: Trailer::EndMarker,
    // A repeat of 273 bytes takes 14 decisions, each at least log2(2048 / 2017) of a bit.
    max_expansion: 7100,
    has_packets: true,
    approximation: Some(
        "The position is approximate. LZMA folds every decision into one long number, so no bit of the file belongs \
         to one packet alone.",
    ),
    arbitrary: |[byte, size]| {
        let properties =
            Properties::new(byte % (Properties::MAX_BYTE + 1), 0).expect("the byte is in range");
        Rc::new(Lzma {
            properties,
            declared_size: (size % 2 == 0).then_some(usize::from(size) * 67),
        })
    },
};

/// The parameters of an LZMA stream.
#[derive(Clone, Copy)]
pub struct Lzma {
    /// lc, lp, pb and the dictionary size.
    pub properties: Properties,
    /// The size that the file declares for the output. It is only a hint.
    pub declared_size: Option<usize>,
}

impl Codec for Lzma {
    fn info(&self) -> &'static CodecInfo {
        &INFO
    }

    fn decoder(&self) -> Box<dyn Decoder> {
        Box::new(LzmaDecoder::new(self.properties, self.declared_size))
    }

    fn declared_size(&self) -> Option<usize> {
        self.declared_size
    }

    fn parameters(&self) -> Option<String> {
        Some(self.properties.to_string())
    }

    fn replay(&self, input: &[u8]) -> Option<Box<dyn Replay>> {
        Some(Box::new(LzmaReplay::new(self.properties, input)?))
    }
}
