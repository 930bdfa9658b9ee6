//! The handler of each request.

use std::borrow::Cow;
use std::mem::take;

use packlens_protocol::request::{AnyRequest, Failure, FileReply};
use packlens_protocol::{Located, Request};
use zip::result::ZipError;

use super::archive::Archive;
use super::host::{Host, timer};
use super::reading::reserve_memory;
use super::{OpenDocument, Response};
use crate::ExportedFile;

pub fn dispatch<'a, H: Host>(
    host: &H,
    open: &'a mut OpenDocument<H>,
    zip: &mut Archive,
    request: AnyRequest,
) -> Result<Response<'a, H>, Failure> {
    use AnyRequest::*;

    reserve_memory(0);
    let reply = Responder(host);
    let session = &mut open.session;
    match request {
        Read(request) => reply.or_fail(request, |_| open.read(host)),
        Analyze(request) => reply.or_fail(request, |_| open.analyze(host)),

        Rows(request) => reply.with(request, |r| session.rows(r.rows)),
        SetExpanded(request) => reply.with(request, |r| session.set_expanded(&r.path, r.expanded)),
        SetFilter(request) => reply.with(request, |r| session.set_filter(r.kind)),
        SetEncoding(request) => reply.with(request, |r| {
            // What a search finds depends on the encoding.
            take(&mut open.searcher);
            session.set_encoding(&r.label).map(String::from)
        }),
        Locate(request) => reply.with(request, |r| session.locate(&r.target, r.reveal)),

        Hex(request) => reply.with(request, |r| session.hex(&r.space, r.bytes, r.coloring)),
        HexText(request) => reply.with(request, |r| session.hex_text(&r.space, r.bytes)),

        Picture(request) => reply.with(request, |r| session.document().picture(&r.settings)),
        Pixel(request) => reply.with(request, |r| session.document().pixel(&r.settings, r.x, r.y)),
        Palettes(request) => reply.with(request, |r| session.document().palettes(r.planes)),
        PalettesBeside(request) => reply.with(request, |r| {
            session.document().palettes_beside(&r.path, r.planes)
        }),

        Frame(request) => reply.with(request, |r| session.document().frame(&r.settings)),
        Poster(request) => reply.with(request, |r| session.document().poster(r.character)),
        Pick(request) => reply.with(request, |r| session.document().pick(r.frame, r.number)),
        FindFrame(request) => {
            reply.with(request, |r| session.document().find_frame(r.offset, r.near))
        }

        Packets(request) => {
            reply.with(request, |r| session.packets(r.stream.as_deref(), r.numbers))
        }
        LocatePacket(request) => reply.with(request, |r| {
            if let Some(path) = &r.stream
                && !session.trace(path, timer(host))
            {
                return Located::Pending;
            }
            session.locate_packet(r.stream.as_deref(), &r.target)
        }),
        Map(request) => reply.with(request, |r| {
            session.map(r.stream.as_deref(), &r.space, r.bytes)
        }),
        Sizes(request) => reply.with(request, |_| session.document().sizes()),
        PartSizes(request) => reply.with(request, |r| {
            session.document().part_sizes(&r.path, timer(host))
        }),

        Findings(request) => reply.with(request, |_| session.findings()),
        Overview(request) => reply.with(request, |_| session.document().overview()),
        Related(request) => reply.with(request, |r| session.document().related(&r.path)),
        Strings(request) => reply.with(request, |r| {
            session.document().string_hits(&r.filter, r.numbers)
        }),
        Files(request) => reply.with(request, |r| session.document().files(r.numbers)),
        Uses(request) => reply.with(request, |r| session.document().uses(&r.path, r.count)),
        FirstScript(request) => reply.with(request, |_| session.document().first_script()),
        ScriptRows(request) => reply.with(request, |r| {
            session.document().script_rows(&r.settings, r.numbers)
        }),
        IndexCode(request) => reply.with(request, |_| session.document().index_code(timer(host))),
        Assets(request) => reply.with(request, |r| session.document().assets(r.kind, r.numbers)),
        Position(request) => reply.with(request, |r| {
            session.document().position_in(&r.list, &r.path, r.bytes)
        }),
        Listing(request) => reply.with(request, |r| {
            session
                .document()
                .listing(r.script, r.has_details, r.numbers)
        }),
        Code(request) => reply.with(request, |r| session.document().code(&r.section, r.numbers)),
        CodeLineAt(request) => reply.with(request, |r| {
            session.document().code_line_at(&r.section, r.offset)
        }),
        LineAt(request) => reply.with(request, |r| {
            session
                .document()
                .line_at(r.script, r.has_details, r.offset)
        }),
        FileSummaries(request) => reply.or_fail(request, |r| open.summarize(host, &r.path)),

        Search(request) => reply.with(request, |r| {
            open.searcher.work(session.document(), r.query, timer(host))
        }),
        Hits(request) => reply.with(request, |r| open.searcher.hits(&r.query, r.numbers)),

        ExportFile(request) => reply.with_file(
            open.session
                .document()
                .export(&request.export)
                .map_err(|error| error.to_string()),
        ),
        Convert(request) => reply.with(request, |r| {
            open.converter
                .work(session.document(), &r.options, timer(host))
        }),
        ConvertedFile(_) => {
            let bytes = open
                .converter
                .result()
                .ok_or_else(|| "Nothing was converted.".to_owned());
            reply.with_file(bytes.map(|bytes| binary_file("converted", bytes.into(), Vec::new())))
        }

        ClearZip(request) => reply.with(request, |_| {
            take(zip);
            take(&mut open.extractor);
        }),
        Extract(request) => reply.or_fail(request, |_| {
            open.extractor
                .extract(session.document(), zip, timer(host))
                .map_err(|error| zip_failure(&error))
        }),
        AddToZip(request) => reply.or_fail(request, |r| {
            open.extractor
                .unpack(session.document(), &r.path, zip, timer(host))
                .map_err(|error| zip_failure(&error))
        }),
        FinishZip(_) => {
            let remarks = take(&mut zip.remarks);
            let bytes = take(zip).finish().map_err(|error| zip_failure(&error))?;
            reply.with_file(Ok(binary_file("files.zip", bytes.into(), remarks)))
        }
    }
}

