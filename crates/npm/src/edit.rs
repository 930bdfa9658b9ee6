//! Editing: `PackedFile.edit`.

use js_sys::{Array, Reflect, TypeError, Uint8Array};
use packlens_explorer::edit::Packaging;
use packlens_protocol::edit::{Change, Edit};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::objects::FindingObject;
use crate::{PackedFile, arguments, plain};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r##"
/** One change to make. Paths and offsets are those of the open file. */
export type Edit =
  /** A number as it is shown, `"raw:7680"` as it is stored, a flag, `"#rrggbb"` or text. */
  | { set: string; value: string | number | bigint | boolean }
  /** Other bytes, of any length, for a run of bytes such as a JPEG. */
  | { replace: string; bytes: Uint8Array | ArrayBuffer }
  /** The path of a tag. */
  | { delete: string }
  /** Bytes to write in a space, such as `movie`. No length follows them. */
  | { overwrite: string; offset: number; bytes: Uint8Array | ArrayBuffer };

/** A field that an edit has changed. */
export interface FieldChange {
  path: string;
  /** Its value before, in a few words. `null` if the edit has added it. */
  old: string | null;
  /** `null` if the edit has removed it. */
  new: string | null;
  /** Whether it has only followed the field that was edited, as a length does. */
  follows: boolean;
}

/** A copy of a file after its edits, which has been read back. */
export interface EditedFile {
  bytes: Uint8Array;
  changes: FieldChange[];
  remarks: string[];
  /** Those that the original does not have. */
  findings: Finding[];
  /** Why `bytes` are only the edited data, without their container. `null` if they are the whole file. */
  dataOnly: string | null;
}
"##;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct EditedObject<'a> {
    changes: &'a [Change],
    remarks: &'a [String],
    findings: Vec<FindingObject<'a>>,
    data_only: Option<&'a str>,
}

#[wasm_bindgen]
impl PackedFile {
    /// A copy with these edits, packed as this file is. Lengths and offsets follow, and this file
    /// stays as it is. Throws with the reason if an edit cannot be made exactly.
    #[wasm_bindgen(unchecked_return_type = "EditedFile")]
    pub fn edit(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Edit[]")] edits: &JsValue,
    ) -> Result<JsValue, JsValue> {
        let edits: &Array = edits
            .dyn_ref()
            .ok_or_else(|| TypeError::new("edits must be an array"))?;
        let edits: Vec<_> = edits
            .iter()
            .map(|object| edit(&object))
            .collect::<Result<_, _>>()?;
        let copy = self
            .0
            .edited_copy(&edits, Packaging::Original, &mut |_| {})
            .map_err(JsError::from)?;
        let object = plain(&EditedObject {
            changes: &copy.report.changes,
            remarks: &copy.report.remarks,
            findings: copy.findings.iter().map(FindingObject::from).collect(),
            data_only: copy.data_only.as_deref(),
        })?;
        Reflect::set(&object, &"bytes".into(), &Uint8Array::from(&copy.bytes[..]))?;
        Ok(object)
    }
}

fn edit(object: &JsValue) -> Result<Edit, JsValue> {
    let get = |key: &str| Reflect::get(object, &key.into()).unwrap_or(JsValue::UNDEFINED);
    let bytes = || arguments::bytes(&get("bytes")).map(|bytes| bytes.to_vec());
    let mut kinds = ["set", "replace", "delete", "overwrite"]
        .into_iter()
        .filter(|kind| !get(kind).is_undefined());
    let (Some(kind), None) = (kinds.next(), kinds.next()) else {
        return Err(
            TypeError::new("an edit must have one of set, replace, delete and overwrite").into(),
        );
    };
    let path = arguments::text(kind, &get(kind))?;
    Ok(match kind {
        "set" => Edit::Set {
            path,
            value: value(&get("value"))?,
        },
        "replace" => Edit::Replace {
            path,
            bytes: bytes()?,
        },
        "delete" => Edit::Delete { path },
        _ => Edit::Overwrite {
            space: path,
            offset: arguments::count("offset", get("offset").as_f64().unwrap_or(f64::NAN))?.into(),
            bytes: bytes()?,
        },
    })
}

fn value(value: &JsValue) -> Result<String, TypeError> {
    value
        .as_string()
        .or_else(|| value.as_f64().map(|number| number.to_string()))
        .or_else(|| value.as_bool().map(|flag| flag.to_string()))
        .or_else(|| {
            i64::try_from(value.clone())
                .ok()
                .map(|number| number.to_string())
        })
        .ok_or_else(|| TypeError::new("value must be a string, a number or a boolean"))
}
