//! One open file, and all that has been worked out about it so far.

mod carving;
mod entropy;
mod field_spaces;
mod file;
mod findings;
mod goal;
mod inventory;
mod item_sizes;
mod lookup;
mod member_bytes;
mod members;
mod pictures;
mod scan;
mod source;
mod table;
mod traces;
mod unknown;
mod walker;
mod zero_tail;

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use encoding_rs::Encoding;
use packlens_base::Count;
use packlens_base::limits::MAX_BYTES;
use packlens_codec::Stream;
use packlens_codec::trace::Trace;
use packlens_cursor::{Diagnostics, FindingKind, Index};
use packlens_format::stream::ending_remark;
use packlens_format::{Format, Member, SpaceId};

pub(crate) use self::carving::note_message;
use self::field_spaces::FieldSpaces;
use self::file::OpenFile;
use self::findings::LaterFindings;
pub use self::findings::Totals;
pub use self::goal::{Goal, Progress};
use self::inventory::Inventory;
pub(crate) use self::item_sizes::{ItemId, ItemSizes};
pub(crate) use self::lookup::Found;
pub(crate) use self::member_bytes::MemberBytes;
use self::members::Members;
use self::scan::Scan;
use self::source::Source;
use self::table::Table;
use self::traces::TracedMember;
pub(crate) use self::unknown::UNKNOWN_FORMAT;
pub use self::walker::{EmbeddedWalker, Visited};
pub(crate) use pictures::UnpackedKind;

/// The tables of the findings that belong to no format.
pub(crate) static FINDINGS: &[&[&FindingKind]] = &[
    unknown::FILE_FINDINGS,
    zero_tail::ZERO_TAIL_FINDINGS,
    field_spaces::FIELD_SPACE_FINDINGS,
    members::MEMBER_FINDINGS,
];

/// A file, and all that has been worked out about it so far.
pub struct Document {
    pub(crate) file: OpenFile,
    /// The size of a file that is too large to be read. It then has no bytes and no format.
    refused_size: Option<u64>,
    file_index: Index,
    /// Kept once the file's own tree has stopped changing.
    file_diagnostics: OnceCell<Rc<Diagnostics>>,
    /// The offset from which the file has only zeros.
    zeros_start: OnceCell<usize>,
    /// The state of each of the file's outputs.
    outputs: Vec<OutputState>,
    pub(crate) field_spaces: FieldSpaces,
    pub(crate) inventory: Inventory,
    members: Option<Members>,
    /// The walk that checks the members.
    listed: OnceCell<Vec<Member>>,
    pub(crate) pictures: pictures::Pictures,
    /// The code that was listed last, and how many of its bytes were there.
    pub(crate) code: Option<(packlens_protocol::Section, usize, packlens_m68k::Listing)>,
    member_check: Option<Box<EmbeddedWalker>>,
    /// The stream that a member was last taken from, since the next may share it.
    solid_stream: RefCell<Option<Stream>>,
    /// The stream of the member whose packets were last asked for.
    traced_member: Option<TracedMember>,
    table: Table,
    later_findings: LaterFindings,
    pub(crate) item_sizes: ItemSizes,
    /// The sizing of another node, while that goes on.
    pub(crate) part_sizes: Option<ItemSizes>,
}

#[derive(Default)]
struct OutputState {
    scan: Scan,
    trace: Option<Trace>,
}

impl Document {
    /// A file whose `size` bytes will come through [`Self::feed`].
    pub fn with_size(size: u64) -> Self {
        let mut bytes = Vec::new();
        if size > MAX_BYTES as u64 || bytes.try_reserve_exact(size as usize).is_err() {
            return Self::refused(size);
        }
        Self::new(Source::new(bytes, size as usize), None)
    }

