//! Turbo Packer's data files. Only decoding shows where one ends, so its magic number is needed.

use packlens_codec::Fault;
use packlens_codec::crunchers::turbo_packer;
use packlens_cursor::limits::MAX_PACKED_INPUT;
use packlens_format::table::{Column, Values};

use super::{Bounds, Packed, Packer, SIGNATURE, UNPACKED_SIZE};

pub(super) static PACKER: Packer = Packer {
    id: "turbo-packer",
    magics: &[b"TPWM"],
    candidates,
};

const HEADER: &[Column] = &[SIGNATURE, UNPACKED_SIZE];

fn candidates(data: &[u8], bounds: Bounds, effort: &mut usize) -> Vec<Packed> {
    let Some(header) = Values::of(data, HEADER).filter(|_| data.starts_with(PACKER.magics[0]))
    else {
        return Vec::new();
    };
    let size = header.size("UnpackedSize");
    let codec = turbo_packer::codec(size);
    let rest = &data[header.end()..];
    let trial = codec.trial(rest, MAX_PACKED_INPUT);
    *effort += trial.consumed;
    let is_end_known = trial.produced == size || bounds == Bounds::Inside;
    let stream_size = if is_end_known {
        trial.consumed
    } else {
        // Nothing says how much is missing.
        rest.len() + usize::from(trial.fault == Some(Fault::Cut))
    };
    vec![Packed::new(
        &PACKER,
        "Turbo Packer",
        (HEADER, header.end()),
        stream_size,
        codec,
    )]
}
