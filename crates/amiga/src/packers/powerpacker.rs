//! PowerPacker's data files. Nothing says how long one is, and its size comes last.

use packlens_codec::crunchers::powerpacker::{self, EFFICIENCIES, MAX_SKIPPED_BITS};
use packlens_cursor::limits::MAX_PACKED_INPUT;
use packlens_format::table::Column;
use packlens_format::table::Type::*;

use super::recognition::{SHORT_TRIAL, decode};
use super::{Bounds, Packed, Packer, SIGNATURE};
use crate::long_at;

pub(super) static PACKER: Packer = Packer {
    id: "powerpacker",
    magics: &[
        b"PP20", b"PP11", b"PX20", b"CHFC", b"DEN!", b"DXS9", b"H.D.", b"RVV!",
    ],
    candidates,
};

/// The widths that are as good as a magic number. Four nines are common in any data.
pub(super) const TELLING_WIDTHS: &[[u8; 4]] = EFFICIENCIES.split_at(1).1;
/// Without a magic number, the search for the end goes no further than a floppy disk.
const MAX_UNNAMED_LENGTH: usize = 1 << 20;

const WIDTHS: Column = Column(
    "OffsetWidths",
    Bytes(4),
    "How many bits each of the four kinds of offset takes.",
);
const HEADER: (&[Column], usize) = (&[SIGNATURE, WIDTHS], 8);
const ENCRYPTED_HEADER: (&[Column], usize) = (
    &[
        SIGNATURE,
        Column("PasswordCheck", Hex(2), "A checksum of the password."),
        WIDTHS,
    ],
    10,
);
#[rustfmt::skip]
const TRAILER: &[Column] = &[
    Column("UnpackedSize", Size(3), "The size of the output."),
    Column("SkippedBits", Number(1), "How many bits the unpacker skips before it starts. At most 32."),
];

fn candidates(data: &[u8], bounds: Bounds, effort: &mut usize) -> Vec<Packed> {
    let is_encrypted = data.starts_with(b"PX20");
    let header = if is_encrypted {
        ENCRYPTED_HEADER
    } else {
        HEADER
    };
    let stored = data.get(header.1 - 4..header.1);
    let Some(widths) = EFFICIENCIES
        .into_iter()
        .find(|widths| stored == Some(widths))
    else {
        return Vec::new();
    };
    let ending_at = |end: usize| {
        let packed = stream(data.get(..end)?, header, widths)?;
        Some(packed.with_magic(data, &PACKER.magics[..3]))
    };
    let header_alone = |reason| Packed {
        size: None,
        codec: Err(reason),
        ..Packed::new(
            &PACKER,
            "PowerPacker",
            header,
            0,
            powerpacker::codec(widths, 0, 0),
        )
        .with_magic(data, &PACKER.magics[..3])
    };
    let whole = ending_at(data.len()).filter(|_| bounds == Bounds::WholeFile);
    if is_encrypted {
        let codec = Err("it has a password");
        return vec![whole.map_or_else(
            || header_alone("it has a password"),
            |whole| Packed { codec, ..whole },
        )];
    }
    if whole
        .as_ref()
        .is_some_and(|whole| decode(whole, data, SHORT_TRIAL, effort).is_ok())
    {
        return Vec::from_iter(whole);
    }

    let has_magic = PACKER.magics.iter().any(|magic| data.starts_with(*magic));
    let limit = data.len().min(if has_magic {
        MAX_PACKED_INPUT
    } else {
        MAX_UNNAMED_LENGTH
    });
    // Data can be made to start well from every end, so the trials get a budget.
    let mut spent = 0;
    let mut ends = (header.1 + 8..=limit)
        .step_by(4)
        .filter(|&end| is_likely_trailer(data, end));
    let found = ends.find_map(|end| {
        let packed = ending_at(end).filter(|_| spent < 4 * limit)?;
        decode(&packed, data, usize::MAX, &mut spent)
            .is_ok()
            .then_some(packed)
    });
    *effort += spent + found.as_ref().map_or(limit, |found| found.length);
    vec![
        found
            .or(whole)
            .unwrap_or_else(|| header_alone("its end cannot be found")),
    ]
}

fn is_likely_trailer(data: &[u8], end: usize) -> bool {
    let trailer = long_at(data, end - 4).unwrap_or(0);
    // Literals grow by less than half.
    let sizes = (end - 12) / 2..end * powerpacker::INFO.max_expansion;
    trailer as u8 <= MAX_SKIPPED_BITS && sizes.contains(&(trailer as usize >> 8))
}

/// The stream between a `header` and the trailer that `data` ends with.
fn stream(data: &[u8], header: (&'static [Column], usize), widths: [u8; 4]) -> Option<Packed> {
    let stream_size = data.len().checked_sub(header.1 + 4)?;
    let trailer = long_at(data, data.len() - 4)?;
    let codec = powerpacker::codec(widths, trailer as u8, trailer as usize >> 8);
    Some(
        Packed::new(&PACKER, "PowerPacker", header, stream_size, codec)
            .with_trailer(TRAILER, 4, false),
    )
}

/// The stream of an XPK chunk, which has no header. `efficiency` numbers the [`EFFICIENCIES`].
pub(crate) fn in_chunk(chunk: &[u8], efficiency: u32) -> Option<Packed> {
    stream(chunk, (&[], 0), *EFFICIENCIES.get(efficiency as usize)?)
}
