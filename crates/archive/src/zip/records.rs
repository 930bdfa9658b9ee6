//! The records of a zip, as PKWARE's APPNOTE.TXT lays them out.

use packlens_cursor::{Cursor, Parse};

pub(super) const END_SIGNATURE: &[u8; 4] = b"PK\x05\x06";
pub(super) const END_64_SIGNATURE: &[u8; 4] = b"PK\x06\x06";
pub(super) const ENTRY_SIGNATURE: &[u8; 4] = b"PK\x01\x02";
pub(super) const LOCAL_SIGNATURE: &[u8; 4] = b"PK\x03\x04";
pub(super) const DESCRIPTOR_SIGNATURE: &[u8; 4] = b"PK\x07\x08";

const ENCRYPTED_FLAG: u16 = 1;
const DESCRIPTOR_FLAG: u16 = 1 << 3;
const UTF8_FLAG: u16 = 1 << 11;
const ZIP64_EXTRA_ID: u16 = 1;

/// What the end record says of the central directory.
#[derive(Clone, Copy)]
pub(super) struct Directory {
    pub entries: u64,
    pub size: u64,
    pub offset: u64,
}

/// What a local header and a directory entry both say of a member.
#[derive(Clone, Copy)]
pub(super) struct Attributes {
    flags: u16,
    pub method: u16,
    /// `None` if it has been lost.
    pub crc32: Option<u32>,
    pub compressed_size: u64,
    pub size: u64,
    name_length: u16,
    extra_length: u16,
}

/// What follows the data of a streamed member.
#[derive(Clone, Copy)]
pub(super) struct Descriptor {
    pub crc32: u32,
    pub compressed_size: u32,
    pub size: u32,
}

/// An entry of the central directory, or a local header.
pub(super) struct Entry {
    pub attributes: Attributes,
    pub name: String,
    pub header_offset: u64,
}

impl Attributes {
    pub fn is_encrypted(self) -> bool {
        self.flags & ENCRYPTED_FLAG != 0
    }

    pub fn has_descriptor(self) -> bool {
        self.flags & DESCRIPTOR_FLAG != 0
    }
}

fn signature(c: &mut Cursor, expected: &[u8; 4]) -> Parse {
    let found = c
        .field("Signature", "Says what kind of record this is.")
        .u32()?;
    if found.to_le_bytes() == *expected {
        Ok(())
    } else {
        c.invalid("The signature", found)
    }
}

pub(super) fn end_record(c: &mut Cursor) -> Parse<Directory> {
    signature(c, END_SIGNATURE)?;
    c.field("Disk", "The number of this part of a split archive.")
        .u16()?;
    c.field(
        "DirectoryDisk",
        "The part in which the central directory starts.",
    )
    .u16()?;
    c.field("EntriesOnDisk", "How many entries this part has.")
        .u16()?;
    let entries = c
        .field("Entries", "How many entries the central directory has.")
        .u16()?;
    let size = c
        .field("DirectorySize", "The size of the central directory.")
        .u32()?;
    let offset = c
        .field("DirectoryOffset", "Where the central directory starts.")
        .u32()?;
    Ok(Directory {
        entries: entries.into(),
        size: size.into(),
        offset: offset.into(),
    })
}

pub(super) fn end_record_64(c: &mut Cursor) -> Parse<Directory> {
    signature(c, END_64_SIGNATURE)?;
    c.field("RecordSize", "The size of the rest of this record.")
        .i64()?;
    c.field(
        "VersionMadeBy",
        "The system and the version that wrote the archive.",
    )
    .u16()?;
    c.field("VersionNeeded", "The version that is needed to read it.")
        .u16()?;
    c.field("Disk", "The number of this part of a split archive.")
        .u32()?;
    c.field(
        "DirectoryDisk",
        "The part in which the central directory starts.",
    )
    .u32()?;
    c.field("EntriesOnDisk", "How many entries this part has.")
        .i64()?;
    let entries = c
        .field("Entries", "How many entries the central directory has.")
        .i64()?;
    let size = c
        .field("DirectorySize", "The size of the central directory.")
        .i64()?;
    let offset = c
        .field("DirectoryOffset", "Where the central directory starts.")
        .i64()?;
    Ok(Directory {
        entries: entries as u64,
        size: size as u64,
        offset: offset as u64,
    })
}

