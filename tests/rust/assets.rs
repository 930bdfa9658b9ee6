//! Assets as files, read back by other people's decoders.

use std::fs;
use std::io::Cursor;

use image::RgbaImage;
use packlens_fixtures::{Writer, movie, specimens, tag, zlib};
use packlens_protocol::contents::Export;

use crate::support::{analyzed, corpus, extracted, in_project};

fn only_file(tags: impl AsRef<[u8]>) -> Vec<u8> {
    let mut files = extracted(movie(10, 0, tags));
    assert_eq!(files.len(), 1);
    files.remove(0).bytes
}

fn picture(file: &[u8]) -> RgbaImage {
    image::load_from_memory(file).unwrap().into_rgba8()
}

fn samples(wav: &[u8]) -> (u16, u32, Vec<i16>) {
    let reader = hound::WavReader::new(Cursor::new(wav)).unwrap();
    (
        reader.spec().channels,
        reader.spec().sample_rate,
        reader.into_samples().map(Result::unwrap).collect(),
    )
}

#[test]
fn each_pixel_format_gives_its_colours() {
    let bitmap = |code, format: &[u8], data: &[u8]| {
        let body = Writer::new()
            .u16(1)
            .u8(format[0])
            .u16s(&[1, 2])
            .bytes(&format[1..])
            .bytes(zlib(data));
        picture(&only_file(tag(code, body))).into_raw()
    };
    // Rows are padded to four bytes, and colours are stored multiplied by their alpha.
    assert_eq!(
        bitmap(20, &[3, 1], &[1, 2, 3, 4, 5, 6, 1, 9, 9, 9, 0, 9, 9, 9]),
        [4, 5, 6, 255, 1, 2, 3, 255]
    );
    assert_eq!(
        bitmap(36, &[3, 0], &[10, 0, 51, 51, 0, 9, 9, 9, 7, 9, 9, 9]),
        [50, 0, 255, 51, 0, 0, 0, 0]
    );
    assert_eq!(
        bitmap(20, &[4], &[0x7C, 0x00, 9, 9, 0x02, 0x1F, 9, 9]),
        [255, 0, 0, 255, 0, 132, 255, 255]
    );
    assert_eq!(
        bitmap(20, &[5], &[0, 1, 2, 3, 7, 4, 5, 6]),
        [1, 2, 3, 255, 4, 5, 6, 255]
    );
    assert_eq!(
        bitmap(36, &[5], &[85, 85, 20, 0, 0, 0, 0, 0]),
        [255, 60, 0, 85, 0, 0, 0, 0]
    );
}

#[test]
fn a_jpeg_gets_its_tables_and_its_alpha() {
    let jpeg = fs::read(in_project("tests/cases/brown.jpg")).unwrap();
    let frame = jpeg
        .windows(2)
        .position(|marker| marker == [0xFF, 0xC0])
        .unwrap();
    let tables = [&jpeg[..frame], &[0xFF, 0xD9]].concat();
    let rest = [&[0xFF, 0xD8], &jpeg[frame..]].concat();
    assert!(only_file([tag(8, tables), tag(6, Writer::new().u16(1).bytes(rest))].concat()) == jpeg);
    assert!(
        only_file(tag(
            21,
            Writer::new()
                .u16(1)
                .bytes([0xFF, 0xD9, 0xFF, 0xD8])
                .bytes(&jpeg)
        )) == jpeg
    );

    let with_alpha = Writer::new()
        .u16(1)
        .u32(jpeg.len() as u32)
        .bytes(&jpeg)
        .bytes(zlib(&[128; 64]));
    let pixel = picture(&only_file(tag(35, with_alpha)))[(3, 3)].0;
    assert!(
        pixel
            .iter()
            .zip([199, 100, 40, 128])
            .all(|(ours, right)| ours.abs_diff(right) <= 2),
        "{pixel:?}"
    );
}