    /// A file that is already in memory.
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        let size = bytes.len();
        if size > MAX_BYTES {
            Self::refused(size as u64)
        } else {
            Self::new(Source::new(bytes, size), None)
        }
    }

    /// A file of `size` bytes that is too large to be read. All it has is a finding that says so.
    pub fn refused(size: u64) -> Self {
        Self::new(Source::new(Vec::new(), 0), Some(size))
    }

    fn new(source: Source, refused_size: Option<u64>) -> Self {
        let mut document = Self {
            file: OpenFile::new(source),
            refused_size,
            file_index: Index::default(),
            file_diagnostics: OnceCell::new(),
            zeros_start: OnceCell::new(),
            outputs: Vec::new(),
            field_spaces: FieldSpaces::default(),
            inventory: Inventory::default(),
            members: None,
            listed: OnceCell::new(),
            pictures: pictures::Pictures::default(),
            code: None,
            member_check: None,
            solid_stream: RefCell::default(),
            traced_member: None,
            table: Table::default(),
            later_findings: LaterFindings::default(),
            item_sizes: ItemSizes::default(),
            part_sizes: None,
        };
        document.probe();
        document
    }

    fn probe(&mut self) {
        if self.refused_size.is_some() || self.file.format().is_some() {
            return;
        }
        self.file.probe();
        self.outputs
            .resize_with(self.file.output_count(), OutputState::default);
        self.inventory = Inventory::new(self.file.format().and_then(Format::contents));
    }

    /// The offsets of the bytes that have yet to be fed.
    pub fn missing(&self) -> Range<usize> {
        self.bytes().len()..self.file.source.size()
    }

    /// Takes the next `length` bytes of the file, which `fill` writes in place.
    pub fn feed(&mut self, length: usize, fill: impl FnOnce(&mut [u8])) {
        self.file.source.append(length, fill);
        self.probe();
    }

    /// The format's id, such as `zws`, or `unknown`.
    pub fn format(&self) -> &'static str {
        self.file.format().unwrap_or(&unknown::Unknown).id()
    }

    /// The format and the sizes, in a line.
    pub fn description(&self) -> String {
        match self.file.format() {
            Some(format) => format.description(self.file.view()),
            None if self.refused_size.is_some() => "too large".to_owned(),
            None => Count(self.size(), "byte").to_string(),
        }
    }

    /// The parameters and the end of the file's stream, or else that its checksum holds.
    pub fn stream_description(&self) -> Option<String> {
        let file = self.file.view();
        let stream = file.stream()?;
        match stream.codec().parameters() {
            Some(parameters) => Some(
                parameters
                    + if stream.is_whole() {
                        ending_remark(stream)
                    } else {
                        ""
                    },
            ),
            None => self
                .file
                .format()?
                .packing(file)
                .checksum_holds?
                .then(|| "the checksum holds".to_owned()),
        }
    }

    /// The file's bytes, as far as they have been fed.
    pub fn bytes(&self) -> &[u8] {
        self.file.source.input().bytes
    }

    pub(crate) fn into_bytes(self) -> Vec<u8> {
        self.file.source.into_bytes()
    }

    /// The size of the file.
    pub fn size(&self) -> u64 {
        self.refused_size.unwrap_or(self.file.source.size() as u64)
    }

    /// The file's SHA-256 in hex, once [`Goal::Hashed`] is reached.
    pub fn sha256(&self) -> Option<String> {
        self.file
            .source
            .sha256()
            .filter(|_| self.refused_size.is_none())
    }

    /// The decompressed data, once all that can be recovered is there.
    pub fn unpacked(&self) -> Option<&[u8]> {
        self.file
            .view()
            .space(SpaceId::UNPACKED)
            .filter(|output| output.complete)
            .map(|output| output.bytes)
    }

    /// Whether it is a folder of files, as an archive or a disk is.
    pub fn is_archive(&self) -> bool {
        self.file.format().is_some_and(Format::is_archive)
    }

    /// Whether its compression is only a part of what it is, as a picture's is.
    pub fn is_media(&self) -> bool {
        self.file.format().is_some_and(Format::is_media)
    }

    /// Whether it has strings, scripts and assets of its own, as a movie has. Any other file is only
    /// a wrapper for what it holds.
    pub fn has_contents(&self) -> bool {
        self.inventory.of_format().is_some()
    }

    /// The decompressed data of the space with this `name`, once all that can be recovered is there.
    pub fn output_named(&self, name: &str) -> Option<&[u8]> {
        let space = self
            .file
            .space_named(name)
            .filter(|&space| space != SpaceId::File)?;
        let output = self.file.view().space(space)?;
        output.complete.then_some(output.bytes)
    }

    /// The name of the space that has the decompressed data, such as `movie`.
    pub fn unpacked_space(&self) -> Option<&'static str> {
        (self.file.output_count() > 0).then(|| self.file.info(SpaceId::UNPACKED).name)
    }

    /// The size of the decompressed data, or else the size that a packer declares for what Packlens
    /// does not unpack.
    pub fn unpacked_size(&self) -> Option<u64> {
        let declared = || self.file.format()?.packing(self.file.view()).declared_size;
        self.unpacked()
            .map(|bytes| bytes.len() as u64)
            .or_else(declared)
    }

    /// The encoding that a label such as `shift_jis` names, if a file's strings can be in it.
    pub fn locale_named(label: &str) -> Option<&'static Encoding> {
        // A string ends with a zero byte, which rules out UTF-16.
        Encoding::for_label_no_replacement(label.as_bytes())
            .filter(|encoding| encoding.output_encoding() == *encoding)
    }

    /// Sets the encoding of text that does not record its own. It starts as Windows-1252.
    pub fn set_locale(&mut self, locale: &'static Encoding) {
        self.file.source.locale = locale;
        self.inventory.forget_decoded_text();
    }

    /// The encoding that the file's text is read in.
    pub(crate) fn text_encoding(&self) -> &'static Encoding {
        self.file
            .format()
            .and_then(Format::text_encoding)
            .unwrap_or(self.file.source.locale)
    }
}
