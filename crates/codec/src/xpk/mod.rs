//! The methods that only XPK has. Each unpacks one chunk at once, and has no packets.

mod blzw;
mod fast;
mod huff;
mod mash;
mod nuke;
mod output;
mod rake;
mod runs;
mod shri;
mod sqsh;
mod tree;

use self::output::Output;
use crate::crunchers::bits::{Bits, First, Layout};
use crate::{Fault, memory};

/// One of XPK's libraries.
pub struct Method {
    /// Its id in a file's header.
    pub id: &'static [u8; 4],
    /// Whether it packs the differences between bytes.
    pub has_delta: bool,
    unpack: Unpack,
}

enum Unpack {
    Alone(fn(&[u8], &mut Output) -> Result<(), Fault>),
    /// Each chunk goes on with the model and the output of the one before.
    Shrink(shri::Version),
}

const fn method(
    id: &'static [u8; 4],
    unpack: fn(&[u8], &mut Output) -> Result<(), Fault>,
) -> Method {
    Method {
        id,
        has_delta: false,
        unpack: Unpack::Alone(unpack),
    }
}

const fn shrink(id: &'static [u8; 4], version: shri::Version) -> Method {
    Method {
        id,
        has_delta: false,
        unpack: Unpack::Shrink(version),
    }
}

/// Every method.
pub static METHODS: [Method; 14] = [
    method(b"BLZW", blzw::unpack),
    method(b"CBR0", runs::cbr0),
    method(b"CBR1", runs::cbr0),
    Method {
        has_delta: true,
        ..method(b"DUKE", nuke::unpack)
    },
    method(b"FAST", fast::unpack),
    method(b"FRHT", rake::unpack),
    method(b"HUFF", huff::unpack),
    method(b"MASH", mash::unpack),
    method(b"NUKE", nuke::unpack),
    method(b"RAKE", rake::unpack),
    method(b"RLEN", runs::rlen),
    shrink(b"SHR3", shri::Version::Shr3),
    shrink(b"SHRI", shri::Version::Shri),
    method(b"SQSH", sqsh::unpack),
];

/// What passes from one chunk of a file to the next.
#[derive(Default)]
pub(crate) struct Unpacker {
    model: Option<Box<shri::Model>>,
}

impl Unpacker {
    /// Appends the `size` bytes of `chunk` to `output`, or those before a fault.
    pub fn unpack(
        &mut self,
        method: &Method,
        chunk: &[u8],
        size: usize,
        output: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        let earlier = output.len();
        output.resize(earlier + size + memory::SLACK, 0);
        let (result, left) = match method.unpack {
            Unpack::Alone(unpack) => {
                let mut own = Output::new(&mut output[earlier..], 0, size);
                (unpack(chunk, &mut own), own.left())
            }
            Unpack::Shrink(version) => {
                let mut all = Output::new(output, earlier, size);
                (
                    shri::unpack(version, &mut self.model, chunk, &mut all),
                    all.left(),
                )
            }
        };
        output.truncate(earlier + size - left);
        result
    }
}

/// Bytes in order, each from its highest bit.
struct Plain;

impl Layout for Plain {
    const IS_BACKWARDS: bool = false;
    const FIRST: First = First::Highest;
    const LITERALS: Option<First> = None;
}

/// A reader that nothing watches.
type Reader<'a, L = Plain> = Bits<'a, L, ()>;

impl<'a, L: Layout> Reader<'a, L> {
    #[inline(always)]
    fn of(input: &'a [u8]) -> Self {
        // A box of nothing takes no memory.
        Self::new(input, Default::default(), Box::leak(Box::new(())))
    }

    /// Reads a number of `width` bits.
    #[inline(always)]
    fn read(&mut self, width: u32) -> usize {
        let number = self.peek(width, L::NUMBERS);
        self.skip(width);
        number
    }

    /// Fails if it has read past its input.
    #[inline(always)]
    fn check(&self) -> Result<(), Fault> {
        if self.has_overrun() {
            Err(Fault::Cut)
        } else {
            Ok(())
        }
    }
}
