//! Movies that are made to waste time, or to get their text into the markup.

use packlens_fixtures::{Writer, tag};
use packlens_protocol::stage::FrameSettings;
use quick_xml::Reader;
use quick_xml::events::Event;

use super::movies::*;
use super::{draw, frame, indexed};
use crate::support::codes;

/// Sprites 2 to `last`, each of which places the one before it `copies` times.
fn tower(last: u16, copies: u16) -> Vec<u8> {
    let level = |id| {
        sprite(
            id,
            &[
                (1..=copies)
                    .flat_map(|depth| place(depth, id - 1))
                    .collect(),
                show_frame(),
            ],
        )
    };
    [
        square(1, 1, RED),
        (2..=last).flat_map(level).collect(),
        place(1, last),
        show_frame(),
    ]
    .concat()
}

pub fn cycle() -> Vec<u8> {
    let first = sprite(2, &[place(1, 1), place(2, 3), show_frame()]);
    [
        square(1, 10, RED),
        first,
        sprite(3, &[place(1, 2), show_frame()]),
        place(1, 3),
        show_frame(),
    ]
    .concat()
}

#[test]
fn sprites_that_place_each_other_are_drawn_once() {
    let drawn = draw(&mut indexed(&[cycle()]), frame(1));
    assert!(drawn.is_past_limit && drawn.remarks.contains("inside itself"));
    assert_eq!(
        (drawn.svg.matches("<use").count(), drawn.colors([(5, 5)])),
        (1, [RED])
    );
}

#[test]
fn sprites_that_multiply_or_nest_end_at_a_limit() {
    for (tags, words) in [
        (tower(20, 10), "100,000 objects"),
        (tower(5000, 1), "limit of 32"),
    ] {
        let mut movie = indexed(&[tags]);
        let drawn = draw(&mut movie, frame(1));
        assert!(
            drawn.is_past_limit && drawn.remarks.contains(words),
            "{}",
            drawn.remarks
        );
        assert!(codes(&mut movie).contains(&"sprite-nesting".to_owned()));
        assert!(drawn.svg.len() < 10 << 20 && movie.poster(None).is_some());
    }
}

#[test]
fn sprites_at_the_limit_are_drawn_with_no_finding() {
    let mut movie = indexed(&[tower(33, 1)]);
    assert_eq!(draw(&mut movie, frame(1)).colors([(0, 0)]), [RED]);
    assert!(!codes(&mut movie).contains(&"sprite-nesting".to_owned()));
}

#[test]
fn filters_end_at_a_limit() {
    let blur = Vec::from(Writer::new().u8(1).u32s(&[255 << 16, 255 << 16]).u8(0xF8));
    let blurred = |depth| {
        Place {
            filter: Some(blur.clone()),
            ..Place::new(depth, 1)
        }
        .tag()
    };
    let drawn = draw(
        &mut indexed(&[
            square(1, 550, RED),
            (1..5000).flat_map(blurred).collect(),
            show_frame(),
        ]),
        frame(1),
    );
    assert!(drawn.is_past_limit && drawn.svg.matches("<filter").count() < 100);
}

#[test]
fn no_text_of_the_movie_becomes_markup_or_an_address() {
    const HOSTILE: &str = r#""/><script>evil()</script><image href="http://evil.example/x" onload="evil()"/>]]>&evil;"#;
    let escaped = HOSTILE
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('"', "&quot;");
    let html = format!(
        r#"<font face="{escaped}" color="{escaped}" size="{escaped}">{escaped}</font><a href="http://evil.example/">evil</a><img src="http://evil.example/"/>"#
    );
    let svg_file = format!(r#"<svg xmlns="http://www.w3.org/2000/svg">{HOSTILE}</svg>"#);
    let mut movie = indexed(&[
        font(1, HOSTILE),
        static_text(2, 1),
        tag(
            37,
            Writer::new()
                .u16(3)
                .rect([0, 9000, 0, 9000])
                .bytes([0xE0, 0x02])
                .string(HOSTILE)
                .string(html),
        ),
        tag(21, Writer::new().u16(4).bytes(svg_file)),
        filled_square(5, 10, Writer::new().u8(0x40).u16(4).translation(0, 0)),
        tag(56, Writer::new().u16s(&[1, 2]).string(HOSTILE)),
        tag(43, Writer::new().string(HOSTILE)),
        Place {
            name: Some(HOSTILE),
            ..Place::new(1, 2)
        }
        .tag(),
        [place(2, 3), place(3, 4), place(4, 5), show_frame()].concat(),
    ]);
    let for_page = movie
        .frame(&FrameSettings {
            id: frame(1),
            selected: None,
            known_bitmaps: Vec::new(),
        })
        .unwrap();
    assert!(for_page.bitmaps.is_empty());

    for svg in [draw(&mut movie, frame(1)).svg, for_page.svg] {
        assert!(!svg.contains("evil") && !svg.contains("script"));
        let mut shown = String::new();
        let mut reader = Reader::from_str(&svg);
        loop {
            match reader.read_event().unwrap() {
                Event::Start(element) | Event::Empty(element) => {
                    assert!(
                        [
                            "svg", "defs", "g", "path", "rect", "use", "text", "clipPath"
                        ]
                        .contains(&element.name().as_ref())
                    );
                    let address = element.try_get_attribute("href").unwrap();
                    assert!(address.is_none_or(|address| address.value.starts_with('#')));
                }
                Event::GeneralRef(letter) => {
                    shown.push(letter.resolve_char_ref().unwrap().unwrap());
                }
                Event::Text(text) => assert_eq!(text.trim(), ""),
                Event::Eof => break,
                _ => {}
            }
        }
        assert!(
            shown.contains("<script>evil()</script>"),
            "it is still shown, as text: {shown}"
        );
    }
}
