//! The trait for a file's strings, scripts and assets.

use std::borrow::Cow;
use std::ops::Range;

use packlens_cursor::{FindingKind, Index};
use packlens_protocol::contents::AssetKind;
use packlens_protocol::scripts::{External, ListingLine};

use crate::{ExportError, ExportedFile, File, Member, SpaceId, Stage, Tree, urls};

packlens_cursor::finding_kinds! {
    /// The findings that any inventory can have.
    INVENTORY_FINDINGS {
        INVENTORY_FULL = Error "inventory-limit" "The file has more strings, scripts, assets and references than are listed.";
    }
}

/// An inventory of one space. It records only where things are, and reads them again when they are
/// asked for.
///
/// Strings, scripts and assets are each numbered from 0, in file order. Only the methods for
/// strings are required.
pub trait Contents {
    /// The space that all offsets are in.
    fn space(&self) -> SpaceId;

    /// Indexes a little more of a file that has been parsed, and returns `false` once the inventory
    /// is complete.
    fn step(&mut self, file: File, index: &mut Index) -> bool;

    /// What limits have kept out of the inventory, with a message for each.
    fn findings(&self) -> Vec<(&'static FindingKind, String)>;

    /// How many strings there are.
    fn string_count(&self) -> usize;

    /// Where a string is.
    fn string_span(&self, number: usize) -> StringSpan;

    /// What a string says.
    fn string<'a>(&'a self, file: File<'a>, number: usize) -> Cow<'a, str>;

    /// Where the URLs are in `text`, which is what a string says.
    fn urls(&self, _file: File, _number: usize, text: &str) -> Vec<Range<usize>> {
        urls::find(text)
    }

    /// The bytes that have no structure, and may hide other files.
    fn unstructured(&self) -> &[Range<usize>] {
        &[]
    }

    /// The files inside that only the inventory knows of.
    fn members(&self, _file: File) -> Vec<Member> {
        Vec::new()
    }

    /// What draws its frames, if it has any.
    fn stage(&self) -> Option<&dyn Stage> {
        None
    }

    /// How many scripts there are.
    fn script_count(&self) -> usize {
        0
    }

    /// The title of a script, and an offset in its first part.
    fn script(&self, _number: usize) -> Option<(&str, usize)> {
        None
    }

    /// Where a script goes in a tree of them.
    fn script_path(&self, _file: File, _number: usize) -> ScriptPath {
        ScriptPath::default()
    }

    /// Reads a little of the code from `position` on, adds what it finds to `index`, and returns
    /// where to go on.
    fn index_code(
        &self,
        _tree: &mut dyn Tree,
        _position: CodePosition,
        _index: &mut CodeIndex,
    ) -> Option<CodePosition> {
        None
    }

    /// Each name that is put together from several parts and `is_wanted`, with the offset of its
    /// item. Unless `has_parts`, only the names of scripts are looked at.
    fn names(
        &self,
        _tree: &mut dyn Tree,
        _has_parts: bool,
        _is_wanted: &dyn Fn(&str) -> bool,
    ) -> Vec<(String, usize)> {
        Vec::new()
    }

    /// The name of the character whose definition has the byte at `offset`.
    fn character_at(&self, _file: File, _offset: usize) -> Option<String> {
        None
    }

    /// The number of the script that has the byte at `offset`.
    fn script_at(&self, _offset: usize) -> Option<usize> {
        None
    }

    /// The disassembly of a script.
    fn listing(&self, _number: usize, _tree: &mut dyn Tree) -> Listing {
        Listing::default()
    }

    /// How many assets there are of each kind that occurs.
    fn asset_counts(&self) -> Vec<(AssetKind, u64)> {
        Vec::new()
    }

    /// The kind of an asset. `None` past the last one.
    fn asset_kind(&self, _number: usize) -> Option<AssetKind> {
        None
    }

    /// An asset as its list shows it.
    fn asset(&self, _file: File, _number: usize) -> Option<AssetSummary> {
        None
    }

    /// An asset as a file. A drawing marks the part that has the bit `focus`.
    fn export<'a>(
        &'a self,
        _file: File<'a>,
        _number: usize,
        _focus: Option<u64>,
    ) -> Result<ExportedFile<'a>, ExportError> {
        Err(ExportError::missing())
    }

    /// A font that [has outlines](AssetSummary::has_glyphs), as a TrueType file.
    fn true_type(&self, _file: File, _number: usize) -> Result<ExportedFile<'static>, ExportError> {
        Err(ExportError::missing())
    }

    /// What the list item in these `bytes` belongs to, and what refers to it.
    fn relations(&mut self, _file: File, _bytes: Range<usize>) -> Relations {
        Relations::default()
    }

    /// The offset of each definition of `id`, and then of each reference to it.
    fn occurrences_of(&self, _file: File, _id: u16) -> Vec<usize> {
        Vec::new()
    }
}

/// Where a string is.
pub struct StringSpan {
    /// Its bytes, or those of the list item that it is composed from.
    pub bytes: Range<usize>,
    /// Whether it is composed from other data, such as glyph indexes, so that a search of the bytes
    /// would miss it.
    pub is_composed: bool,
}

/// A script's disassembly.
#[derive(Default)]
pub struct Listing {
    /// Its lines.
    pub lines: Vec<ListingLine>,
    /// What a limit has kept out of it, in a sentence.
    pub omission: Option<String>,
}

/// The place of a script in a tree of them.
#[derive(Default)]
pub struct ScriptPath {
    /// Lower ranks come first, whatever their names.
    pub rank: u8,
    /// The groups that it is in, outermost first, and last its own name.
    pub names: Vec<String>,
}

/// How far the code has been indexed.
#[derive(Clone, Copy, Default)]
pub struct CodePosition {
    /// Which pass over the code it is in. The first finds only the functions that are declared.
    pub pass: u8,
    /// The block of code in that pass.
    pub block: usize,
    /// The function in that block.
    pub function: u32,
}

/// What has been found in the code.
#[derive(Default)]
pub struct CodeIndex {
    /// The functions and methods that have a name.
    pub functions: Vec<Function>,
    /// What it mentions outside the file, once for each mention.
    pub externals: Vec<External>,
}

/// A function or a method.
#[derive(Clone)]
pub struct Function {
    /// Its bytes.
    pub bytes: Range<usize>,
    /// Its name within its script, such as `static get speed`. It is safe to print.
    pub name: String,
}

/// An asset in its list.
pub struct AssetSummary {
    /// Its id and its name. This is the file's text, and not safe to print.
    pub title: String,
    /// The offset of the list item that defines it.
    pub offset: usize,
    /// Whether exporting it takes long enough to hold up a click.
    pub is_heavy: bool,
    /// Whether it is a font whose outlines are fields, and not a font file of their own.
    pub has_glyphs: bool,
}

/// What a list item has to do with the rest of its file.
#[derive(Default)]
pub struct Relations {
    /// The number of the asset that it is a part of.
    pub asset: Option<usize>,
    /// Whether a drawing of that asset can mark it.
    pub can_be_focus: bool,
    /// Whether it defines or places something that can be drawn in a frame.
    pub is_on_stage: bool,
    /// The number of the script that it is a part of.
    pub script: Option<usize>,
    /// The number of the string that is composed from it.
    pub string: Option<usize>,
    /// The offsets of the references to what it defines. `None` if it defines nothing.
    pub references: Option<Vec<usize>>,
}
