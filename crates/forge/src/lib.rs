//! Writes files for the samples, the tests and the benchmarks. Its movies share no code with what reads them.

pub mod cases;
pub mod disc;
pub mod generate;
pub mod samples;
pub mod specimens;

mod compress;
mod writer;

pub use compress::{Lzma, cws, zlib};
pub use writer::Writer;

/// A tag, with a short header if its body allows one.
pub fn tag(code: u16, body: impl AsRef<[u8]>) -> Vec<u8> {
    match body.as_ref() {
        body if body.len() < 63 => Writer::new().u16(code << 6 | body.len() as u16).bytes(body).into(),
        body => long_tag(code, body),
    }
}

/// A tag with a long header.
pub fn long_tag(code: u16, body: impl AsRef<[u8]>) -> Vec<u8> {
    Writer::new().u16(code << 6 | 63).u32(body.as_ref().len() as u32).bytes(body).into()
}

/// A DefineBinaryData tag.
pub fn binary_data(id: u16, data: impl AsRef<[u8]>) -> Vec<u8> {
    long_tag(87, Writer::new().u16(id).u32(0).bytes(data))
}

/// A DefineSprite tag. An End tag is added to `tags`.
pub fn sprite(id: u16, frames: u16, tags: impl AsRef<[u8]>) -> Vec<u8> {
    tag(39, Writer::new().u16(id).u16(frames).bytes(tags).u16(0))
}

/// An uncompressed movie of 550 × 400 pixels at 24 frames a second. An End tag is added to `tags`.
pub fn movie(version: u8, frames: u16, tags: impl AsRef<[u8]>) -> Vec<u8> {
    let body = Vec::from(Writer::new().rect([0, 11000, 0, 8000]).u16(24 << 8).u16(frames).bytes(tags).u16(0));
    Writer::new().bytes("FWS").u8(version).u32(body.len() as u32 + 8).bytes(body).into()
}
