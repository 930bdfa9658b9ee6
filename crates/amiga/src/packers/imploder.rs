//! File Imploder. Its header overwrites the stream's first 12 bytes, which move to its trailer.

use packlens_codec::Extents;
use packlens_codec::crunchers::imploder::{self, DistanceTable};
use packlens_format::table::Type::*;
use packlens_format::table::{Column, Values};

use super::{Bounds, Packed, Packer, SIGNATURE, UNPACKED_SIZE};
use crate::long_at;

pub(super) static PACKER: Packer = Packer {
    id: "imploder",
    magics: &[
        b"IMP!", b"ATN!", b"EDAM", b"M.H.", b"BDPI", b"CHFI", b"RDC9", b"Dupa", b"FLT!", b"PARA",
    ],
    candidates,
};

const HEADER: &[Column] = &[
    SIGNATURE,
    UNPACKED_SIZE,
    Column(
        "EndOffset",
        Number(4),
        "Where the tables after the data begin.",
    ),
];
const HEADER_SIZE: usize = 12;
#[rustfmt::skip]
const TRAILER: &[Column] = &[
    Column("FirstLongs", Bytes(12), "The three longs of the stream that the header has overwritten, last first."),
    Column("FirstLiterals", Number(4), "How many literals come before the first match."),
    Column("Parity", Hex(1), "Unless its top bit is set, the stream's last byte is padding."),
    Column("FirstBits", Hex(1), "The first bits of the stream, above a sentinel."),
    Column("DistanceBases", Bytes(16), "Where the middle and the far distances start, for each of four lengths."),
    Column("DistanceWidths", Bytes(12), "How many bits the near, middle and far distances have."),
    Column("Checksum", Checksum(4), "7 plus the sum of all words before it. Games that change the magic often change this too."),
];
const TRAILER_SIZE: usize = 50;

fn candidates(data: &[u8], _: Bounds, effort: &mut usize) -> Vec<Packed> {
    let Some(mut packed) = stream(data) else {
        return Vec::new();
    };
    if let Some(whole) = data.get(..packed.length) {
        *effort += whole.len();
        let holds = checksum("", whole, None) == long_at(whole, whole.len() - 4);
        if holds || packed.replaced_magic.is_none() {
            packed.checksum = checksum;
            packed.checksum_holds = Some(holds);
        }
    }
    vec![packed]
}

/// The stream in `data`. An XPK chunk has all of it but the checksum.
pub(crate) fn stream(data: &[u8]) -> Option<Packed> {
    let header = Values::of(data, HEADER)?;
    let size = header.size("UnpackedSize");
    let end = Some(header.size("EndOffset"))
        .filter(|end| end.is_multiple_of(2) && (HEADER_SIZE..1 << 30).contains(end))?;
    // A file that is cut has lost its tables, and is only named.
    let lost = [0; TRAILER_SIZE];
    let tables = data.get(end..end + TRAILER_SIZE - 4).unwrap_or(&lost);
    let trailer = Values::of(tables, TRAILER.split_last()?.1)?;
    let bases = trailer.bytes("DistanceBases").as_chunks().0;
    let table = DistanceTable {
        bases: [0, 4]
            .map(|row| std::array::from_fn(|column| u16::from_be_bytes(bases[row + column]))),
        widths: *trailer
            .bytes("DistanceWidths")
            .as_chunks()
            .0
            .first_chunk()?,
    };
    let codec = imploder::codec(table, trailer.size("FirstLiterals"), size);

    let bytes: Extents = [
        end + 8..end + 12,
        end + 4..end + 8,
        end..end + 4,
        HEADER_SIZE..end,
    ]
    .into_iter()
    .collect();
    let bytes = bytes.truncated(end - usize::from(trailer.number("Parity") < 0x80));
    let first_bits = end + trailer.offset("FirstBits");
    let packed = Packed::new(
        &PACKER,
        "Imploder",
        (HEADER, HEADER_SIZE),
        end - HEADER_SIZE,
        codec,
    );
    Some(Packed {
        stream: bytes
            .runs()
            .chain(Some(first_bits..first_bits + 1))
            .collect(),
        ..packed
            .with_trailer(TRAILER, TRAILER_SIZE, true)
            .with_magic(data, &PACKER.magics[..2])
    })
}

/// A game may have replaced the magic number before or after the sum was taken.
fn checksum(_: &str, data: &[u8], _: Option<&[u8]>) -> Option<u32> {
    let sum = |bytes: &[u8]| {
        let words = bytes.as_chunks().0.iter();
        words.fold(0_u32, |sum, &word| {
            sum.wrapping_add(u16::from_be_bytes(word).into())
        })
    };
    let rest = sum(&data[4..data.len() - 4]).wrapping_add(7);
    let original = rest.wrapping_add(sum(b"IMP!"));
    let is_original = long_at(data, data.len() - 4) == Some(original);
    Some(if is_original {
        original
    } else {
        rest.wrapping_add(sum(&data[..4]))
    })
}
