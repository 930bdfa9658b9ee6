//! The interface of an encoder.

use std::io;

/// Compresses data a slice at a time, and appends the stream to the header that it was started
/// with.
pub trait Encoder {
    /// Takes the next bytes of the data.
    fn write(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Works for a moment once all is written, and returns how much is done, from 0 to 1. Only an
    /// encoder that needs all the data at once has anything left to do.
    fn catch_up(&mut self) -> f32 {
        1.0
    }

    /// Whether it does its work in [`Self::catch_up`].
    fn is_deferred(&self) -> bool {
        false
    }

    /// Returns the header and the whole stream.
    fn finish(self: Box<Self>) -> io::Result<Vec<u8>>;
}

/// A header alone stores the data as it is.
impl Encoder for Vec<u8> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.try_reserve(bytes.len())?;
        self.extend_from_slice(bytes);
        Ok(())
    }

    fn finish(self: Box<Self>) -> io::Result<Vec<u8>> {
        Ok(*self)
    }
}
