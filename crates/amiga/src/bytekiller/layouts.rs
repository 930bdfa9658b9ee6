//! Every container of a Bytekiller stream, as the longs before it and the longs after it.

use Long::*;

/// One long of a container.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Long {
    Magic(&'static [u8; 4]),
    /// The length of the stream, plus so many bytes.
    Length(u32),
    /// The offset of the last long, in a container that has one long before the stream and two
    /// after it.
    TrailerOffset,
    Size,
    /// The unpacked size, plus so many bytes.
    SizePlus(u32),
    /// The unpacked size in both halves, under an XOR with `MD11`.
    MaskedSize,
    Checksum,
    Ignored,
}

pub(crate) struct Layout {
    /// Its id for scripts.
    pub id: &'static str,
    pub title: &'static str,
    pub head: &'static [Long],
    pub tail: &'static [Long],
    pub is_little_endian: bool,
}

impl Layout {
    pub fn longs(&self) -> impl Iterator<Item = Long> {
        self.head.iter().chain(self.tail).copied()
    }

    /// Whether anything but decoding says where the stream starts.
    pub fn has_head(&self) -> bool {
        !self.head.is_empty()
    }

    pub fn has_magic(&self) -> bool {
        self.longs().any(|long| matches!(long, Magic(_)))
    }

    pub fn has_length(&self) -> bool {
        self.longs()
            .any(|long| matches!(long, Length(_) | TrailerOffset))
    }
}

const fn layout(
    id: &'static str,
    title: &'static str,
    head: &'static [Long],
    tail: &'static [Long],
) -> Layout {
    Layout {
        id,
        title,
        head,
        tail,
        is_little_endian: false,
    }
}

pub(super) static PAK: Layout = layout("pak", "Krisalis .Pak", &[TrailerOffset], &[Checksum, Size]);
pub(super) static CLASSIC: Layout = layout(
    "bytekiller",
    "classic data file",
    &[Length(0), Size, Checksum],
    &[],
);
pub(super) static DELPHINE: Layout = layout("delphine", "Delphine", &[], &[Checksum, Size]);

/// Those that say most about themselves come first.
#[rustfmt::skip]
pub(super) static LAYOUTS: &[&Layout] = &[
    &layout("ace", "ACE!", &[Magic(b"ACE!"), Length(4), Size, Checksum], &[]),
    &layout("anc", "ANC Cruncher", &[Magic(b"FVL0"), Length(8)], &[Checksum, Size]),
    &layout("gr20", "GR20", &[Magic(b"GR20"), Ignored], &[Checksum, Size]),
    &layout("md10", "MD10", &[Magic(b"MD10")], &[Checksum, Size]),
    &layout("md11", "MD11", &[Magic(b"MD11"), MaskedSize], &[Checksum, Size]),
    &layout("amos", "compiled AMOS", &[Magic(b"xVdg"), SizePlus(12), Length(8)], &[Checksum, Size]),
    &layout("crun", "CRUN", &[Magic(b"CRUN"), Length(4), Size], &[Checksum]),
    &layout("arpf", "ARPF", &[Magic(b"ARPF"), Length(4)], &[Checksum, Size]),
    &layout("bytekiller-pro", "Bytekiller Pro", &[Length(0), Size, Checksum], &[Magic(b"data")]),
    &layout("jek", "JEK", &[], &[Checksum, Size, Magic(b"JEK!")]),
    &layout("marc", "MARC", &[], &[Checksum, Size, Magic(b"MARC")]),
    &layout("tmb", "TMB!", &[], &[Checksum, Size, Magic(b"TMB!")]),
    &layout("txic", "TXIC", &[], &[Checksum, Size, Magic(b"TXIC")]),
    &layout("scc", "SCC!", &[], &[Checksum, Size, Magic(b"SCC!")]),
    &PAK,
    &CLASSIC,
    &layout("swiv", "S.W.I.V.", &[Size, Length(4), Checksum], &[]),
    &layout("mega", "Mega Profesionnal", &[Size, Length(4)], &[]),
    &Layout { is_little_endian: true, ..layout("hitmen", "Hitmen, for the PlayStation", &[Size, Length(8)], &[]) },
    &DELPHINE,
];
