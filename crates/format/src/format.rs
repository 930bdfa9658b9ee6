//! The trait that describes one file of a format.

use std::any::Any;
use std::ops::Range;

use encoding_rs::Encoding;
use packlens_base::Count;
use packlens_codec::Stream;
use packlens_cursor::{Cursor, Parse};
use packlens_media::Raster;
use packlens_protocol::file_summary::Cell;
use packlens_protocol::picture::Color;
use packlens_protocol::{Block, Section};

use crate::{Contents, ExportedFile, File, Member, Output, Repacking, SpaceId, Tree};

/// A file that a [`Probe`](crate::Probe) has recognised. Only the first three methods are required.
pub trait Format: Any {
    /// The format's id for scripts, such as `zws`.
    fn id(&self) -> &'static str;

    /// The format's name for people.
    fn title(&self) -> String;

    /// Reads the fields of the file as it is stored, and reports what is wrong with them.
    fn describe(&self, file: File, c: &mut Cursor) -> Parse;

    /// The spaces to decode from a file of `size` bytes. This is called once.
    fn outputs(&self, _size: usize) -> Vec<Output> {
        Vec::new()
    }

    /// Reads the fields of the output with this index. By default it is plain data, which is probed
    /// in turn.
    fn describe_output(&self, _index: usize, _file: File, c: &mut Cursor) -> Parse {
        c.field(
            "Data",
            "The unpacked bytes. The file does not say what they are.",
        )
        .rest()
        .map(drop)
    }

    /// The files inside that the format itself lists.
    fn members(&self) -> Vec<Member> {
        Vec::new()
    }

    /// Whether it is a folder of files, as an archive or a disk is.
    fn is_archive(&self) -> bool {
        false
    }

    /// Whether its compression is only a part of what it is, as a picture's is. Such a file does not
    /// count as packed, and is not listed as a file inside another.
    fn is_media(&self) -> bool {
        false
    }

    /// Whether it is a picture that [`Self::picture`] describes.
    fn is_picture(&self) -> bool {
        false
    }

    /// Whether its contents will have a [`Stage`](crate::Stage).
    fn is_movie(&self) -> bool {
        false
    }

    /// The space that has its pixels and how to draw them, or else why it cannot be drawn.
    fn picture(&self) -> Result<(SpaceId, Raster), String> {
        Err("it is no picture".to_owned())
    }

    /// The palette that it stores, if any.
    fn palette(&self) -> Vec<Color> {
        Vec::new()
    }

    /// The field that has taken the place of the one at `path`, which an earlier release had.
    fn moved_path(&self, _path: &[&str]) -> Option<String> {
        None
    }

    /// The bytes of the file that have no structure, and may hide other files. By default, those
    /// after a stream.
    fn unstructured(&self, file: File) -> Vec<Range<usize>> {
        file.stream().map(Stream::trailing).into_iter().collect()
    }

    /// The bytes of the file in which to try every offset for a packed stream. That is slow, so by
    /// default none.
    fn may_hide_packed_data(&self, _size: usize) -> Vec<Range<usize>> {
        Vec::new()
    }

    /// An empty inventory of the strings, scripts and assets of the first output. By default it
    /// only has runs of text.
    fn contents(&self) -> Option<Box<dyn Contents>> {
        None
    }

    /// The format and the sizes, in a line.
    fn description(&self, file: File) -> String {
        format!("{} · {}", self.title(), file.sizes())
    }

    /// What the table of many files shows.
    fn packing(&self, file: File) -> Packing {
        Packing {
            checksum_holds: file.stream().and_then(Stream::checksum_holds),
            ..Packing::default()
        }
    }

    /// Its values in the [columns](crate::Probe::columns) of its own. `output` is the tree of the
    /// first output.
    fn columns(&self, _file: File, _output: Option<&mut dyn Tree>) -> Vec<(&'static str, Cell)> {
        Vec::new()
    }

    /// What the overview shows beside the format and the sizes. `output` is the tree of the first
    /// output.
    fn facts(&self, _output: Option<&mut dyn Tree>) -> Vec<Fact> {
        Vec::new()
    }

    /// The offset in the file of an end marker that comes before the rest of what was declared, if
    /// the format has one that zeros would spell.
    fn premature_end(&self, _file: File) -> Option<u64> {
        None
    }

