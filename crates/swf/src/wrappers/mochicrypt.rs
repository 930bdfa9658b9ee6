//! MochiCrypt, a loader that holds a game as encrypted binary data.

use std::ops::Range;
use std::rc::Rc;

use packlens_base::Count;
use packlens_codec::zlib::Zlib;
use packlens_format::{Member, Region, SpaceId, Storage};
use rc4::{KeyInit, Rc4, StreamCipher};

/// The class of the binary data that holds the game.
pub(crate) const PAYLOAD_CLASS: &str = "mochicrypt.Payload";

/// The key is at the end of the payload. Older versions have the shorter one.
const KEY_SIZES: [usize; 2] = [32, 16];
/// No more than this is encrypted.
const ENCRYPTED_BYTES: usize = 128 * 1024;

/// The game in these `bytes` of the movie.
pub(crate) fn member(bytes: Range<usize>) -> Member {
    let about = format!("a movie under MochiCrypt · {}", Count(bytes.len(), "byte"));
    Member {
        region: Region {
            space: SpaceId::UNPACKED,
            bytes,
        },
        storage: Storage::Encrypted(decrypt, Rc::new(Zlib::default())),
        ..Member::plain(0..0, "movie.swf", about)
    }
}

/// The zlib stream in `payload`, by the first key that gives a zlib header.
fn decrypt(payload: &[u8]) -> Vec<u8> {
    let streams = KEY_SIZES.map(|size| with_key(payload, size));
    let is_zlib = |stream: &&Vec<u8>| matches!(stream[..], [method, flags, ..] if method & 0x0F == 8 && u16::from_be_bytes([method, flags]).is_multiple_of(31));
    streams.iter().find(is_zlib).unwrap_or(&streams[0]).clone()
}

fn with_key(payload: &[u8], size: usize) -> Vec<u8> {
    let (data, key) = payload.split_at(payload.len().saturating_sub(size));
    let mut data = data.to_vec();
    let encrypted = data.len().min(ENCRYPTED_BYTES);
    if let Ok(mut cipher) = Rc4::new_from_slice(key) {
        cipher.apply_keystream(&mut data[..encrypted]);
    }
    data
}