fn attributes(c: &mut Cursor) -> Parse<Attributes> {
    c.field(
        "VersionNeeded",
        "The version that is needed to read the member.",
    )
    .u16()?;
    let flags = c
        .field(
            "Flags",
            "1: encrypted. 8: the sizes follow the data. 2,048: the name is UTF-8.",
        )
        .u16()?;
    let method = c.field("Method", "0 is stored, and 8 is deflate.").u16()?;
    c.field("Time", "When the member was last changed, in MS-DOS form.")
        .u16()?;
    c.field(
        "Date",
        "The day on which it was last changed, in MS-DOS form.",
    )
    .u16()?;
    let Descriptor {
        crc32,
        compressed_size,
        size,
    } = sizes(c)?;
    let name_length = c.field("NameLength", "The size of the name.").u16()?;
    let extra_length = c
        .field("ExtraLength", "The size of the extra fields.")
        .u16()?;
    Ok(Attributes {
        flags,
        method,
        crc32: Some(crc32),
        compressed_size: compressed_size.into(),
        size: size.into(),
        name_length,
        extra_length,
    })
}

pub(super) fn local_header(c: &mut Cursor) -> Parse<Entry> {
    let header_offset = c.offset();
    signature(c, LOCAL_SIGNATURE)?;
    let attributes = attributes(c)?;
    let mut entry = Entry {
        attributes,
        name: name(c, attributes)?,
        header_offset,
    };
    let extra = c
        .field("Extra", "Extra fields, such as exact times.")
        .bytes(attributes.extra_length.into())?;
    entry.apply_zip64(extra);
    Ok(entry)
}

pub(super) fn data_descriptor(c: &mut Cursor) -> Parse<Descriptor> {
    signature(c, DESCRIPTOR_SIGNATURE)?;
    sizes(c)
}

fn sizes(c: &mut Cursor) -> Parse<Descriptor> {
    Ok(Descriptor {
        crc32: c
            .field("Crc32", "The checksum of the decompressed bytes.")
            .u32()?,
        compressed_size: c
            .field("CompressedSize", "The size of the member's data.")
            .u32()?,
        size: c
            .field(
                "UncompressedSize",
                "The size that the data decompresses to.",
            )
            .u32()?,
    })
}

pub(super) fn directory_entry(c: &mut Cursor) -> Parse<Entry> {
    signature(c, ENTRY_SIGNATURE)?;
    c.field(
        "VersionMadeBy",
        "The system and the version that wrote the member.",
    )
    .u16()?;
    let attributes = attributes(c)?;
    let comment_length = c.field("CommentLength", "The size of the comment.").u16()?;
    c.field(
        "Disk",
        "The part of a split archive in which the member starts.",
    )
    .u16()?;
    c.field("InternalAttributes", "1: the member seems to be text.")
        .u16()?;
    c.field(
        "ExternalAttributes",
        "The member's attributes on its own system.",
    )
    .u32()?;
    let header_offset = c
        .field("HeaderOffset", "Where its local header is.")
        .u32()?
        .into();
    let mut entry = Entry {
        attributes,
        name: name(c, attributes)?,
        header_offset,
    };
    let extra = c
        .field("Extra", "Extra fields, such as 64-bit sizes.")
        .bytes(attributes.extra_length.into())?;
    entry.apply_zip64(extra);
    c.field("Comment", "A comment on the member.")
        .bytes(comment_length.into())?;
    Ok(entry)
}

fn name(c: &mut Cursor, attributes: Attributes) -> Parse<String> {
    let name = c
        .field("Name", "The member's path.")
        .text(attributes.name_length.into(), encoding_rs::UTF_8)?;
    let is_utf8 = attributes.flags & UTF8_FLAG != 0;
    Ok(if is_utf8 {
        name.decode()
    } else {
        yore::code_pages::CP437.decode(name.bytes)
    }
    .into_owned())
}

impl Entry {
    /// A number that has all its 32 bits set stands for the next one in the Zip64 extra field.
    fn apply_zip64(&mut self, mut extra: &[u8]) {
        while let Some((&[id_low, id_high, size_low, size_high], rest)) = extra.split_first_chunk()
            && let Some((body, rest)) =
                rest.split_at_checked(u16::from_le_bytes([size_low, size_high]).into())
        {
            if u16::from_le_bytes([id_low, id_high]) == ZIP64_EXTRA_ID {
                let numbers = [
                    &mut self.attributes.size,
                    &mut self.attributes.compressed_size,
                    &mut self.header_offset,
                ];
                let saturated = numbers
                    .into_iter()
                    .filter(|number| **number == u64::from(u32::MAX));
                for (number, &wide) in saturated.zip(body.as_chunks().0) {
                    *number = u64::from_le_bytes(wide);
                }
            }
            extra = rest;
        }
    }
}
