//! The interface of an encoder.

use std::io;

/// Compresses data a slice at a time, and appends the stream to the header that it was started
/// with.
pub trait Encoder {
    /// Takes the next bytes of the data.
    fn write(&mut self, bytes: &[u8]) -> io::Result<()>;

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
