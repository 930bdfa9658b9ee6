//! What is kept from one request about a picture to the next.

use std::cell::OnceCell;

use packlens_format::Region;
use packlens_protocol::picture::Layout;

use super::Document;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum UnpackedKind {
    Picture,
    OtherFormat,
    Plain,
}

#[derive(Default)]
pub(crate) struct Pictures {
    pub unpacked_kind: OnceCell<UnpackedKind>,
    /// The unpacked data as a document, if it is a picture.
    pub packed: Option<Box<Document>>,
    /// The bytes that layouts were guessed for last, and those layouts.
    pub guesses: Option<(Region, Vec<Layout>)>,
}