    /// A longer explanation of the field at `path`.
    fn explain(&self, _file: File, _path: &str) -> Vec<Block> {
        Vec::new()
    }

    /// The parts from whose start offsets are also counted.
    fn sections(&self) -> Vec<Section> {
        Vec::new()
    }

    /// The parts that hold 68000 code.
    fn code(&self, _file: File) -> Vec<Section> {
        Vec::new()
    }

    /// The symbols and relocations of the one with this `number`.
    fn code_names(&self, _file: File, _number: usize) -> packlens_m68k::Names {
        packlens_m68k::Names::default()
    }

    /// The paths that are expanded when the file is opened, beside the roots.
    fn expanded(&self) -> &'static [&'static str] {
        &[]
    }

    /// The list that most of the file is made of.
    fn main_list(&self) -> Option<&dyn MainList> {
        None
    }

    /// How its fields are compared with those of another file.
    fn diff_rules(&self) -> &'static crate::diff::DiffRules {
        &crate::diff::DiffRules::NONE
    }

    /// If it is the image of a disk, the bytes that are kept for starting a machine.
    fn boot_area(&self) -> Option<Range<usize>> {
        None
    }

    /// The encoding of the file's text. `None` if the user has to choose it.
    fn text_encoding(&self) -> Option<&'static Encoding> {
        Some(encoding_rs::WINDOWS_1252)
    }

    /// The first output made well-formed, with each change as a remark. `None` if the format has no
    /// repair.
    fn repair(&self, _file: File) -> Option<ExportedFile<'static>> {
        None
    }

    /// Whether fields of the file as it is stored can be set in place. No checksum may cover them,
    /// and no other field may repeat them.
    fn has_editable_fields(&self) -> bool {
        false
    }

    /// The bytes of the first output that offsets cross which its parser does not declare. An edit
    /// must not change their number.
    fn immovable(&self) -> Vec<Range<u64>> {
        Vec::new()
    }

    /// How to pack an edited first output as this file is packed, or else why that cannot be done.
    fn repacking(&self, _file: File) -> Result<Repacking, String> {
        Err(format!(
            "Packlens does not write this format ({})",
            self.title()
        ))
    }

    /// The codes of the findings that [`Self::repair`] mends.
    fn repairable(&self) -> &'static [&'static str] {
        &[]
    }
}

/// How a file is packed.
#[derive(Clone, Default)]
pub struct Packing {
    /// How many bytes of the file its first output comes from, if that is not all of them.
    pub packed_size: Option<u64>,
    /// The unpacked size that the file declares for data that Packlens does not unpack.
    pub declared_size: Option<u64>,
    /// Whether its checksum holds, if it has one.
    pub checksum_holds: Option<bool>,
}

/// One line of the overview.
pub struct Fact {
    /// What it is about.
    pub heading: &'static str,
    /// What it says.
    pub text: String,
    /// The path of the field that says so.
    pub path: String,
}

/// A list of items of several kinds, such as a movie's tags. The tree filters it, and the treemap
/// sizes it.
pub trait MainList {
    /// Its path.
    fn path(&self) -> &'static str;

    /// What an item is called.
    fn noun(&self) -> &'static str;

    /// The name of each kind of item that has been read, and how many there are of it.
    fn kinds(&self) -> Vec<(&'static str, u32)>;

    /// Appends the indexes of the items of `kind` that have been read, and that `indexes` does not
    /// have yet.
    fn extend_indexes(&self, kind: &str, indexes: &mut Vec<u32>);
}

impl File<'_> {
    /// Whether the file has bytes and is not packed, so that packing it is useful.
    pub fn is_plain_data(&self, format: &dyn Format) -> bool {
        self.size > 0
            && self.space(SpaceId::UNPACKED).is_none()
            && format.packing(*self).declared_size.is_none()
    }

    /// The size of the file, and that of its output if it is compressed.
    pub fn sizes(&self) -> String {
        match self.stream().and_then(Stream::output) {
            Some(output) => format!(
                "{} → {}",
                Count(self.size, ""),
                Count(output.bytes.len(), "byte")
            ),
            None => Count(self.size, "byte").to_string(),
        }
    }
}
