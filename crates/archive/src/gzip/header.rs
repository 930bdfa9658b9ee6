//! The header of a gzip member, with the names of RFC 1952.

use encoding_rs::WINDOWS_1252;
use packlens_cursor::{Cursor, Parse};

/// ID1, ID2, and the one compression method that there is.
pub(super) const MAGIC: [u8; 3] = [0x1F, 0x8B, 8];

const SYSTEMS: [&str; 14] = [
    "FAT",
    "Amiga",
    "VMS",
    "Unix",
    "VM/CMS",
    "Atari TOS",
    "HPFS",
    "Macintosh",
    "Z-System",
    "CP/M",
    "TOPS-20",
    "NTFS",
    "QDOS",
    "Acorn RISC OS",
];

/// Which optional fields a header has.
struct Flags {
    has_comment: bool,
    has_name: bool,
    has_extra: bool,
    has_crc: bool,
}

pub(super) fn header(c: &mut Cursor) -> Parse {
    c.group("Header", "What comes before the member's compressed data.", |c| {
        let hex = |byte: i64| format!("0x{byte:02X}");
        c.field("ID1", "0x1F, the first byte of the signature.").shown(hex).u8()?;
        c.field("ID2", "0x8B, the second.").shown(hex).u8()?;
        c.field("CM", "The compression method: 8 is deflate.").u8()?;
        let flags = c.group("FLG", "Which optional fields follow.", flags)?;
        c.field("MTIME", "When the original was last changed, in seconds since 1970. 0 if that is not known.").u32()?;
        c.field("XFL", "2 if the compressor used its slowest setting, and 4 for its fastest.").u8()?;
        c.field("OS", "The system that compressed it.")
            .shown(|os| *SYSTEMS.get(os as usize).unwrap_or(&"unknown"))
            .u8()?;
        if flags.has_extra {
            let length = c.field("XLEN", "The size of the extra field.").u16()?;
            c.field("Extra", "Data for particular programs.").bytes(length.into())?;
        }
        if flags.has_name {
            let name = c.field("Name", "The name of the original file.").string(WINDOWS_1252)?;
            c.label(|| format!("“{name}”"));
        }
        if flags.has_comment {
            c.field("Comment", "A comment for people.").string(WINDOWS_1252)?;
        }
        if flags.has_crc {
            c.field("CRC16", "The low half of the CRC-32 of this header. Packlens does not check it.").u16()?;
        }
        Ok(())
    })
}

fn flags(c: &mut Cursor) -> Parse<Flags> {
    c.field("Reserved", "Must be 0.").ub(3)?;
    let flags = Flags {
        has_comment: c.field("FCOMMENT", "Whether there is a comment.").flag()?,
        has_name: c.field("FNAME", "Whether there is a file name.").flag()?,
        has_extra: c
            .field("FEXTRA", "Whether there is an extra field.")
            .flag()?,
        has_crc: c
            .field("FHCRC", "Whether the header has a checksum.")
            .flag()?,
    };
    c.field("FTEXT", "Whether the data is probably text.")
        .flag()?;
    Ok(flags)
}
