//! Files inside a file.

use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

use crc::{CRC_16_ARC, Crc, Table};
use packlens_codec::{Codec, Extents, Fault};

use crate::{Region, SpaceId};

/// A file inside another. It is probed in turn when it is opened.
#[derive(Clone)]
pub struct Member {
    /// Where it is stored. Its path is that of the field there.
    pub region: Region,
    /// Where its data lies in that space, if `region` only has its name.
    pub extents: Option<Extents>,
    /// How it is stored.
    pub storage: Storage,
    /// Its name, as the file has it. This is not safe to use as a file name.
    pub name: String,
    /// What it is, in a few words.
    pub about: String,
    /// The checksum that its bytes should have.
    pub checksum: Option<Checksum>,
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
            extents: None,
            storage: Storage::Plain,
            name: name.to_owned(),
            about,
            checksum: None,
        }
    }

    /// Where its data lies.
    pub fn data(&self) -> Extents {
        self.extents
            .clone()
            .unwrap_or_else(|| self.region.bytes.clone().into())
    }
}

/// A checksum that an archive stores for a member.
#[derive(Clone, Copy)]
pub enum Checksum {
    /// The CRC-16 of ARC and LhA.
    Crc16(u16),
    /// The CRC-32 of zip.
    Crc32(u32),
}

impl Checksum {
    /// The CRC-16 of `bytes`, as LhA, RNC and DMS compute it.
    pub fn crc16(bytes: &[u8]) -> u16 {
        static CRC: LazyLock<Crc<u16, Table<16>>> =
            LazyLock::new(|| Crc::<u16, Table<16>>::new(&CRC_16_ARC));
        CRC.checksum(bytes)
    }

    /// The fault, if `bytes` have another checksum.
    pub fn fault(self, bytes: &[u8]) -> Option<Fault> {
        let (name, stored, computed) = match self {
            Self::Crc16(stored) => ("CRC-16", stored.into(), Self::crc16(bytes).into()),
            Self::Crc32(stored) => ("CRC-32", stored, crc32fast::hash(bytes)),
        };
        (stored != computed).then_some(Fault::Checksum {
            name,
            stored,
            computed,
        })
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
    /// As a stream of this codec, once the function has decrypted it.
    Encrypted(fn(&[u8]) -> Vec<u8>, Rc<dyn Codec>),
    /// As these bytes of the output of a stream that it shares with other members.
    Solid(Rc<dyn Codec>, Range<usize>),
    /// In a way that Packlens cannot read, for this reason.
    Unreadable(String),
}