/// Encodes replies. Its signatures make each handler return the type that its request declares.
struct Responder<'h, H>(&'h H);

impl<H: Host> Responder<'_, H> {
    fn with<'a, R: Request>(
        self,
        request: R,
        handler: impl FnOnce(R) -> R::Reply,
    ) -> Result<Response<'a, H>, Failure> {
        Ok(Response {
            reply: self.0.encode(handler(request))?,
            file: None,
        })
    }

    fn or_fail<'a, R: Request>(
        self,
        request: R,
        handler: impl FnOnce(R) -> Result<R::Reply, Failure>,
    ) -> Result<Response<'a, H>, Failure> {
        Ok(Response {
            reply: self.0.encode(handler(request)?)?,
            file: None,
        })
    }

    fn with_file(self, file: Result<ExportedFile<'_>, String>) -> Result<Response<'_, H>, Failure> {
        let remarks = match &file {
            Ok(file) => file.remarks.clone(),
            Err(reason) => vec![reason.clone()],
        };
        Ok(Response {
            reply: self.0.encode(FileReply { remarks })?,
            file: file.ok(),
        })
    }
}

fn binary_file<'a>(name: &str, bytes: Cow<'a, [u8]>, remarks: Vec<String>) -> ExportedFile<'a> {
    ExportedFile {
        remarks,
        ..ExportedFile::new(bytes, name.to_owned())
    }
}

fn zip_failure(error: &ZipError) -> Failure {
    Failure::Other(format!("The zip cannot be written: {error}."))
}
