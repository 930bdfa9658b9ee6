//! Checking what JavaScript passes. Left to itself, wasm-bindgen turns a wrong argument into a
//! wrong answer.

use js_sys::{ArrayBuffer, TypeError, Uint8Array};
use wasm_bindgen::prelude::*;

pub fn bytes(value: &JsValue) -> Result<Uint8Array, TypeError> {
    match value.dyn_ref::<Uint8Array>() {
        Some(bytes) => Ok(bytes.clone()),
        None if value.has_type::<ArrayBuffer>() => Ok(Uint8Array::new(value)),
        None => Err(TypeError::new(
            "the bytes must be a Uint8Array or an ArrayBuffer",
        )),
    }
}

pub fn text(name: &str, value: &JsValue) -> Result<String, TypeError> {
    value
        .as_string()
        .ok_or_else(|| TypeError::new(&format!("{name} must be a string")))
}

/// No file has as many of anything as a `u32` can count, so that stands for all larger numbers.
pub fn count(name: &str, value: f64) -> Result<u32, TypeError> {
    let is_count = value >= 0.0 && value.floor() == value;
    is_count
        .then_some(value as u32)
        .ok_or_else(|| TypeError::new(&format!("{name} must be a whole number from 0 up")))
}
