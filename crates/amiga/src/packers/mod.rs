//! Packers that put a header before one stream. Each is a file here, and a row in [`PACKERS`].
//!
//! Games often overwrite the magic number, so it is only a hint. A packer lists each way in which
//! some bytes could be its own, and [`recognition`] keeps the one that the data bears out.

pub(crate) mod crunch_mania;
pub(crate) mod imploder;
pub(crate) mod powerpacker;

mod carver;
mod format;
mod pack_ice;
mod packed;
mod recognition;
mod rnc;
mod stonecracker;
mod turbo_packer;

use packlens_format::table::{Column, Type};
use packlens_format::{Match, Probe};

pub(crate) use self::carver::carved;
pub(crate) use self::format::report_unsupported;
pub(crate) use self::packed::{Alternative, Packed};

packlens_cursor::finding_kinds! {
    /// The findings about packers.
    PACKER_FINDINGS {
        OTHER_PACKER = Note "other-packer" "The file has a password or a method that Packlens names, but does not unpack.";
        AMBIGUOUS = Warning "ambiguous-packing" "Nothing in the file says which of two ways its data unpacks. Both are offered.";
    }
}

/// The registry's row for all these packers.
pub static PROBE: Probe = Probe {
    name: "PowerPacker, RNC, Imploder, Crunch-Mania, StoneCracker, Pack-Ice, Turbo Packer",
    about: "Fields, decompression and packets, also with another magic number or inside other files.",
    ids: || PACKERS.iter().map(|packer| packer.id).collect(),
    open: |file| {
        let (packed, evidence) = recognition::recognize(file, Bounds::WholeFile, &mut 0)?;
        Some(Match::new(format::PackedFile::new(packed, file), evidence))
    },
    findings: PACKER_FINDINGS,
    stream_carver: Some(|| Box::new(carver::PackerCarver)),
    ..Probe::DEFAULT
};

static PACKERS: [&Packer; 7] = [
    &powerpacker::PACKER,
    &rnc::PACKER,
    &imploder::PACKER,
    &crunch_mania::PACKER,
    &stonecracker::PACKER,
    &pack_ice::PACKER,
    &turbo_packer::PACKER,
];

pub(crate) struct Packer {
    /// Its id for scripts.
    id: &'static str,
    /// The magic numbers to search for inside other files: its own, and those of known games.
    magics: &'static [&'static [u8; 4]],
    /// Each way in which some bytes could start with its data, whatever their magic number. It adds
    /// to the last argument how many bytes it has searched.
    candidates: fn(&[u8], Bounds, &mut usize) -> Vec<Packed>,
}

/// What is known of where some packed data ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bounds {
    /// It is a file of its own, so it probably ends where the bytes do.
    WholeFile,
    /// It lies inside something else.
    Inside,
}

const SIGNATURE: Column = Column(
    "Signature",
    Type::Text(4),
    "Names the packer. Games often overwrite it.",
);
const UNPACKED_SIZE: Column = Column("UnpackedSize", Type::Size(4), "The size of the output.");
const PACKED_SIZE: Column = Column("PackedSize", Type::Size(4), "The size of the packed data.");
const SPARE_BITS: Column = Column(
    "SpareBits",
    Type::Number(2),
    "How many bits of the stream's last word are used.",
);
const LEEWAY: &str = "How many more bytes it takes to unpack in place.";
