//! Tests of the state against real documents, with a simulated browser.

mod browser;
mod input;
mod links;
mod random;

const ZWS: &[u8] = include_bytes!("../../../../tests/cases/zws_marker.swf");
const CWS: &[u8] = include_bytes!("../../../../tests/cases/cws_plain.swf");
/// Has a movie inside.
const PROJECTOR: &[u8] = include_bytes!("../../../../tests/cases/wrapped/projector.exe");
const PAK: &[u8] = include_bytes!("../../../../tests/cases/plain.Pak");
