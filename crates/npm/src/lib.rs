//! The npm package: a shell round `packlens_explorer`. Each call does only as much of the work as
//! it needs.

mod arguments;
mod diff;
mod edit;
mod objects;

use std::ops::ControlFlow;

use js_sys::{JSON, Uint8Array};
use packlens_explorer::{Document, FieldLine, Goal, Progress};
use packlens_protocol::contents::Export;
use packlens_protocol::picture::PictureSettings;
use packlens_protocol::stage::FrameId;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::objects::{DrawingObject, FindingObject, MemberObject, PacketObject};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

/// A file. Call `free` when you are done with it.
#[wasm_bindgen]
pub struct PackedFile(Document);

/// Takes in a file of any kind. A damaged one is no error: see its findings.
#[wasm_bindgen]
pub fn open(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: &JsValue,
) -> Result<PackedFile, JsValue> {
    let bytes = arguments::bytes(bytes)?;
    let mut document = Document::with_size(bytes.length().into());
    if !document.missing().is_empty() {
        document.feed(bytes.length() as usize, |room| bytes.copy_to(room));
    }
    Ok(PackedFile(document))
}

#[wasm_bindgen]
impl PackedFile {
    /// Such as `zws`, `cws`, `fws`, `pak` or `unknown`.
    #[wasm_bindgen(getter)]
    pub fn format(&self) -> String {
        self.0.format().to_owned()
    }

    /// The decompressed movie or data, with all that can be recovered. `undefined` if there is
    /// none. Where a finding says that the file unpacks in two ways, `space` names the other.
    pub fn unpack(&mut self, space: Option<String>) -> Option<Uint8Array> {
        let space = space.or(self.0.unpacked_space().map(str::to_owned))?;
        self.0
            .reach(Goal::Decompressed)
            .output_named(&space)
            .map(Uint8Array::from)
    }

    /// The files inside an archive, a disk or other data.
    #[wasm_bindgen(unchecked_return_type = "Member[]")]
    pub fn files(&mut self) -> Result<JsValue, JsValue> {
        let files = self.0.reach(Goal::Carved).files(0..u64::MAX).items;
        plain(&files.iter().map(MemberObject::from).collect::<Vec<_>>())
    }

    /// The bytes of the file with this index in `files`, to pass to `open`. Throws if they cannot be read.
    pub fn extract(&mut self, index: f64) -> Result<Uint8Array, JsValue> {
        let export = Export::Embedded(arguments::count("index", index)?.into());
        let file = self.0.reach(Goal::Carved).export(&export);
        Ok(file
            .map_err(|error| JsError::new(&error.to_string()))?
            .bytes[..]
            .into())
    }

