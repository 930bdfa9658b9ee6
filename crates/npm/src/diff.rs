//! Comparing two files.

use packlens_explorer::diff::Comparison;
use packlens_protocol::diff::{Change, ChangeLine, Verdict};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{open, plain};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** One difference, as `packlens diff --json` gives it. The keys of a side that lacks the part are `null`. */
export interface Change {
  change: "added" | "removed" | "changed";
  path_a: string | null;
  path_b: string | null;
  /** The stored number or text of a leaf. For anything else, its label. */
  a: number | string | null;
  b: number | string | null;
  /** The value or a summary, for people. */
  label_a: string | null;
  label_b: string | null;
  space_a: string | null;
  space_b: string | null;
  /** `[start, end)`, counted from the top bit of byte 0 of the space. */
  bits_a: [number, number] | null;
  bits_b: [number, number] | null;
  /** The member of an archive or a disk that it lies in. */
  member: string | null;
  /** Such as `moved` or `renamed`. */
  note: string | null;
}

/** How two files differ. */
export interface Diff {
  /** `same-contents` means that only the compression or the container differs. */
  verdict: "identical" | "same-contents" | "different";
  changes: Change[];
  /** Whether there are more than the 100,000 changes that are listed. */
  truncated: boolean;
}
"#;

#[derive(Serialize)]
struct DiffObject<'a> {
    verdict: Option<Verdict>,
    changes: Vec<ChangeLine<'a>>,
    truncated: bool,
}

/// Compares the contents of two files. With `all`, it also lists the lengths, counts, offsets and
/// indexes that only follow from other changes.
#[wasm_bindgen(unchecked_return_type = "Diff")]
pub fn diff(
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] a: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] b: &JsValue,
    all: Option<bool>,
) -> Result<JsValue, JsValue> {
    let mut comparison = Comparison::new(all.unwrap_or(false));
    comparison.finish(&mut open(a)?.0, &mut open(b)?.0);
    plain(&DiffObject {
        verdict: comparison.verdict(),
        changes: comparison.changes().iter().map(Change::line).collect(),
        truncated: comparison.is_cut_short(),
    })
}
