//! The worker's side of the protocol: it holds documents, and replies to requests about them.
//!
//! Whatever needs a browser is behind [`Host`], so all of this also runs natively.

mod archive;
mod converter;
mod dispatch;
mod extractor;
mod host;
mod reading;
mod searcher;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use packlens_protocol::request::{AnyRequest, DocumentId, Failure};

use self::archive::Archive;
use self::converter::Converter;
use self::extractor::Extractor;
use self::searcher::Searcher;
use crate::{Document, ExportedFile, Session};
pub use host::{Host, MemoryHost};

/// Any number of open documents, and the zip that they add to.
pub struct Server<H: Host> {
    host: H,
    documents: BTreeMap<DocumentId, OpenDocument<H>>,
    zip: Archive,
}

/// The server's response to a request.
pub struct Response<'a, H: Host> {
    /// The reply, as the host has encoded it.
    pub reply: H::Encoded,
    /// The file that is attached to a `FileReply`.
    pub file: Option<ExportedFile<'a>>,
}

struct OpenDocument<H: Host> {
    file: H::File,
    session: Session,
    converter: Converter,
    searcher: Searcher,
    extractor: Extractor,
}

impl<H: Host> Server<H> {
    /// Creates a server without documents.
    pub fn new(host: H) -> Self {
        Self {
            host,
            documents: BTreeMap::new(),
            zip: Archive::default(),
        }
    }

    /// Opens `file` as the document `id`. Nothing is read until a request asks for it.
    pub fn open(&mut self, id: DocumentId, file: H::File) {
        let document = OpenDocument {
            session: Session::new(Document::with_size(self.host.size(&file))),
            file,
            converter: Converter::default(),
            searcher: Searcher::default(),
            extractor: Extractor::default(),
        };
        self.documents.insert(id, document);
    }

    /// Frees a document. What it added to the zip stays there.
    pub fn close(&mut self, id: DocumentId) {
        self.documents.remove(&id);
    }

    /// Handles one request about the document `id`.
    pub fn handle(
        &mut self,
        id: DocumentId,
        request: AnyRequest,
    ) -> Result<Response<'_, H>, Failure> {
        let document = self
            .documents
            .get_mut(&id)
            .ok_or_else(|| Failure::Other("The file is not open.".into()))?;
        dispatch::dispatch(&self.host, document, &mut self.zip, request)
    }
}
