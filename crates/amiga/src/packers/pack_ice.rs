//! Pack-Ice's data files. Version 1 has a trailer, and version 2 a header.

use packlens_codec::crunchers::pack_ice::{self, Version};
use packlens_format::table::Type::*;
use packlens_format::table::{Column, Values};

use super::{Bounds, Packed, Packer, SIGNATURE, UNPACKED_SIZE};

pub(super) static PACKER: Packer = Packer {
    id: "pack-ice",
    magics: &[b"Ice!", b"ICE!", b"TMM!", b"TSM!", b"SHE!"],
    candidates,
};

const HEADER: &[Column] = &[
    SIGNATURE,
    Column(
        "FileSize",
        Size(4),
        "The size of this header and the stream.",
    ),
    UNPACKED_SIZE,
];
const TRAILER: &[Column] = &[UNPACKED_SIZE, SIGNATURE];
const TRAILER_SIZE: usize = 8;

fn candidates(data: &[u8], bounds: Bounds, _: &mut usize) -> Vec<Packed> {
    let mut all = Vec::new();
    if let Some(header) = Values::of(data, HEADER)
        && let Some(stream_size) = header.size("FileSize").checked_sub(header.end())
    {
        let packed = |name, version, magics| {
            let codec = pack_ice::codec(version, header.size("UnpackedSize"));
            Packed::new(&PACKER, name, (HEADER, header.end()), stream_size, codec)
                .with_magic(data, magics)
        };
        all.push(packed(
            "Pack-Ice 2.2 or later",
            Version::Ice2Bytes,
            &PACKER.magics[..2],
        ));
        all.push(packed(
            "Pack-Ice 2.0 or 2.1",
            Version::Ice2Longs,
            &PACKER.magics[..1],
        ));
    }
    if bounds == Bounds::WholeFile
        && data.ends_with(b"Ice!")
        && let Some(stream_size) = data.len().checked_sub(TRAILER_SIZE)
        && let Some(trailer) = Values::of(&data[stream_size..], TRAILER)
    {
        let codec = pack_ice::codec(Version::Ice1, trailer.size("UnpackedSize"));
        all.push(
            Packed::new(&PACKER, "Pack-Ice 1", (&[], 0), stream_size, codec).with_trailer(
                TRAILER,
                TRAILER_SIZE,
                false,
            ),
        );
    }
    all
}
