//! One file: reads it in chunks, and answers requests about it.

use std::hint::black_box;

use js_sys::{Array, Date, Error, Uint8Array};
use packlens_explorer::{Document, ExportedFile, Session};
use packlens_protocol::Request;
use packlens_protocol::contents::Page;
use serde::Serialize;
use wasm_bindgen::{JsError, JsValue};
use web_sys::{Blob, File, FilePropertyBag, FileReaderSync};

use crate::archive::Archive;
use crate::converter::Converter;
use crate::extractor::Extractor;
use crate::searcher::Searcher;

/// How long a step may keep other requests waiting.
const STEP_MILLISECONDS: f64 = 10.0;
/// Chunks start small, so as not to delay the first rows, and grow until reading keeps ahead of decoding.
const FIRST_CHUNK: usize = 128 << 10;
const CHUNK: usize = 2 << 20;
/// A refused allocation would end the worker, so reading only goes on while this much is free.
const HEADROOM: usize = 8 << 20;
const NO_ROOM: &str =
    "Memory has run out, so reading stops here. What has been read can still be viewed and downloaded.";

pub struct OpenFile {
    file: Blob,
    session: Session,
    converter: Converter,
    searcher: Searcher,
    extractor: Extractor,
}

impl OpenFile {
    pub fn new(file: Blob) -> Self {
        Self {
            session: Session::new(Document::with_size(file.size() as u64)),
            file,
            converter: Converter::default(),
            searcher: Searcher::default(),
            extractor: Extractor::default(),
        }
    }

    pub fn answer(&mut self, request: JsValue, archive: &mut Archive) -> Result<JsValue, JsValue> {
        let (request, session) = (serde_wasm_bindgen::from_value(request)?, &mut self.session);
        // The lists that studying makes grow with the movie.
        let for_lists = session.document().unpacked_size().filter(|_| request == Request::Analyze).unwrap_or(0) / 4;
        // This also grows the memory in one go. The allocator would do it page by page, with a garbage collection each.
        let has_room = black_box(&mut Vec::<u8>::new()).try_reserve_exact(HEADROOM + for_lists as usize).is_ok();
        match request {
            Request::Step | Request::Analyze if !has_room => match self.work(Document::step_unpacking)? {
                true => reply(&self.session.summary()),
                false => Err(Error::new(NO_ROOM).into()),
            },
            Request::Step => self.work(Document::step).and_then(|_| reply(&self.session.summary())),
            Request::Analyze => {
                let has_time = timer();
                while session.document().step_studying() && has_time() {}
                reply(&session.summary())
            }
            Request::Rows(rows) => reply(&session.rows(rows)),
            Request::SetExpanded { path, expanded } => reply(&session.set_expanded(&path, expanded)),
            Request::SetFilter(kind) => reply(&session.set_filter(kind)),
            Request::SetEncoding(label) => {
                self.searcher = Searcher::default();
                reply(&session.set_encoding(&label))
            }
            Request::Locate { target, reveal } => reply(&session.locate(&target, reveal)),
            Request::Hex { space, bytes, coloring } => reply(&session.hex(&space, bytes, coloring)),
            Request::HexText { space, bytes } => reply(&session.hex_text(&space, bytes)),
            Request::Bytes { space, bytes } => Ok(Uint8Array::from(&*session.bytes(&space, bytes)).into()),
            Request::Findings => reply(&session.document().findings()),
            Request::Packets(numbers) => reply(&session.packets(numbers)),
            Request::LocatePacket(target) => reply(&session.locate_packet(&target)),
            Request::Map { space, bytes } => reply(&session.map(&space, bytes)),
            Request::Sizes => reply(&session.document().sizes()),
            Request::Overview => reply(&session.document().overview()),
            Request::Related(path) => reply(&session.document().related(&path)),
            Request::Strings(filter, numbers) => reply(&session.document().strings(&filter, numbers)),
            Request::Scripts(numbers) => reply(&session.document().scripts(numbers)),
            Request::Assets(kind, numbers) => reply(&session.document().assets(kind, numbers)),
            Request::Listing(script, numbers) => reply(&session.document().listing(script, numbers)),
            Request::LineAt(script, offset) => reply(&session.document().line_at(script, offset)),
            Request::Search(query) => reply(&self.searcher.work(session.document(), query, timer())),
            Request::Hits(numbers) => {
                let hits = &self.searcher.hits;
                reply(&Page::of(hits.len(), numbers, |number| hits.get(number)))
            }
            Request::Make(product) => made(session.document().make(&product)),
            Request::Extract => {
                reply(&self.extractor.work(session.document(), archive, timer()).map_err(JsError::from)?)
            }
            Request::FileSummary(path) => reply(&session.document().survey(path)),
            Request::AddToZip(path) => reply(&archive.add(&path, self.unpacked()?).map_err(JsError::from)?),
            Request::FinishZip => blob(&std::mem::take(archive).finish().map_err(JsError::from)?),
            Request::Convert(recipe) => reply(&self.converter.work(session.document(), recipe, timer())),
            Request::DownloadConverted => blob(self.converter.result().ok_or_else(|| Error::new("Nothing was made."))?),
        }
    }

