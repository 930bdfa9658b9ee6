//! Rob Northen's ProPack. The old versions have the same magic numbers, and a header without CRCs.

use packlens_codec::crunchers::pack_ice::{self, Version};
use packlens_codec::crunchers::rnc;
use packlens_format::Checksum as Crc;
use packlens_format::table::Type::*;
use packlens_format::table::{Column, Values};

use super::{Bounds, LEEWAY, PACKED_SIZE, Packed, Packer, UNPACKED_SIZE};

pub(super) static PACKER: Packer = Packer {
    id: "rnc",
    magics: &[METHOD_1, METHOD_2, b"...\x01"],
    candidates,
};

const METHOD_1: &[u8; 4] = b"RNC\x01";
const METHOD_2: &[u8; 4] = b"RNC\x02";
const HEADER_SIZE: usize = 18;
#[rustfmt::skip]
const HEADER: &[Column] = &[
    Column("Signature", Text(3), "Names the packer. Games often overwrite it."),
    Column("Method", Number(1), "1 packs better, and 2 unpacks faster."),
    UNPACKED_SIZE,
    PACKED_SIZE,
    Column("UnpackedCrc", Checksum(2), "The CRC-16 of the output."),
    Column("PackedCrc", Checksum(2), "The CRC-16 of the packed data."),
    Column("Leeway", Number(1), LEEWAY),
    Column("Chunks", Number(1), "How many blocks the data has."),
];
const OLD_HEADER: (&[Column], usize) = (HEADER.split_at(4).0, 12);

fn candidates(data: &[u8], _: Bounds, effort: &mut usize) -> Vec<Packed> {
    let Some(values) = Values::of(data, OLD_HEADER.0) else {
        return Vec::new();
    };
    let size = values.size("UnpackedSize");
    let stream_size = values.size("PackedSize");
    let whole = data
        .get(..HEADER_SIZE.saturating_add(stream_size))
        .filter(|_| stream_size > 0 && size > stream_size / 2);
    *effort += whole.map_or(0, <[u8]>::len);
    let stored = Values::of(data, HEADER).map(|values| values.number("PackedCrc"));
    let checksum_holds = whole.map(|whole| checksum("PackedCrc", whole, None) == stored);
    let new = |name, magic, codec| Packed {
        checksum,
        checksum_holds,
        ..Packed::new(&PACKER, name, (HEADER, HEADER_SIZE), stream_size, codec)
            .with_magic(data, &[magic])
    };
    let old = |name, magic, version| {
        Packed::new(
            &PACKER,
            name,
            OLD_HEADER,
            stream_size,
            pack_ice::codec(version, size),
        )
        .with_magic(data, &[magic])
    };
    vec![
        new("RNC ProPack, method 1", METHOD_1, rnc::method_1(size)),
        new("RNC ProPack, method 2", METHOD_2, rnc::method_2(size)),
        old("RNC ProPack, old method 1", METHOD_1, Version::OldRnc1),
        old("RNC ProPack, old method 2", METHOD_2, Version::OldRnc2),
    ]
}

fn checksum(name: &str, data: &[u8], output: Option<&[u8]>) -> Option<u32> {
    let bytes = if name == "PackedCrc" {
        &data[HEADER_SIZE..]
    } else {
        output?
    };
    Some(Crc::crc16(bytes).into())
}
