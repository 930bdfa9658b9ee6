//! What decoding a block needs: its filters and its check.

use std::io::Read;

use crc::{CRC_64_XZ, Crc, Table};
use lzma_rust2::filter::bcj::BcjReader;
use lzma_rust2::filter::delta::DeltaReader;
use packlens_codec::lzma::Lzma2Start;
use sha2::{Digest, Sha256};

pub(super) const LZMA2: u32 = 0x21;
const DELTA: u32 = 3;
pub(super) const FILTER_NAMES: &[(u32, &str)] = &[
    (DELTA, "delta"),
    (4, "x86"),
    (5, "PowerPC"),
    (6, "IA-64"),
    (7, "ARM"),
    (8, "ARM-Thumb"),
    (9, "SPARC"),
    (10, "ARM64"),
    (11, "RISC-V"),
    (LZMA2, "LZMA2"),
];
pub(super) const CHECK_NAMES: &[(u32, &str)] =
    &[(0, "none"), (1, "CRC32"), (4, "CRC64"), (10, "SHA-256")];

static CRC_64: Crc<u64, Table<16>> = Crc::<u64, Table<16>>::new(&CRC_64_XZ);

/// A block, as its headers describe it.
#[derive(Clone)]
pub(super) struct Block {
    pub start: Lzma2Start,
    /// The filters before LZMA2, each with its id and its setting.
    pub filters: Vec<(u32, u32)>,
    /// The id of its stream's kind of check.
    pub check: u32,
}

impl Block {
    /// Undoes its filters.
    pub fn unfilter(&self, bytes: &[u8]) -> Vec<u8> {
        let mut reader: Box<dyn Read> = Box::new(bytes);
        for &(id, setting) in self.filters.iter().rev() {
            let branches = [
                BcjReader::new_x86,
                BcjReader::new_ppc,
                BcjReader::new_ia64,
                BcjReader::new_arm,
                BcjReader::new_arm_thumb,
                BcjReader::new_sparc,
                BcjReader::new_arm64,
                BcjReader::new_riscv,
            ];
            reader = match id {
                DELTA => Box::new(DeltaReader::new(reader, setting as usize % 256 + 1)),
                _ => Box::new(branches[(id - DELTA - 1) as usize](
                    reader,
                    setting as usize,
                )),
            };
        }
        let mut unfiltered = Vec::with_capacity(bytes.len());
        reader
            .read_to_end(&mut unfiltered)
            .expect("reading a slice does not fail");
        unfiltered
    }
}

/// The size of the check with this `id`, even if its kind is not known.
pub(super) fn check_size(id: u32) -> u64 {
    if id == 0 { 0 } else { 4 << ((id - 1) / 3) }
}

/// A check that is being computed.
pub(super) enum Check {
    Unknown,
    Crc32(crc32fast::Hasher),
    Crc64(crc::Digest<'static, u64, Table<16>>),
    Sha256(Sha256),
}

impl Check {
    pub fn new(id: u32) -> Self {
        match id {
            1 => Self::Crc32(crc32fast::Hasher::new()),
            4 => Self::Crc64(CRC_64.digest()),
            10 => Self::Sha256(Sha256::new()),
            _ => Self::Unknown,
        }
    }

    pub fn update(&mut self, bytes: &[u8]) {
        match self {
            Self::Unknown => {}
            Self::Crc32(hasher) => hasher.update(bytes),
            Self::Crc64(digest) => digest.update(bytes),
            Self::Sha256(hasher) => hasher.update(bytes),
        }
    }

    /// Its bytes, as a block stores them.
    pub fn finish(self) -> Option<Vec<u8>> {
        match self {
            Self::Unknown => None,
            Self::Crc32(hasher) => Some(hasher.finalize().to_le_bytes().into()),
            Self::Crc64(digest) => Some(digest.finalize().to_le_bytes().into()),
            Self::Sha256(hasher) => Some(hasher.finalize().to_vec()),
        }
    }
}