#[test]
fn sounds_give_their_samples() {
    let sound = |flags, data: &[u8]| {
        only_file(tag(
            14,
            Writer::new().u16(1).u8(flags).u32(1 << 20).bytes(data),
        ))
    };
    assert_eq!(
        samples(&sound(0x34, &[0, 128, 255])),
        (1, 11025, vec![-128, 0, 127])
    );
    assert_eq!(
        samples(&sound(0x3F, &[1, 0, 0xFE, 0xFF])),
        (2, 44100, vec![1, -2])
    );
    assert_eq!(sound(0x2F, b"\x51\x04frames"), b"frames");

    // The count and a weighted sum of the samples that ffmpeg's adpcm_swf gives for each width of
    // code.
    let from_ffmpeg = [
        (0, 1, 23939, 54382251),
        (0, 2, 23938, 43613434),
        (1, 1, 15974, -46616),
        (1, 2, 15974, 38956916),
        (2, 1, 11986, 27545028),
        (2, 2, 11980, 24507819),
        (3, 1, 9589, 8004072),
        (3, 2, 9586, -1771463),
    ];
    for (width, channels, count, sum) in from_ffmpeg {
        let mut data: Vec<_> = (0..6000_u64)
            .map(|i| ((i * i * 73 + 41 * i + 5) % 251) as u8)
            .collect();
        data[0] = data[0] & 63 | width << 6;
        let (_, _, samples) = samples(&sound(0x1E | (channels - 1), &data));
        let ours: i64 = samples
            .iter()
            .zip((1..=7).cycle())
            .map(|(&sample, weight)| i64::from(sample) * weight)
            .sum();
        assert_eq!((samples.len(), ours), (count, sum), "{width} {channels}");
    }
}

#[test]
fn a_drawing_marks_the_edge_that_is_selected() {
    let mut session = analyzed(&specimens::all()[0].1);
    let document = session.document();
    let mut drawing = |path| {
        let related = document.related(&format!("movie/Tags/10/DefineShape/{path}"));
        let product = Export::Asset {
            number: related.asset.unwrap().number,
            focus: related.focus,
        };
        String::from_utf8(document.export(&product).unwrap().bytes.into()).unwrap()
    };
    let plain = drawing("ShapeId");
    let marked = drawing("Shapes/ShapeRecords/2");
    // The pen starts at (20, -40), and its second edge goes from 100 to the right of that 60 up.
    assert!(
        marked.contains("\"M120 -40L120 -100\"") && !plain.contains("\"M120 -40L120 -100\""),
        "{marked}"
    );
}

#[test]
fn a_huge_bitmap_is_refused_and_says_why() {
    let files = extracted(movie(
        10,
        0,
        tag(
            36,
            Writer::new()
                .u16(1)
                .u8(5)
                .u16s(&[65535; 2])
                .bytes(zlib(&[0; 99])),
        ),
    ));
    assert!(files[0].name.is_empty() && files[0].remarks[0].contains("65535 × 65535 pixels"));
}

#[test]
fn every_asset_of_the_corpus_exports_and_bitmaps_have_their_declared_size() {
    let Some(corpus) = corpus() else { return };
    let mut bitmaps = 0;
    let mut refused = Vec::new();
    for entry in fs::read_dir(corpus.join("swf")).unwrap() {
        let file = fs::read(entry.as_ref().unwrap().path()).unwrap();
        let buffer = swf::decompress_swf(&file[..]).ok();
        let tags = buffer
            .iter()
            .flat_map(swf::parse_swf)
            .flat_map(|movie| movie.tags);
        let size = |tag| {
            if let swf::Tag::DefineBitsLossless(bitmap) = tag {
                Some((bitmap.id, bitmap.width, bitmap.height))
            } else {
                None
            }
        };
        let declared: Vec<_> = tags.filter_map(size).collect();
        for made in extracted(file) {
            if made.name.is_empty() {
                refused.push((entry.as_ref().unwrap().file_name(), made.remarks));
            } else if let Some(name) = made.name.strip_prefix("images/") {
                let id: u16 = name.split(['-', '.']).next().unwrap().parse().unwrap();
                let size = picture(&made.bytes).dimensions();
                let mut own = declared.iter().filter(|bitmap| bitmap.0 == id);
                assert!(
                    own.all(|&(_, width, height)| size == (width.into(), height.into())),
                    "{entry:?} {name}"
                );
                bitmaps += 1;
            }
        }
    }
    assert!(bitmaps > 60);
    assert_eq!(
        refused,
        [(
            "avm2--bitmapdata_zero_size.swf".into(),
            vec!["No file can be made of it: it is empty.".to_owned()]
        )]
    );
}
