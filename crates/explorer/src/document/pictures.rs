//! What is kept from one request about a picture to the next.

use std::cell::OnceCell;

use packlens_format::Region;
use packlens_protocol::picture::Layout;

use super::Document;

#[derive(Default)]
pub(crate) struct Pictures {
    /// Whether the unpacked data is a picture in a known format, and that as a document.
    pub is_packed: OnceCell<bool>,
    pub packed: Option<Box<Document>>,
    /// The bytes that layouts were guessed for last, and those layouts.
    pub guesses: Option<(Region, Vec<Layout>)>,
}
