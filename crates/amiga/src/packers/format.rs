//! A file that is one packer's data: its fields, its output, and what is wrong with it.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use packlens_codec::crunchers::Cruncher;
use packlens_codec::{Direction, Stream};
use packlens_cursor::limits::MAX_BYTES;
use packlens_cursor::{Count, Cursor, Link, Meaning, Parse};
use packlens_format::stream::StreamFields;
use packlens_format::stream::findings::STREAM_CUT;
use packlens_format::table::{self, Computed};
use packlens_format::{File, Format, Output, Packing, SpaceInfo};

use super::{AMBIGUOUS, OTHER_PACKER, Packed};
use crate::bytekiller::{IMPOSSIBLE_SIZE, UNREAD_BITS};
use crate::{after_packed, bytes};

/// Streams are rounded up, and some packers flush a little more.
const MAX_UNREAD_BITS: u64 = 128;

pub(super) struct PackedFile {
    packed: Packed,
    is_cut: bool,
    /// The checksums that have been computed, by their names.
    checksums: RefCell<Vec<(String, u32)>>,
}

impl PackedFile {
    pub fn new(mut packed: Packed, file: &[u8]) -> Self {
        packed.weigh_alternative(file);
        Self {
            is_cut: packed.length > file.len(),
            packed,
            checksums: RefCell::default(),
        }
    }

    /// `None` if the stream cannot be decoded at all.
    fn stream(&self, codec: &Rc<dyn Cruncher>) -> Option<Stream> {
        let has_start = !self.is_cut || codec.info().direction == Direction::Forwards;
        let can_decode =
            has_start && self.packed.is_size_possible() && self.packed.size <= Some(MAX_BYTES);
        can_decode.then(|| Stream::new(codec.clone(), self.packed.stream.clone()))
    }

    fn checksum(&self, file: File, name: &str) -> Option<u32> {
        let mut known = self.checksums.borrow_mut();
        if let Some(&(_, checksum)) = known.iter().find(|known| known.0 == name) {
            return Some(checksum);
        }
        let output = file
            .stream()
            .filter(|stream| stream.is_whole())
            .and_then(Stream::output);
        let data = file.input.bytes.get(..self.packed.length)?;
        let checksum = (self.packed.checksum)(name, data, output.map(|output| output.bytes))?;
        known.push((name.to_owned(), checksum));
        Some(checksum)
    }

    fn report(&self, c: &mut Cursor, file: File) -> Parse {
        let packed = &self.packed;
        if let Err(reason) = packed.codec {
            report_unsupported(c, &packed.title(), reason);
        } else if let Some(fields) = StreamFields::of(file, "PackedData") {
            let fields = fields.with_all_its_bytes(!self.is_cut);
            fields.report_ending(c)?;
            let unread = fields.stream.unread_bits();
            if fields.stream.is_whole() && unread > MAX_UNREAD_BITS {
                c.report_at(fields.stream.stopped_at() as u64, UNREAD_BITS, || {
                    let unread = Count(unread, "bit");
                    format!("The output is complete with {unread} of the stream unread, so the unpacked size may be too small.")
                });
            }
        } else if self.is_cut {
            c.report_at(file.size as u64 - 1, STREAM_CUT, || {
                format!(
                    "The file ends at 0x{:X}, but its header promises {}. The stream is read from its end, so nothing can be unpacked.",
                    file.size,
                    bytes(packed.length as i64)
                )
            });
        } else {
            c.report(IMPOSSIBLE_SIZE, || {
                let size = bytes(packed.size.unwrap_or(0) as i64);
                format!(
                    "The unpacked size is {size}, which a stream of {} cannot produce. The file may be cut short.",
                    bytes(packed.stream.size() as i64)
                )
            });
        }
        if let Some(alternative) = &packed.alternative {
            c.report_on("Signature", 0, AMBIGUOUS, || {
                format!(
                    "{} The unpacked data is the likelier reading. The overview offers the other, and so does `unpack --space alternative`.",
                    alternative.doubt
                )
            });
        }
        Ok(())
    }
}

/// Reports that the file, which is `title`, is not unpacked for this `reason`.
pub(crate) fn report_unsupported(c: &mut Cursor, title: &str, reason: &str) {
    c.report(OTHER_PACKER, || {
        format!("This is {title}. Packlens does not unpack it, since {reason}.")
    });
}

impl Format for PackedFile {
    fn id(&self) -> &'static str {
        self.packed.packer.id
    }

    fn title(&self) -> String {
        self.packed.title()
    }

    fn description(&self, _: File) -> String {
        self.packed.summary()
    }

    fn outputs(&self, _: usize) -> Vec<Output> {
        let alternative = SpaceInfo {
            name: "alternative",
            root: "Alternative",
            title: "Alternative",
            about: "The other way to unpack the same stream.",
            ..SpaceInfo::UNPACKED
        };
        let codecs = self
            .packed
            .codec
            .iter()
            .chain(self.packed.alternative.iter().map(|other| &other.codec));
        let outputs = codecs
            .zip([SpaceInfo::UNPACKED, alternative])
            .map(|(codec, space)| {
                let stream = Some(self.stream(codec)?);
                Some(Output { space, stream })
            });
        outputs.flatten().collect()
    }

    fn unstructured(&self, file: File) -> Vec<Range<usize>> {
        self.may_hide_packed_data(file.size)
    }

    /// A bank of several streams passes for its first one, with the others after it.
    fn may_hide_packed_data(&self, size: usize) -> Vec<Range<usize>> {
        Vec::from_iter((self.packed.length < size).then_some(self.packed.length..size))
    }

    fn packing(&self, file: File) -> Packing {
        Packing {
            packed_size: Some(self.packed.length as u64),
            declared_size: self
                .packed
                .size
                .filter(|_| self.packed.codec.is_err())
                .map(|size| size as u64),
            checksum_holds: self
                .packed
                .checksum_holds
                .filter(|_| file.stream().is_some()),
        }
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| bytes(file.size as i64));
        let link = file
            .stream()
            .and_then(Stream::output)
            .map(|_| Link::Path("unpacked"));
        self.packed
            .fields(c, link, &|name| self.checksum(file, name))?;
        self.report(c, file)?;
        after_packed(c)
    }
}

impl Packed {
    /// Reads the header, the stream and the trailer, from the cursor on.
    pub fn fields(&self, c: &mut Cursor, link: Option<Link>, computed: Computed) -> Parse {
        let end = c.offset() + self.length as u64;
        table::read_checked(c, self.header, computed)?;
        let about = "The packed bits.";
        if end > c.data().len() as u64 {
            return c.field("PackedData", about).rest().map(drop);
        }
        let direction = if self.is_backwards() {
            ", read backwards"
        } else {
            ""
        };
        let size = end - c.offset() - self.trailer.size as u64;
        let stream_and_trailer = |c: &mut Cursor, name| {
            c.field(name, about)
                .shown(|size| Meaning::linked(format!("{}{direction}", bytes(size)), link))
                .bytes(size)?;
            table::read_checked(c, self.trailer.columns, computed).map(drop)
        };
        if self.trailer.is_in_data {
            let about = "The stream, and what its decoder starts with.";
            c.group("PackedData", about, |c| stream_and_trailer(c, "Stream"))
        } else {
            stream_and_trailer(c, "PackedData")
        }
    }
}
