//! Amiga pictures and sounds. The files in `tests/pictures` are what ilbmtoppm makes of the samples.

use std::fs;

use image::RgbaImage;
use packlens_explorer::Document;
use packlens_protocol::contents::{Export, StringFilter};
use packlens_protocol::picture::{Order, PictureSettings};

use crate::support::{analyzed, codes, in_project, pak, read, sample};

pub fn iff(name: &str) -> Vec<u8> {
    sample("amiga/src/iff", name)
}

/// The picture and the remarks on it, or why there is none.
fn drawn(document: &mut Document) -> Result<(RgbaImage, String), String> {
    let export = Export::Picture(PictureSettings::default());
    let png = document
        .export(&export)
        .map_err(|error| error.to_string())?;
    Ok((
        image::load_from_memory(&png.bytes).unwrap().into_rgba8(),
        png.remarks.join(" "),
    ))
}

fn reference(name: &str) -> RgbaImage {
    let png = fs::read(in_project(&format!("tests/pictures/{name}.png"))).unwrap();
    image::load_from_memory(&png).unwrap().into_rgba8()
}

#[test]
fn each_mode_has_the_pixels_of_ilbmtoppm_packed_or_not() {
    for name in ["colors", "half-brite", "ham6", "ham8", "deep", "chunky"] {
        let file = iff(&format!("{name}.iff"));
        for file in [pak(&file), file] {
            let mut document = read(file);
            assert_eq!(codes(&mut document), [""; 0], "{name}");
            assert!(document.is_picture(), "{name}");
            assert!(drawn(&mut document).unwrap().0 == reference(name), "{name}");
        }
    }
}

#[test]
fn a_mask_makes_pixels_transparent() {
    let (picture, _) = drawn(&mut read(iff("mask.iff"))).unwrap();
    for (pixel, expected) in picture.pixels().zip(reference("mask").pixels()) {
        assert_eq!(pixel.0[..3], expected.0[..3]);
    }
    // Each row of the mask is FF F0 00.
    assert_eq!([11, 12].map(|x| picture[(x, 3)][3]), [255, 0]);
}

#[test]
fn a_cut_picture_shows_the_rows_that_it_has_and_says_so() {
    let file = iff("colors.iff");
    let (picture, remarks) = drawn(&mut read(&file[..file.len() - 5])).unwrap();
    assert!(remarks.contains("7 of 8 rows"), "{remarks}");
    assert_eq!(
        picture.as_raw()[..24 * 7 * 4],
        reference("colors").as_raw()[..24 * 7 * 4]
    );
}

/// A picture whose header claims 65,535 × 65,535 pixels.
pub fn huge() -> Vec<u8> {
    let mut file = iff("colors.iff");
    file[20..24].fill(0xFF);
    file
}

#[test]
fn a_huge_size_is_refused() {
    let reason = drawn(&mut read(huge())).unwrap_err();
    assert!(reason.contains("65535 × 65535"), "{reason}");
}

#[test]
fn raw_bitplanes_find_their_layout_in_either_order() {
    const WIDTH: usize = 112;
    const HEIGHT: usize = 70;
    let number =
        |x: usize, y: usize| (x.abs_diff(50).pow(2) + y.abs_diff(30).pow(2)).isqrt() / 7 * 3 % 8;
    let row = |plane: usize, y| {
        let byte = move |start| {
            (start..start + 8).fold(0, |byte, x| byte << 1 | (number(x, y) >> plane & 1) as u8)
        };
        (0..WIDTH).step_by(8).map(byte)
    };
    let by_plane: Vec<_> = (0..3)
        .flat_map(|plane| (0..HEIGHT).flat_map(move |y| row(plane, y)))
        .collect();
    let by_row: Vec<_> = (0..HEIGHT)
        .flat_map(|y| (0..3).flat_map(move |plane| row(plane, y)))
        .collect();
    for (data, order) in [(by_plane, Order::Plane), (by_row, Order::Row)] {
        let mut document = read(pak(&data));
        let settings = PictureSettings::default();
        let layout = document.picture(&settings).unwrap().layout;
        assert_eq!(
            (layout.width, layout.height, layout.planes, layout.order),
            (112, 70, 3, order)
        );
        assert_eq!(
            document.pixel(&settings, 90, 11).unwrap().number as usize,
            number(90, 11)
        );
    }
}

#[test]
fn a_sound_and_a_module_give_their_sample_as_wav() {
    let levels = [128, 192, 255, 192, 128, 64, 0, 64].repeat(4);
    for file in [iff("tone.8svx"), sample("amiga/src/protracker", "mod.tone")] {
        let mut session = analyzed(&file);
        let wav = session
            .document()
            .export(&Export::Asset {
                number: 0,
                focus: None,
            })
            .unwrap();
        assert!(wav.bytes.starts_with(b"RIFF") && wav.bytes.ends_with(&levels));
    }
}

#[test]
fn an_accent_does_not_break_a_word() {
    let mut session = analyzed(&pak(b"\0\0\0Ins\xE9rez la disquette num\xE9ro deux\0\0"));
    let strings = session.document().strings(&StringFilter::default(), 0..9);
    assert_eq!(strings.total, 1);
    assert_eq!(strings.items[0].text, "Insérez la disquette numéro deux");
}