    /// The leaves under `path`, such as `movie/Tags/0`, or the first `limit` of them. Throws if
    /// there is no such field.
    #[wasm_bindgen(unchecked_return_type = "Field[]")]
    pub fn fields(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] path: &JsValue,
        limit: Option<f64>,
    ) -> Result<JsValue, JsValue> {
        let path = arguments::text("path", path)?;
        let limit = arguments::count("limit", limit.unwrap_or(f64::INFINITY))? as usize;
        let mut lines = Vec::new();
        let listed = self.read().leaves(&path, |path, space, leaf| {
            lines.extend(serde_json::to_string(&FieldLine::new(path, space, leaf)));
            if lines.len() < limit {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        listed.map_err(|_| JsError::new(&format!("there is no field {path}")))?;
        JSON::parse(&format!("[{}]", lines[..lines.len().min(limit)].join(",")))
    }

    /// The leaf that has the most bits of the byte at `offset` in a space: `file`, `movie` or
    /// `unpacked`.
    #[wasm_bindgen(js_name = fieldAt, unchecked_return_type = "Field | undefined")]
    pub fn field_at(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] space: &JsValue,
        offset: f64,
    ) -> Result<JsValue, JsValue> {
        let space = arguments::text("space", space)?;
        let offset = arguments::count("offset", offset)?;
        self.read()
            .space_size(&space)
            .ok_or_else(|| JsError::new(&format!("there is no space {space}")))?;
        let Some(path) = self.0.owner(&space, offset.into()) else {
            return Ok(JsValue::UNDEFINED);
        };
        Ok(self
            .fields(&path.into(), Some(1.0))?
            .unchecked_into::<js_sys::Array>()
            .get(0))
    }

    /// What is wrong or odd, worst first.
    #[wasm_bindgen(unchecked_return_type = "Finding[]")]
    pub fn findings(&mut self) -> Result<JsValue, JsValue> {
        let findings = self.0.reach(Goal::Checked).findings();
        plain(&findings.iter().map(FindingObject::from).collect::<Vec<_>>())
    }

    /// Up to `count` packets of the file's compressed stream, from number `first` on. With the
    /// `path` of a compressed field, they are those of its stream.
    #[wasm_bindgen(unchecked_return_type = "Packet[]")]
    pub fn packets(
        &mut self,
        first: f64,
        count: f64,
        path: Option<String>,
    ) -> Result<JsValue, JsValue> {
        let first = u64::from(arguments::count("first", first)?);
        let numbers = first..first + u64::from(arguments::count("count", count)?);
        let space = &match path {
            Some(path) => {
                let space = self.0.reach(Goal::Carved).open_stream(&path);
                space
                    .ok_or_else(|| JsError::new(&format!("there is no compressed field {path}")))?
            }
            None => self.0.unpacked_space().unwrap_or_default().to_owned(),
        };
        while self
            .0
            .packets(space)
            .is_none_or(|packets| packets.trace.packets() < numbers.end)
            && self.0.advance(Goal::Traced(space)) == Progress::Advanced
        {}
        let packets = self
            .0
            .packets(space)
            .map(|mut packets| packets.list(numbers))
            .unwrap_or_default();
        plain(&packets.iter().map(PacketObject::from).collect::<Vec<_>>())
    }

    /// A frame of a movie as SVG, counted from 1. With an `id`, it is a frame of that sprite,
    /// button, shape or text. Without a `number`, it is the first that has much to see. Throws if
    /// there is no such frame.
    #[wasm_bindgen(unchecked_return_type = "Drawing")]
    pub fn frame(&mut self, number: Option<f64>, id: Option<f64>) -> Result<JsValue, JsValue> {
        let character = id.map(|id| arguments::count("id", id)).transpose()?;
        let character = character
            .map(u16::try_from)
            .transpose()
            .map_err(|_| JsError::new("id must be below 65,536"))?;
        let document = self.0.reach(Goal::Carved);
        let id = match number {
            Some(number) => FrameId {
                character,
                number: arguments::count("number", number)?,
            },
            None => document
                .poster(character)
                .unwrap_or(FrameId::first_of(character)),
        };
        let file = document
            .export(&Export::Frame {
                id,
                is_transparent: false,
            })
            .map_err(JsError::from)?;
        plain(&DrawingObject {
            svg: &String::from_utf8_lossy(&file.bytes),
            frame: id.number,
            id: id.character,
            remarks: &file.remarks,
        })
    }

    /// A picture as a PNG file. Data in no known format is drawn in its likeliest layout of
    /// bitplanes. Throws if it is no picture.
    pub fn picture(&mut self) -> Result<Uint8Array, JsError> {
        let document = self.0.reach(Goal::Decompressed);
        if !document.may_be_picture() {
            return Err(JsError::new(&format!(
                "it is no picture, but {}",
                document.description()
            )));
        }
        Ok(document
            .export(&Export::Picture(PictureSettings::default()))?
            .bytes[..]
            .into())
    }

    fn read(&mut self) -> &mut Document {
        self.0.reach(Goal::Parsed)
    }
}

/// Through JSON, which a JavaScript engine parses faster than objects are built a call at a time.
fn plain(value: &impl Serialize) -> Result<JsValue, JsValue> {
    JSON::parse(&serde_json::to_string(value).map_err(JsError::from)?)
}