    /// Reads the file and calls `step`, for a moment. Returns whether there was anything to do.
    fn work(&mut self, step: fn(&mut Document) -> bool) -> Result<bool, JsValue> {
        let (has_time, mut has_worked) = (timer(), self.read_chunk()?);
        while step(self.session.document()) || self.read_chunk()? {
            has_worked = true;
            if !has_time() && !self.session.awaits_first_rows() {
                break;
            }
        }
        Ok(has_worked)
    }

    /// Returns whether there was any left to read.
    fn read_chunk(&mut self) -> Result<bool, JsValue> {
        let document = self.session.document();
        let missing = document.missing();
        let length = missing.len().min(missing.start.clamp(FIRST_CHUNK, CHUNK));
        if length == 0 {
            return Ok(false);
        }
        let slice = self.file.slice_with_f64_and_f64(missing.start as f64, (missing.start + length) as f64)?;
        let chunk = FileReaderSync::new()?.read_as_array_buffer(&slice).map(|buffer| Uint8Array::new(&buffer)).ok();
        let chunk = chunk.filter(|chunk| chunk.length() as usize == length).ok_or_else(|| {
            Error::new(
                "The file cannot be read. It may be a folder, or have been changed or moved since it was chosen.",
            )
        })?;
        document.feed(length, |room| chunk.copy_to(room));
        Ok(true)
    }

    fn unpacked(&mut self) -> Result<&[u8], Error> {
        self.session.document().unpacked().map(|(bytes, _)| bytes).ok_or_else(|| Error::new("Nothing was unpacked."))
    }
}

/// Says whether a step that starts now may go on.
fn timer() -> impl Fn() -> bool {
    let deadline = Date::now() + STEP_MILLISECONDS;
    move || Date::now() < deadline
}

/// Built from a blob for each chunk, so that only one chunk at a time is also in JavaScript's memory.
fn blob(bytes: &[u8]) -> Result<JsValue, JsValue> {
    let part = |chunk| Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(chunk)));
    let parts: Array = bytes.chunks(4 * CHUNK).map(part).collect::<Result<_, _>>()?;
    Blob::new_with_blob_sequence(&parts).map(JsValue::from)
}

fn made(made: Result<ExportedFile, String>) -> Result<JsValue, JsValue> {
    let (file, remarks) = match made {
        Ok(ExportedFile { bytes, name, media_type, remarks }) => {
            let options = FilePropertyBag::new();
            options.set_type(media_type);
            (File::new_with_blob_sequence_and_options(&Array::of1(&blob(&bytes)?), &name, &options)?.into(), remarks)
        }
        Err(reason) => (JsValue::NULL, vec![reason]),
    };
    Ok(Array::of2(&file, &reply(&remarks)?).into())
}

fn reply(answer: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(serde_wasm_bindgen::to_value(answer)?)
}
