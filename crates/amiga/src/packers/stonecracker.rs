//! StoneCracker's data files, from version 3.

use packlens_codec::crunchers::stonecracker;
use packlens_format::table::Type::*;
use packlens_format::table::{Column, Values};

use super::{
    Alternative, Bounds, LEEWAY, PACKED_SIZE, Packed, Packer, SIGNATURE, SPARE_BITS, UNPACKED_SIZE,
};

pub(super) static PACKER: Packer = Packer {
    id: "stonecracker",
    magics: &[
        b"S300", b"S310", b"S400", b"S401", b"S403", b"S404", b"1AM\0", b"2AM\0", b"Z&G!", b"ZULU",
        b"AYS!",
    ],
    candidates,
};

const WIDTHS: Column = Column(
    "OffsetWidths",
    Bytes(4),
    "How many bits each of the four kinds of offset takes, less one.",
);
const S300: &[Column] = &[SIGNATURE, WIDTHS, UNPACKED_SIZE, PACKED_SIZE];
const S310: &[Column] = &[SIGNATURE, UNPACKED_SIZE, PACKED_SIZE];
const S403: &[Column] = &[
    SIGNATURE,
    Column("Leeway", Number(4), LEEWAY),
    UNPACKED_SIZE,
    PACKED_SIZE,
];

fn candidates(data: &[u8], _: Bounds, _: &mut usize) -> Vec<Packed> {
    let mut all = Vec::new();
    let packed = |name, magic, columns, header: &Values, codec| {
        Packed::new(
            &PACKER,
            name,
            (columns, header.end()),
            header.size("PackedSize"),
            codec,
        )
        .with_magic(data, &[magic])
    };
    if let Some(header) = Values::of(data, S403) {
        let size = header.size("UnpackedSize");
        let trailer = data.get(header.end().saturating_add(header.size("PackedSize"))..);
        let spare_bits = trailer
            .and_then(|rest| Values::of(rest, &[SPARE_BITS]))
            .map_or(0, |values| values.number("SpareBits") as u16);
        let versions = [
            packed(
                "StoneCracker 4.10",
                b"S404",
                S403,
                &header,
                stonecracker::s404(spare_bits, size),
            ),
            packed(
                "StoneCracker 4.02",
                b"S403",
                S403,
                &header,
                stonecracker::s403(spare_bits, size),
            ),
        ];
        all.extend(versions.map(|packed| packed.with_trailer(&[SPARE_BITS], 2, false)));
    }
    if let Some(header) = Values::of(data, S310) {
        let size = header.size("UnpackedSize");
        all.extend([
            packed("StoneCracker 4.01", b"S401", S310, &header, stonecracker::s401(size)),
            packed("StoneCracker 4.00", b"S400", S310, &header, stonecracker::s400(size)),
            Packed {
                alternative: Some(Alternative {
                    codec: stonecracker::s310(true, size),
                    doubt: "This version pads data of an odd size with a zero, and does not say whether it has.",
                    // Where other bytes are zero too, an extra one is more harmless than a lost one.
                    is_likelier: |bytes| bytes.strip_suffix(&[0]).filter(|rest| !rest.contains(&0)).map(|_| true),
                }),
                ..packed("StoneCracker 3.10", b"S310", S310, &header, stonecracker::s310(false, size))
            },
        ]);
    }
    if let Some(header) = Values::of(data, S300)
        && let Some(&widths) = header.bytes("OffsetWidths").first_chunk()
    {
        all.push(packed(
            "StoneCracker 3.00",
            b"S300",
            S300,
            &header,
            stonecracker::s300(widths, header.size("UnpackedSize")),
        ));
    }
    all
}
