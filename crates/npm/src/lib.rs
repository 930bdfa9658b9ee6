//! The npm package: a shell round `packlens_explorer`. Each call does only as much of the work as it needs.

mod arguments;

use std::ops::ControlFlow;

use js_sys::{JSON, Uint8Array};
use packlens_explorer::{Document, FieldLine};
use serde::Serialize;
use wasm_bindgen::prelude::*;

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

    /// The decompressed movie or data, with all that can be recovered. `undefined` if there is none.
    pub fn unpack(&mut self) -> Option<Uint8Array> {
        while self.0.step_unpacking() {}
        self.0.unpacked().map(|(bytes, _)| bytes.into())
    }

    /// The leaves under `path`, such as `movie/Tags/0`, or the first `limit` of them. Throws if there is no such field.
    #[wasm_bindgen(unchecked_return_type = "Field[]")]
    pub fn fields(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] path: &JsValue,
        limit: Option<f64>,
    ) -> Result<JsValue, JsValue> {
        let (path, limit) =
            (arguments::text("path", path)?, arguments::count("limit", limit.unwrap_or(f64::INFINITY))? as usize);
        let mut lines = Vec::new();
        let listed = self.read().leaves(&path, |path, space, leaf| {
            lines.extend(serde_json::to_string(&FieldLine::new(path, space, leaf)));
            if lines.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        listed.map_err(|_| JsError::new(&format!("there is no field {path}")))?;
        JSON::parse(&format!("[{}]", lines[..lines.len().min(limit)].join(",")))
    }

    /// The leaf that has the most bits of the byte at `offset` in a space: `file`, `movie` or `unpacked`.
    #[wasm_bindgen(js_name = fieldAt, unchecked_return_type = "Field | undefined")]
    pub fn field_at(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] space: &JsValue,
        offset: f64,
    ) -> Result<JsValue, JsValue> {
        let (space, offset) = (arguments::text("space", space)?, arguments::count("offset", offset)?);
        self.read().space_size(&space).ok_or_else(|| JsError::new(&format!("there is no space {space}")))?;
        let Some(path) = self.0.owner(&space, offset.into()) else { return Ok(JsValue::UNDEFINED) };
        Ok(self.fields(&path.into(), Some(1.0))?.unchecked_into::<js_sys::Array>().get(0))
    }

    /// What is wrong or odd, worst first.
    #[wasm_bindgen(unchecked_return_type = "Finding[]")]
    pub fn findings(&mut self) -> Result<JsValue, JsValue> {
        plain(&self.read().findings())
    }

    /// Up to `count` packets of an LZMA or Bytekiller stream, from number `first` on.
    #[wasm_bindgen(unchecked_return_type = "Packet[]")]
    pub fn packets(&mut self, first: f64, count: f64) -> Result<JsValue, JsValue> {
        let (first, count) = (arguments::count("first", first)?, arguments::count("count", count)?);
        let numbers = first.into()..u64::from(first) + u64::from(count);
        while self.0.step_unpacking() {}
        while self.0.packets().is_none_or(|packets| packets.trace.packets() < numbers.end) && self.0.step_tracing() {}
        plain(&self.0.packets().map(|mut packets| packets.list(numbers)).unwrap_or_default())
    }

    fn read(&mut self) -> &mut Document {
        while self.0.step_reading() {}
        &mut self.0
    }
}

/// Through JSON, which a JavaScript engine parses faster than objects are built a call at a time.
fn plain(value: &impl Serialize) -> Result<JsValue, JsValue> {
    JSON::parse(&serde_json::to_string(value).map_err(JsError::from)?)
}
