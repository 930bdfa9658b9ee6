use std::any::Any;
use std::io::{Cursor, Read};
use std::ops::Range;
use std::rc::Rc;

use packlens_base::spaced_hex;
use packlens_protocol::contents::Export;
use packlens_protocol::query::Query;
use packlens_protocol::request::{self, DocumentId, Failure};
use packlens_protocol::{Request, Summary};
use serde::Serialize;
use zip::ZipArchive;

use super::{Host, MemoryHost, Server};

const ZWS: &[u8] = include_bytes!("../../../../../tests/cases/zws_marker.swf");
const MOVIE: &[u8] = include_bytes!("../../../../../tests/cases/fws_plain.swf");
const PAK: &[u8] = include_bytes!("../../../../../tests/cases/plain.Pak");

const FIRST: DocumentId = DocumentId(1);
const SECOND: DocumentId = DocumentId(2);

fn reply<R: Request>(server: &mut Server<MemoryHost>, id: DocumentId, request: R) -> R::Reply {
    server.call(id, request).unwrap().0
}

fn open(server: &mut Server<MemoryHost>, id: DocumentId, file: &[u8]) -> Summary {
    server.open(id, file.into());
    while reply(server, id, request::Read).progress.is_some() {}
    while reply(server, id, request::Analyze).analyzing.is_some() {}
    reply(server, id, request::Read)
}

fn finish_zip(server: &mut Server<MemoryHost>, id: DocumentId) -> ZipArchive<Cursor<Vec<u8>>> {
    let (_, file) = server.call(id, request::FinishZip).unwrap();
    ZipArchive::new(Cursor::new(file.unwrap().bytes.into_owned())).unwrap()
}

#[test]
fn each_request_goes_to_the_document_that_it_names() {
    let mut server = Server::new(MemoryHost::default());
    open(&mut server, FIRST, ZWS);
    open(&mut server, SECOND, PAK);
    let start = || request::HexText {
        space: "file".into(),
        bytes: 0..16,
    };
    assert_eq!(reply(&mut server, FIRST, start()), spaced_hex(&ZWS[..16]));
    assert_eq!(reply(&mut server, SECOND, start()), spaced_hex(&PAK[..16]));

    let query = Query::Text("run72".into());
    while reply(
        &mut server,
        FIRST,
        request::Search {
            query: query.clone(),
        },
    )
    .is_busy
    {}
    let hits = request::Hits {
        query,
        numbers: 0..1,
    };
    assert!(reply(&mut server, FIRST, hits.clone()).total > 0);
    assert_eq!(reply(&mut server, SECOND, hits.clone()).total, 0);

    server.close(FIRST);
    assert!(server.call(FIRST, start()).is_err());
    assert!(server.call(SECOND, start()).is_ok());
}

#[test]
fn an_export_has_a_file_or_a_reason() {
    let mut server = Server::new(MemoryHost::default());
    open(&mut server, FIRST, ZWS);
    let (_, file) = server
        .call(
            FIRST,
            request::ExportFile {
                export: Export::Unpacked,
            },
        )
        .unwrap();
    assert_eq!(file.unwrap().bytes, MOVIE);

    let (reply, file) = server
        .call(
            FIRST,
            request::ExportFile {
                export: Export::Embedded(9),
            },
        )
        .unwrap();
    assert!(file.is_none());
    assert_eq!(reply.remarks.len(), 1);
}

#[test]
fn the_zip_outlives_the_documents_that_fill_it() {
    let mut server = Server::new(MemoryHost::default());
    open(&mut server, FIRST, ZWS);
    while reply(
        &mut server,
        FIRST,
        request::AddToZip {
            path: "a.swf".into(),
        },
    )
    .is_none()
    {}
    server.close(FIRST);
    open(&mut server, SECOND, PAK);
    while reply(
        &mut server,
        SECOND,
        request::AddToZip {
            path: "b.Pak".into(),
        },
    )
    .is_none()
    {}

    let mut zip = finish_zip(&mut server, SECOND);
    let mut movie = Vec::new();
    zip.by_name("a.swf")
        .unwrap()
        .read_to_end(&mut movie)
        .unwrap();
    assert_eq!(movie, MOVIE);
    assert_eq!(zip.len(), 2);
}

#[test]
fn a_cancelled_zip_leaves_nothing_in_the_next() {
    let mut server = Server::new(MemoryHost::default());
    open(
        &mut server,
        FIRST,
        include_bytes!("../../../../../tests/cases/wrapped/loader.swf"),
    );
    let extract_all = |server: &mut Server<MemoryHost>| {
        reply(server, FIRST, request::ClearZip);
        while reply(server, FIRST, request::Extract).is_busy {}
        finish_zip(server, FIRST).into_inner().into_inner()
    };
    let whole = extract_all(&mut server);
    while reply(&mut server, FIRST, request::Extract).files == 0 {}
    assert_eq!(extract_all(&mut server), whole);
}

/// Its files have changed on disk.
struct StaleHost;

impl Host for StaleHost {
    type File = Rc<[u8]>;
    type Encoded = Box<dyn Any>;

    fn size(&self, file: &Self::File) -> u64 {
        file.len() as u64
    }

    fn read(&self, _: &Self::File, _: Range<usize>) -> Option<impl FnOnce(&mut [u8])> {
        None::<fn(&mut [u8])>
    }

    fn now(&self) -> f64 {
        0.0
    }

    fn encode<T: Serialize + 'static>(&self, reply: T) -> Result<Self::Encoded, Failure> {
        Ok(Box::new(reply))
    }
}

#[test]
fn a_file_that_cannot_be_read_is_a_failure_of_its_own_kind() {
    let mut server = Server::new(StaleHost);
    server.open(FIRST, ZWS.into());
    assert_eq!(
        server.call(FIRST, request::Read).err(),
        Some(Failure::Unreadable)
    );
}
