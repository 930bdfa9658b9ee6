//! Headers that are a plain row of fields, written as a table. One table both shows a header and
//! gives its values.

use encoding_rs::WINDOWS_1252;
use packlens_cursor::{Count, Cursor, Mark, Meaning, Parse};

use crate::stream::findings::CHECKSUM_WRONG;

/// One field: its name, its type, and a sentence that explains it.
#[derive(Clone, Copy)]
pub struct Column(pub &'static str, pub Type, pub &'static str);

/// The type of a field. Each number says how many bytes it takes.
#[derive(Clone, Copy)]
pub enum Type {
    /// A big-endian number.
    Number(u8),
    /// A big-endian number that may be negative.
    Signed(u8),
    /// A big-endian number of bytes.
    Size(u8),
    /// A big-endian number that is shown in hex.
    Hex(u8),
    /// A big-endian checksum.
    Checksum(u8),
    /// A big-endian number, and the names of its values.
    Named(u8, &'static [(u32, &'static str)]),
    /// A number of 1, 2 or 4 bytes that is stored with its lowest byte first.
    LittleEndian(&'static Type),
    /// Text in Latin-1.
    Text(u16),
    /// Bytes without structure.
    Bytes(u16),
    /// A list of so many big-endian longs, each with this name.
    Longs(u16, &'static str),
}

/// The fields of a header that has been read.
pub struct Values<'a>(Vec<Entry<'a>>);

struct Entry<'a> {
    name: &'static str,
    offset: usize,
    bytes: &'a [u8],
    number: u32,
}

/// Computes the checksum with this name. `None` if that is not possible.
pub type Computed<'c> = &'c dyn Fn(&str) -> Option<u32>;

impl<'a> Values<'a> {
    /// The header that `bytes` start with, unless they are too few.
    pub fn of(bytes: &'a [u8], table: &[Column]) -> Option<Self> {
        Mark::from(bytes).read(|c| read(c, table))
    }

    fn entry(&self, name: &str) -> &Entry<'a> {
        let entry = self.0.iter().find(|entry| entry.name == name);
        entry.expect("the table has a field of this name")
    }

    /// The value of a number.
    pub fn number(&self, name: &str) -> u32 {
        self.entry(name).number
    }

    /// The same, as a size or an index.
    pub fn size(&self, name: &str) -> usize {
        self.number(name) as usize
    }

    /// The bytes of any field.
    pub fn bytes(&self, name: &str) -> &'a [u8] {
        self.entry(name).bytes
    }

    /// The offset of any field.
    pub fn offset(&self, name: &str) -> usize {
        self.entry(name).offset
    }

    /// The offset after the last field.
    pub fn end(&self) -> usize {
        self.0
            .last()
            .map_or(0, |last| last.offset + last.bytes.len())
    }
}

/// Reads a header that has no checksum to check.
pub fn read<'a>(c: &mut Cursor<'a>, table: &[Column]) -> Parse<Values<'a>> {
    read_checked(c, table, &|_| None)
}

/// Reads a header, and reports each checksum that differs from the `computed` one.
pub fn read_checked<'a>(
    c: &mut Cursor<'a>,
    table: &[Column],
    computed: Computed,
) -> Parse<Values<'a>> {
    let mut entries = Vec::with_capacity(table.len());
    for &column in table {
        let offset = c.offset() as usize;
        let number = field(c, column, computed)?;
        entries.push(Entry {
            name: column.0,
            offset,
            bytes: &c.data()[offset..c.offset() as usize],
            number,
        });
    }
    Ok(Values(entries))
}

/// Returns its value if it is a number, and else 0.
fn field(c: &mut Cursor, Column(name, ty, about): Column, computed: Computed) -> Parse<u32> {
    let (ty, is_little_endian) = match ty {
        Type::LittleEndian(&ty) => (ty, true),
        ty => (ty, false),
    };
    let size = match ty {
        Type::Number(size)
        | Type::Size(size)
        | Type::Hex(size)
        | Type::Checksum(size)
        | Type::Named(size, _) => size,
        Type::Signed(size) => {
            return c
                .field(name, about)
                .sb(8 * u32::from(size))
                .map(i32::cast_unsigned);
        }
        Type::Text(size) => {
            return c
                .field(name, about)
                .text(size.into(), WINDOWS_1252)
                .map(|_| 0);
        }
        Type::Bytes(size) => return c.field(name, about).bytes(size.into()).map(|_| 0),
        Type::Longs(count, item) => {
            return c
                .repeat(name, about, count, |c, _| c.field(item, about).u32_be())
                .map(|()| 0);
        }
        Type::LittleEndian(_) => unreachable!("a number has one byte order"),
    };
    let hex = |number: u32| format!("0x{number:0digits$X}", digits = 2 * usize::from(size));
    let meaning = |number: u32| match ty {
        Type::Size(_) => Count(number, "byte").to_string(),
        Type::Hex(_) => hex(number),
        Type::Checksum(_) => match computed(name) {
            None => hex(number),
            Some(computed) if computed == number => format!("{} ✓", hex(number)),
            Some(computed) => format!("{} stored, {} computed", hex(number), hex(computed)),
        },
        Type::Named(_, names)
            if let Some((_, meaning)) = names.iter().find(|named| named.0 == number) =>
        {
            (*meaning).to_owned()
        }
        _ => number.to_string(),
    };
    let start = c.position();
    let field = c.field(name, about).shown(|number| meaning(number as u32));
    let number = match size {
        2 if is_little_endian => field.u16()?.into(),
        4 if is_little_endian => field.u32()?,
        _ => field.ub(8 * u32::from(size))?,
    };
    if let Type::Checksum(_) = ty
        && c.is_validating()
        && let Some(computed) = computed(name).filter(|&computed| computed != number)
    {
        c.report_on(name, start, CHECKSUM_WRONG, || {
            let offset = start / 8;
            format!(
                "{name} at 0x{offset:X} is {}, but the one computed from the data is {}.",
                hex(number),
                hex(computed)
            )
        });
    }
    Ok(number)
}

/// Reads a colour of three bytes, and shows it.
pub fn color(c: &mut Cursor) -> Parse<u32> {
    let meaning = |rgb: i64| Meaning {
        swatch: Some(((rgb as u32) << 8 | 0xFF).to_be_bytes()),
        ..format!("#{rgb:06X}").into()
    };
    c.field("Color", "Red, green and blue.")
        .shown(meaning)
        .ub(24)
}

/// The text in `bytes` up to the first zero, as Latin-1.
pub fn latin1(bytes: &[u8]) -> String {
    let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    encoding_rs::mem::decode_latin1(text).into_owned()
}
