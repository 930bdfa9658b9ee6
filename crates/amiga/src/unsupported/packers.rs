//! The headers of those packers. A magic number alone is not believed.

use crc::{CRC_16_ARC, CRC_32_ISO_HDLC, Crc};
use encoding_rs::WINDOWS_1252;
use packlens_cursor::{Count, Cursor, Parse};

use self::Row::*;
use crate::{bytes, long_at};

static CRC_16: Crc<u16> = Crc::<u16>::new(&CRC_16_ARC);
static CRC_32: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
const POWERPACKER_WIDTHS: [u32; 5] = [
    0x0909_0909,
    0x090A_0A0A,
    0x090A_0B0B,
    0x090A_0C0C,
    0x090A_0C0D,
];
/// No sound header claims more, and one in 16 chance hits would not.
const MAX_PLAUSIBLE_SIZE: u32 = 1 << 28;

/// One field of a header: its name, its size in bytes, and what it means.
#[derive(Clone, Copy)]
enum Row {
    Text(&'static str, u64, &'static str),
    Number(&'static str, u32, &'static str),
    LittleEndian(&'static str, &'static str),
    Bytes(&'static str, u64, &'static str),
}

const SIGNATURE: Row = Text("Signature", 4, "Names the packer.");
const UNPACKED: Row = Number("UnpackedSize", 4, "The size of the output.");
const PACKED: Row = Number("PackedSize", 4, "The size of the packed data.");
const RNC: [Row; 8] = [
    Text("Signature", 3, "Names the packer."),
    Number("Method", 1, "1 packs better, and 2 unpacks faster."),
    UNPACKED,
    PACKED,
    Number("UnpackedCrc", 2, "The CRC-16 of the output."),
    Number("PackedCrc", 2, "The CRC-16 of the packed data."),
    Number(
        "Leeway",
        1,
        "How many more bytes it takes to unpack in place.",
    ),
    Number("Chunks", 1, "How many chunks the data has."),
];
const IMPLODER: [Row; 3] = [
    SIGNATURE,
    UNPACKED,
    Number("EndOffset", 4, "Where the tables after the data begin."),
];
const POWERPACKER: [Row; 2] = [
    SIGNATURE,
    Bytes(
        "OffsetWidths",
        4,
        "How many bits each of the four kinds of offset takes.",
    ),
];
const CRUNCH_MANIA: [Row; 4] = [
    SIGNATURE,
    Number(
        "Leeway",
        2,
        "How many more bytes it takes to unpack in place.",
    ),
    UNPACKED,
    PACKED,
];
const XPK: [Row; 9] = [
    SIGNATURE,
    Number("PackedSize", 4, "The size of all that follows this field."),
    Text(
        "Method",
        4,
        "The library that packed it, such as SQSH or NUKE.",
    ),
    UNPACKED,
    Bytes("Sample", 16, "The first bytes of the output."),
    Number(
        "Flags",
        1,
        "1: long chunk headers. 2: a password. 4: an extra header.",
    ),
    Number("HeaderCheck", 1, "Makes the XOR of this header 0."),
    Number(
        "MethodVersion",
        1,
        "The version of the library that is needed.",
    ),
    Number(
        "MasterVersion",
        1,
        "The version of xpkmaster that is needed.",
    ),
];
const LZX: [Row; 13] = [
    Text("Signature", 3, "Names the archiver."),
    Bytes("ArchiveInfo", 7, "The archive's flags and version."),
    Bytes("Attributes", 2, "The first file's protection bits."),
    LittleEndian("UnpackedSize", "The size of the first file."),
    LittleEndian(
        "PackedSize",
        "Its packed size. 0 if it is merged with the next.",
    ),
    Number("Machine", 1, "The system that it came from."),
    Number("Method", 1, "0 is stored, and 2 packed."),
    Number("Merged", 2, "Whether it is packed together with others."),
    Number("CommentLength", 1, "The length of its comment."),
    Bytes(
        "VersionAndDate",
        7,
        "The version that is needed, and the file's date.",
    ),
    LittleEndian("Crc", "The CRC-32 of the file."),
    LittleEndian(
        "HeaderCrc",
        "The CRC-32 of this entry, with its name and comment.",
    ),
    Number("NameLength", 1, "The length of its name, which follows."),
];

/// Data of a packer that Packlens does not unpack.
#[derive(Clone)]
pub(super) struct UnsupportedPacker {
    /// Its id for scripts.
    pub id: &'static str,
    pub title: String,
    pub length: usize,
    pub unpacked_size: Option<u32>,
    header: &'static [Row],
}

