//! Files inside a file.

use std::ops::Range;
use std::rc::Rc;

use packlens_codec::Codec;

use crate::{Region, SpaceId};

/// A file inside another. It is probed in turn when it is opened.
#[derive(Clone)]
pub struct Member {
    /// Where it is stored.
    pub region: Region,
    /// How it is stored.
    pub storage: Storage,
    /// Its name, as the file has it. This is not safe to use as a file name.
    pub name: String,
    /// What it is, in a few words.
    pub about: String,
    /// The CRC-32 that its bytes should have.
    pub crc32: Option<u32>,
}

impl Member {
    /// A member that is stored as it is, in these `bytes` of the file.
    pub fn plain(bytes: Range<usize>, name: &str, about: String) -> Self {
        let region = Region {
            space: SpaceId::File,
            bytes,
        };
        Self {
            region,
            storage: Storage::Plain,
            name: name.to_owned(),
            about,
            crc32: None,
        }
    }
}

/// How a member is stored.
#[derive(Clone)]
pub enum Storage {
    /// As it is.
    Plain,
    /// With this key on each byte.
    Xor(u8),
    /// As a stream of this codec.
    Compressed(Rc<dyn Codec>),
    /// In a way that Packlens cannot read, for this reason.
    Unreadable(&'static str),
}
