//! An open file as its format sees it: the stored bytes, and what has been decoded from them.

use std::ops::Range;

use encoding_rs::Encoding;
use packlens_codec::{Input, Stream};

/// Names a space of a file: a run of bytes with offsets of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpaceId {
    /// The file as it is stored.
    File,
    /// The [`Output`] with this index.
    Output(usize),
}

impl SpaceId {
    /// The first output, which is what `packlens unpack` writes.
    pub const UNPACKED: Self = Self::Output(0);
}

/// Some bytes of a space.
#[derive(Clone, Debug)]
pub struct Region {
    /// The space.
    pub space: SpaceId,
    /// The offsets in it.
    pub bytes: Range<usize>,
}

/// How a space is presented.
#[derive(Clone, Copy)]
pub struct SpaceInfo {
    /// The first segment of its paths. Links depend on it.
    pub name: &'static str,
    /// The name of its root's row in the tree.
    pub root: &'static str,
    /// The title of its bytes in the hex view.
    pub title: &'static str,
    /// A word for it in a sentence.
    pub noun: &'static str,
    /// A line that says what it is.
    pub about: &'static str,
    /// The label of its root's row, unless the parser sets one.
    pub label: &'static str,
    /// The extension to save it with.
    pub extension: &'static str,
    /// The size past which programs ignore its bytes.
    pub declared_size: Option<u64>,
}

impl SpaceInfo {
    /// The file as it is stored.
    pub const FILE: Self = Self {
        name: "file",
        root: "File",
        title: "File",
        noun: "file",
        about: "The file as it is stored.",
        label: "",
        extension: "bin",
        declared_size: None,
    };

    /// Decompressed data that the format knows nothing about.
    pub const UNPACKED: Self = Self {
        name: "unpacked",
        root: "Unpacked data",
        title: "Unpacked data",
        noun: "data",
        about: "The output of the file's compressed stream.",
        label: "offsets in the decompressed data",
        ..Self::FILE
    };
}

/// A space that is decoded from the file.
pub struct Output {
    /// How it is presented.
    pub space: SpaceInfo,
    /// The stream that decodes to it. Without one, the space is the file's own bytes, and takes the
    /// place of `file`.
    pub stream: Option<Stream>,
}

impl Output {
    /// The output of `stream`, as plain data.
    pub fn unpacked(stream: Stream) -> Self {
        Self {
            space: SpaceInfo::UNPACKED,
            stream: Some(stream),
        }
    }
}

/// A view of an open file.
#[derive(Clone, Copy)]
pub struct File<'a> {
    /// The bytes that have arrived.
    pub input: Input<'a>,
    /// The size of the whole file.
    pub size: usize,
    /// The outputs that its format declared, as far as they have been decoded.
    pub outputs: &'a [Output],
    /// The encoding that the user has chosen for text that does not record its own.
    pub locale: &'static Encoding,
}

impl<'a> File<'a> {
    /// The bytes of `space` so far. `None` if it has none to show.
    pub fn space(&self, space: SpaceId) -> Option<Input<'a>> {
        match space {
            SpaceId::File => Some(self.input),
            SpaceId::Output(index) => self
                .outputs
                .get(index)?
                .stream
                .as_ref()
                .map_or(Some(self.input), Stream::output),
        }
    }

    /// Like [`Self::space`], with no bytes in place of `None`.
    pub fn bytes(&self, space: SpaceId) -> &'a [u8] {
        self.space(space).map_or(&[], |input| input.bytes)
    }

    /// All of `space` so far.
    pub fn region(&self, space: SpaceId) -> Region {
        Region {
            space,
            bytes: 0..self.bytes(space).len(),
        }
    }

    /// The bytes of `region`.
    pub fn slice(&self, region: &Region) -> &'a [u8] {
        &self.bytes(region.space)[region.bytes.clone()]
    }

    /// The stream of the first output.
    pub fn stream(&self) -> Option<&'a Stream> {
        self.outputs.first()?.stream.as_ref()
    }
}