impl UnsupportedPacker {
    /// What `data` starts with. Some packers do not say where they end, so it matters whether
    /// `data` is a whole file.
    pub fn starting(data: &[u8], is_whole_file: bool) -> Option<Self> {
        let long = |offset| long_at(data, offset);
        let sized = |extra: usize, offset| {
            (long(offset)? as usize)
                .checked_add(extra)
                .filter(|&length| length <= data.len())
        };
        let text =
            |range| String::from_utf8_lossy(data.get(range).unwrap_or_default()).into_owned();
        let (id, title, length, size, header): (_, _, _, _, &[Row]) = match data.first_chunk()? {
            &[b'R', b'N', b'C', method @ (1 | 2)] => {
                match sized(18, 8)
                    .filter(|&end| CRC_16.checksum(&data[18..end]).to_be_bytes() == data[14..16])
                {
                    Some(length) => (
                        "rnc",
                        format!("RNC ProPack, method {method}"),
                        length,
                        long(4),
                        &RNC,
                    ),
                    // The old versions have a shorter header with no CRC, so only an exact length
                    // vouches for them.
                    None => (
                        "rnc",
                        format!("RNC ProPack, old method {method}"),
                        sized(12, 8).filter(|&end| data.len() - end < 4)?,
                        long(4),
                        &RNC[..4],
                    ),
                }
            }
            b"IMP!" | b"ATN!" => {
                let length = sized(50, 8).filter(|length| length.is_multiple_of(2))?;
                let words = data[..length - 4]
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&word| u32::from(u16::from_be_bytes(word)));
                let sum_holds = long(length - 4) == Some(words.fold(7, u32::wrapping_add));
                (
                    "imploder",
                    format!("Imploder ({})", text(0..4)),
                    sum_holds.then_some(length)?,
                    long(4),
                    &IMPLODER,
                )
            }
            b"PP20" | b"PP11" if POWERPACKER_WIDTHS.contains(&long(4)?) && data.len() >= 12 => {
                let (length, size) = if is_whole_file {
                    (data.len(), long(data.len() - 4).map(|last| last >> 8))
                } else {
                    (8, None)
                };
                (
                    "powerpacker",
                    format!("PowerPacker ({})", text(0..4)),
                    length,
                    size,
                    &POWERPACKER,
                )
            }
            [b'C', b'r', b'M' | b'm', b'!' | b'2'] if long(10)? > 0 => (
                "crunch-mania",
                format!("Crunch-Mania ({})", text(0..4)),
                sized(14, 10)?,
                long(6),
                &CRUNCH_MANIA,
            ),
            b"XPKF" if data.get(..36)?.iter().fold(0, |sum, byte| sum ^ byte) == 0 => (
                "xpk",
                format!("XPK, method {}", text(8..12)),
                sized(8, 4).filter(|&length| length >= 36)?,
                long(12),
                &XPK,
            ),
            [b'L', b'Z', b'X', _] => lzx(data).map(|(length, size)| {
                (
                    "lzx",
                    "LZX archive".to_owned(),
                    length,
                    Some(size),
                    &LZX[..],
                )
            })?,
            _ => return None,
        };
        size.is_none_or(|size| (1..MAX_PLAUSIBLE_SIZE).contains(&size))
            .then_some(Self {
                id,
                title,
                length,
                unpacked_size: size,
                header,
            })
    }

    /// Its kind and sizes, in a few words.
    pub fn summary(&self) -> String {
        let sizes = self
            .unpacked_size
            .map(|size| format!(" · {} → {}", Count(self.length, ""), Count(size, "byte")));
        format!("{}{}", self.title, sizes.unwrap_or_default())
    }

    /// Reads its header and its data, from the cursor on.
    pub fn fields(&self, c: &mut Cursor) -> Parse {
        let end = c.offset() + self.length as u64;
        let shown = |name: &'static str| {
            move |value: i64| {
                if name.ends_with("Size") {
                    bytes(value)
                } else {
                    value.to_string()
                }
            }
        };
        for &row in self.header {
            match row {
                Text(name, length, about) => {
                    c.field(name, about).text(length, WINDOWS_1252).map(drop)
                }
                Number(name, length, about) => c
                    .field(name, about)
                    .shown(shown(name))
                    .ub(8 * length)
                    .map(drop),
                LittleEndian(name, about) => {
                    c.field(name, about).shown(shown(name)).u32().map(drop)
                }
                Bytes(name, length, about) => c.field(name, about).bytes(length).map(drop),
            }?;
        }
        let has_trailer = self.id == "powerpacker" && self.unpacked_size.is_some();
        let length = end - c.offset() - if has_trailer { 4 } else { 0 };
        c.field(
            "PackedData",
            "The packed data, which Packlens does not unpack.",
        )
        .bytes(length)?;
        if has_trailer {
            c.field("UnpackedSize", "The size of the output.")
                .shown(bytes)
                .ub(24)?;
            c.field(
                "SkippedBits",
                "How many bits the unpacker skips before it starts.",
            )
            .u8()?;
        }
        Ok(())
    }
}

/// The length of an archive and the sum of its files' sizes, as far as its entries pass their CRCs.
fn lzx(data: &[u8]) -> Option<(usize, u32)> {
    const ENTRY_SIZE: usize = 31;
    let next = |&(start, total): &(usize, u32)| {
        let entry = data.get(start..)?.first_chunk::<ENTRY_SIZE>()?;
        let field = |offset| long_at(entry, offset).map(u32::swap_bytes);
        let header =
            data.get(start..start + ENTRY_SIZE + usize::from(entry[30]) + usize::from(entry[14]))?;
        let crc = CRC_32.checksum(&[&header[..26], &[0; 4], &header[30..]].concat());
        let end = (start + header.len()).checked_add(field(6)? as usize)?;
        (field(26)? == crc && end <= data.len()).then_some((end, total.saturating_add(field(2)?)))
    };
    std::iter::successors(next(&(10, 0)), next).last()
}
