//! Crunch-Mania's data files. Only the magic number says whether one holds differences.

use packlens_codec::crunchers::crunch_mania::{self, Settings};
use packlens_codec::delta;
use packlens_format::table::Type::*;
use packlens_format::table::{Column, Values};

use super::{
    Alternative, Bounds, LEEWAY, PACKED_SIZE, Packed, Packer, SIGNATURE, SPARE_BITS, UNPACKED_SIZE,
};

pub(super) static PACKER: Packer = Packer {
    id: "crunch-mania",
    magics: &[
        b"CrM!",
        b"CrM2",
        b"Crm!",
        b"Crm2",
        b"mss!",
        b"MSS!",
        b"DCS!",
        b"Iron",
        b"CD\xB3\xB9",
        b"\x18\x05\x19\x73",
    ],
    candidates: |data, _: Bounds, _| {
        [false, true]
            .into_iter()
            .filter_map(|is_lzh| stream(data, is_lzh, true))
            .collect()
    },
};

const DELTA_MAGICS: [&[u8; 4]; 3] = [b"Crm!", b"Crm2", b"mss!"];
const HEADER: &[Column] = &[
    SIGNATURE,
    Column("Leeway", Number(2), LEEWAY),
    UNPACKED_SIZE,
    PACKED_SIZE,
];
/// Adding up bytes that are no differences hardly ever lowers their entropy by so many bits.
const CLEAR_GAIN: f64 = 0.25;

pub(crate) fn has_delta(data: &[u8]) -> bool {
    DELTA_MAGICS.iter().any(|magic| data.starts_with(*magic))
}

/// The stream in `data`, in one of the two modes. XPK does not `apply_delta` until all chunks are out.
pub(crate) fn stream(data: &[u8], is_lzh: bool, apply_delta: bool) -> Option<Packed> {
    let header = Values::of(data, HEADER)?;
    let stream_size = header.size("PackedSize").checked_sub(2)?;
    let trailer = data
        .get(header.end().saturating_add(stream_size)..)
        .and_then(|rest| Values::of(rest, &[SPARE_BITS]));
    let codec = |has_delta| {
        let spare_bits = trailer
            .as_ref()
            .map_or(0, |trailer| trailer.number("SpareBits") as u16);
        crunch_mania::codec(
            Settings {
                is_lzh,
                has_delta,
                spare_bits,
            },
            header.size("UnpackedSize"),
        )
    };
    let (name, magics) = match (is_lzh, has_delta(data)) {
        (false, false) => ("Crunch-Mania, standard mode", b"CrM!"),
        (false, true) => ("Crunch-Mania, standard mode with delta", b"Crm!"),
        (true, false) => ("Crunch-Mania, LZH mode", b"CrM2"),
        (true, true) => ("Crunch-Mania, LZH mode with delta", b"Crm2"),
    };
    let is_known = PACKER.magics.iter().any(|magic| data.starts_with(*magic));
    let packed = Packed::new(
        &PACKER,
        name,
        (HEADER, header.end()),
        stream_size,
        codec(apply_delta && has_delta(data)),
    );
    Some(Packed {
        alternative: (!is_known).then(|| Alternative {
            codec: codec(true),
            doubt: "Only the magic number would say whether the stream holds bytes, or their differences as for sound.",
            is_likelier: |bytes| Some(entropy(&delta::summed(bytes)) + CLEAR_GAIN < entropy(bytes)),
        }),
        ..packed.with_trailer(&[SPARE_BITS], 2, true).with_magic(data, &[magics])
    })
}

fn entropy(bytes: &[u8]) -> f64 {
    let mut counts = [0; 256];
    for &byte in bytes {
        counts[usize::from(byte)] += 1;
    }
    packlens_base::entropy(counts) / bytes.len() as f64
}
