//! From a pixel to its tags, from a tag to its frame, and what the page is sent.

use std::fs;

use packlens_explorer::{Document, Goal, Session};
use packlens_fixtures::{Writer, tag, zlib};
use packlens_protocol::Target;
use packlens_protocol::contents::Export;
use packlens_protocol::stage::{FrameId, FrameSettings};

use super::movies::*;
use super::{draw, frame, indexed};
use crate::support::{found, in_project};

fn settings(id: FrameId) -> FrameSettings {
    FrameSettings {
        id,
        selected: None,
        known_bitmaps: Vec::new(),
    }
}

/// The text is in the second frame of a sprite, which is placed in the movie's third.
fn nested_text() -> Session {
    let inner = sprite(3, &[show_frame(), place(7, 2), show_frame()]);
    let hero = Place {
        name: Some("hero"),
        ..Place::new(5, 3)
    };
    let tags = [
        font(1, "Blocks"),
        static_text(2, 1),
        inner,
        square(4, 5, RED),
        show_frame().repeat(2),
        hero.tag(),
        show_frame().repeat(2),
    ];
    Session::new(indexed(&tags))
}

fn offset_of(session: &mut Session, path: &str) -> u64 {
    found(session, &Target::Path(path.to_owned())).bytes.start
}

#[test]
fn a_glyph_leads_to_its_outline_and_to_the_tags_that_placed_it() {
    let mut session = nested_text();
    let svg = session.document().frame(&settings(frame(4))).unwrap().svg;
    let (_, last) = svg.rsplit_once("data-object=\"").unwrap();
    let number = last.split('"').next().unwrap().parse().unwrap();
    let picked = session.document().pick(frame(4), number).unwrap();

    let mut path = |offset| found(&mut session, &Target::Item(offset)).node.path;
    assert_eq!(
        path(picked.offset),
        "movie/Tags/0/DefineFont2/GlyphShapeTable/1"
    );
    let chain: Vec<_> = picked
        .chain
        .iter()
        .map(|object| (&*object.title, path(object.placed_by.unwrap())))
        .collect();
    let expected = [
        ("sprite 3 · “hero”", "movie/Tags/6/PlaceObject3".to_owned()),
        (
            "text 2",
            "movie/Tags/2/DefineSprite/ControlTags/1/PlaceObject3".to_owned(),
        ),
    ];
    assert_eq!(chain, expected);
}

#[test]
fn a_tag_is_outlined_in_a_frame_where_it_shows() {
    let mut session = nested_text();
    let alone = FrameId::first_of(Some(4));
    let cases = [
        ("Tags/0", frame(4)),
        ("Tags/1", frame(4)),
        ("Tags/2/ControlTags/1", frame(4)),
        ("Tags/3", alone),
    ];
    for (path, expected) in cases {
        let offset = offset_of(&mut session, path);
        let document = session.document();
        assert_eq!(
            document.find_frame(offset, frame(1)),
            Some(expected),
            "{path}"
        );
        let is_outlined = |id| {
            let settings = FrameSettings {
                selected: Some(offset),
                ..settings(id)
            };
            document
                .frame(&settings)
                .unwrap()
                .svg
                .contains("class=\"outline\"")
        };
        assert!(is_outlined(expected) && !is_outlined(frame(1)), "{path}");
    }
}

#[test]
fn the_poster_is_neither_blank_nor_covered() {
    let tags = [
        [
            font(1, "Blocks"),
            static_text(2, 1),
            square(3, 550, BLACK),
            show_frame(),
        ]
        .concat(),
        [place(1, 2), place(2, 3), show_frame()].concat(),
        [remove(2), Place::new(3, 4).at(0, 200).tag(), show_frame()].concat(),
    ];
    let detailed = sprite(
        4,
        &[
            square(5, 9, RED),
            square(6, 9, BLUE),
            place(1, 5),
            place(2, 6),
            show_frame(),
        ],
    );
    assert_eq!(
        indexed(&[detailed, tags.concat()]).poster(None),
        Some(frame(3))
    );
}

#[test]
fn a_bitmap_is_encoded_once_for_all_its_shapes_and_frames() {
    let bitmap = tag(
        20,
        Writer::new()
            .u16(1)
            .u8(5)
            .u16s(&[1, 1])
            .bytes(zlib(&[0, 0, 0, 255])),
    );
    // A pixel of the bitmap takes 20 twips.
    let fill = Writer::new()
        .u8(0x40)
        .u16(1)
        .bits(1, 1)
        .sized(5, 0, &[20 << 16; 2])
        .bits(6, 0);
    let filled = |id| filled_square(id, 10, &fill);
    let mut movie = indexed(&[
        bitmap,
        filled(2),
        filled(3),
        place(1, 2),
        Place::new(2, 3).at(20, 0).tag(),
        show_frame(),
    ]);
    let drawn = draw(&mut movie, frame(1));
    assert_eq!(drawn.svg.matches("<image").count(), 1);
    assert_eq!(drawn.colors([(5, 5), (25, 5)]), [BLUE, BLUE]);

    let first = movie.frame(&settings(frame(1))).unwrap();
    let again = movie
        .frame(&FrameSettings {
            known_bitmaps: vec![1],
            ..settings(frame(1))
        })
        .unwrap();
    assert_eq!((first.bitmaps.len(), again.bitmaps.len()), (1, 0));
    assert!(!first.svg.contains("<image"));
}

#[test]
fn a_frame_or_a_character_that_does_not_exist_is_refused() {
    let mut movie = indexed(&[show_frame().repeat(2)]);
    let cases = [
        (frame(0), "from 1 to 2"),
        (frame(3), "from 1 to 2"),
        (FrameId::first_of(Some(9)), "the id 9"),
    ];
    for (id, words) in cases {
        let error = movie
            .export(&Export::Frame {
                id,
                is_transparent: false,
            })
            .err()
            .unwrap();
        assert!(error.reason.contains(words), "{error}");
    }
}

#[test]
fn mochicrypt_opens_on_the_movie_inside() {
    let mut loader = Document::from_bytes(
        fs::read(in_project("tests/cases/faults/encrypted/mochicrypt.swf")).unwrap(),
    );
    let inside = loader.reach(Goal::Indexed).overview().embedded;
    assert_eq!(inside.len(), 1);
    let (mut game, ..) = loader
        .open_embedded(&format!("{}/movie", inside[0].path))
        .unwrap();
    assert_eq!((game.format(), game.size()), ("fws", 140_092));
    let pixmap = draw(game.reach(Goal::Carved), frame(1)).pixmap();
    assert!(
        pixmap
            .pixels()
            .iter()
            .any(|pixel| [pixel.red(), pixel.green(), pixel.blue()] == RED)
    );
}
