//! Run by `wasm-pack test`, where `usize` has 32 bits and a file's sizes can overflow it.

#![cfg(target_arch = "wasm32")]

use js_sys::{JSON, Uint8Array};
use packlens_fixtures::damage;
use packlens_fixtures::{Lzma, cws, disc, specimens};
use packlens_npm::PackedFile;
use wasm_bindgen::JsValue;
use wasm_bindgen_test::wasm_bindgen_test;

fn json(value: Result<JsValue, JsValue>) -> String {
    JSON::stringify(&value.unwrap()).unwrap().into()
}

fn open(bytes: &[u8]) -> PackedFile {
    packlens_npm::open(&Uint8Array::from(bytes).buffer()).unwrap()
}

#[wasm_bindgen_test]
fn an_edit_gives_a_copy_or_throws() {
    let [(_, movie), ..] = specimens::all();
    let mut file = open(&cws(&movie));
    let edits = |value| JSON::parse(&format!(r#"[{{"set":"movie/FrameRate","value":{value}}}]"#));
    let copy = file.edit(&edits(30).unwrap()).unwrap();
    let bytes = js_sys::Reflect::get(&copy, &"bytes".into()).unwrap();
    let mut copy = packlens_npm::open(&bytes).unwrap();
    assert_eq!(copy.unpack(None).unwrap().to_vec()[17..19], [0, 30]);
    assert!(file.edit(&edits(300).unwrap()).is_err());
}

#[wasm_bindgen_test]
fn each_call_answers() {
    let [(_, movie), ..] = specimens::all();
    let mut file = open(&Lzma::default().zws(&movie));
    assert!(file.format() == "zws" && file.unpack(None).unwrap().to_vec() == movie);
    let rate = r#"{"path":"movie/FrameRate","space":"movie","bits":[[136,152]],"value":6144}"#;
    assert_eq!(
        json(file.fields(&"movie/FrameRate".into(), Some(f64::INFINITY))),
        format!("[{rate}]")
    );
    assert_eq!(json(file.field_at(&"movie".into(), 18.0)), rate);
    assert!(
        json(file.packets(0.0, 1.0, None))
            .starts_with(r#"[{"number":0,"kind":"literal","offset":8,"length":1,"#)
    );
    assert!(json(file.frame(Some(1.0), None)).starts_with(r#"{"svg":"<svg "#));
    assert!(file.frame(Some(0.0), None).is_err() && file.picture().is_err());
    let screen = open(&[0x55; 8000])
        .picture()
        .map_err(JsValue::from)
        .unwrap();
    assert!(screen.to_vec().starts_with(b"\x89PNG"));
    let deflated = json(open(&cws(&movie)).packets(0.0, 1.0, None));
    assert!(deflated.starts_with(r#"[{"number":0,"kind":"block","offset":8,"length":0,"#));
    assert!(json(open(&movie[..40]).findings()).contains("cut-short"));
}

#[wasm_bindgen_test]
fn a_wrong_argument_throws() {
    let mut file = open(&specimens::all()[0].1);
    assert!(packlens_npm::open(&"game.swf".into()).is_err());
    assert!(
        file.fields(&"movie/Nothing".into(), None).is_err()
            && file.fields(&5.into(), None).is_err()
    );
    assert!(
        file.field_at(&"nothing".into(), 1.0).is_err()
            && file.packets(f64::NAN, -1.0, None).is_err()
    );
    assert!(
        file.field_at(&"movie".into(), 2_f64.powi(32))
            .unwrap()
            .is_undefined()
    );
}

#[wasm_bindgen_test]
fn the_invariants_hold_for_damaged_files() {
    let movies = specimens::all().map(|(_, movie)| movie);
    let packed = [Lzma::default().zws(&movies[0]), cws(&movies[0])];
    let cases = [
        &include_bytes!("../../../tests/cases/hunk/executable")[..],
        include_bytes!("../../../tests/cases/wrapped/library.swc"),
    ];
    let small = disc::all()
        .into_iter()
        .map(|(_, file)| file)
        .filter(|file| file.len() < 1000);
    for file in movies
        .into_iter()
        .chain(packed)
        .chain(small)
        .chain(cases.map(<[u8]>::to_vec))
    {
        for seed in 0..100 {
            packlens_fixtures::invariants::all(&damage(&file, seed));
        }
    }
}
