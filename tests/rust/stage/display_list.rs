//! What the tags put on the stage.

use packlens_fixtures::{Writer, tag};
use packlens_protocol::stage::FrameId;

use super::movies::*;
use super::{draw, frame, indexed};

#[test]
fn objects_are_placed_moved_replaced_and_removed() {
    let moving = Place {
        depth: 1,
        is_move: true,
        ..Place::default()
    };
    let mut movie = indexed(&[
        tag(9, [1, 2, 3]),
        square(1, 10, RED),
        square(2, 10, BLUE),
        place(1, 1),
        show_frame(),
        moving.at(20, 0).tag(),
        show_frame(),
        Place {
            is_move: true,
            ..Place::new(1, 2)
        }
        .tag(),
        show_frame(),
        remove(1),
        show_frame(),
    ]);
    let stage = [1, 2, 3];
    let expected = [[RED, stage], [stage, RED], [stage, BLUE], [stage, stage]];
    for (number, expected) in (1..).zip(expected) {
        assert_eq!(
            draw(&mut movie, frame(number)).colors([(5, 5), (25, 5)]),
            expected,
            "frame {number}"
        );
    }
    let pixmap = draw(&mut movie, frame(1)).pixmap();
    assert_eq!((pixmap.width(), pixmap.height()), (550, 400));
}

#[test]
fn a_sprite_plays_from_where_it_is_placed_and_loops() {
    let blinker = sprite(
        3,
        &[
            place(1, 1),
            show_frame(),
            remove(1),
            place(1, 2),
            show_frame(),
        ],
    );
    // A sprite of one frame does not restart the one inside it.
    let holder = sprite(4, &[place(1, 3), show_frame()]);
    let definitions = [square(1, 10, RED), square(2, 10, BLUE), blinker, holder].concat();
    let mut movie = indexed(&[
        definitions,
        show_frame(),
        place(1, 4),
        show_frame().repeat(3),
    ]);
    let colors = [1, 2, 3, 4].map(|number| draw(&mut movie, frame(number)).colors([(5, 5)])[0]);
    assert_eq!(colors, [WHITE, RED, BLUE, RED]);

    let alone = draw(
        &mut movie,
        FrameId {
            character: Some(3),
            number: 2,
        },
    );
    assert_eq!(
        (alone.pixmap().width(), alone.colors([(5, 5)])),
        (10, [BLUE])
    );
}

#[test]
fn an_outer_colour_transform_applies_to_the_result_of_an_inner_one() {
    let inner = Place {
        color: Some([128, 256, 256, 256, 0, 100, 0, 0]),
        ..Place::new(1, 1)
    };
    let outer = Place {
        color: Some([256, 128, 256, 256, 10, 0, 0, 0]),
        ..Place::new(1, 2)
    };
    let mut movie = indexed(&[
        square(1, 10, [200, 0, 7]),
        sprite(2, &[inner.tag(), show_frame()]),
        outer.tag(),
        show_frame(),
    ]);
    assert_eq!(draw(&mut movie, frame(1)).colors([(5, 5)]), [[110, 50, 7]]);
}

#[test]
fn a_mask_clips_the_depths_up_to_its_own_limit() {
    let mask = Place {
        clip_depth: Some(2),
        ..Place::new(1, 1)
    };
    let above = Place::new(3, 1).at(30, 30);
    let mut movie = indexed(&[
        square(1, 10, RED),
        square(2, 50, BLUE),
        mask.tag(),
        place(2, 2),
        above.tag(),
        show_frame(),
    ]);
    assert_eq!(
        draw(&mut movie, frame(1)).colors([(5, 5), (20, 20), (35, 35)]),
        [BLUE, WHITE, RED]
    );
}

#[test]
fn a_blend_mode_reaches_through_a_mask() {
    let back = [100, 100, 100];
    let modes = [
        (3, [20, 78, 0]),
        (8, [151, 255, 100]),
        (9, [49, 0, 100]),
        (10, [155; 3]),
    ];
    for (mode, expected) in modes {
        let mask = Place {
            clip_depth: Some(3),
            ..Place::new(2, 3)
        };
        let front = Place {
            blend_mode: Some(mode),
            ..Place::new(3, 2)
        };
        let shapes = [
            square(1, 30, back),
            square(2, 30, [51, 200, 0]),
            square(3, 10, RED),
        ]
        .concat();
        let mut movie = indexed(&[shapes, place(1, 1), mask.tag(), front.tag(), show_frame()]);
        assert_eq!(
            draw(&mut movie, frame(1)).colors([(5, 5), (20, 20)]),
            [expected, back],
            "mode {mode}"
        );
    }
}

#[test]
fn a_morph_is_drawn_at_its_ratio() {
    let half = Place {
        ratio: Some(32768),
        ..Place::new(1, 1)
    };
    let mut movie = indexed(&[morph(1), half.tag(), show_frame()]);
    assert_eq!(
        draw(&mut movie, frame(1)).colors([(19, 19), (20, 20)]),
        [[127, 0, 128], WHITE]
    );
}

#[test]
fn a_button_rests_on_the_stage_and_has_its_states_as_frames() {
    let record = |states, id| Writer::new().u8(states).u16s(&[id, 1]).translation(0, 0);
    let button = tag(
        7,
        Writer::new()
            .u16(3)
            .bytes(record(0b1, 1))
            .bytes(record(0b110, 2))
            .bytes([0, 0]),
    );
    let mut movie = indexed(&[
        square(1, 10, RED),
        square(2, 10, BLUE),
        button,
        place(1, 3),
        show_frame().repeat(2),
    ]);
    assert_eq!(draw(&mut movie, frame(2)).colors([(5, 5)]), [RED]);
    let states = [1, 2, 3, 4].map(|number| {
        draw(
            &mut movie,
            FrameId {
                character: Some(3),
                number,
            },
        )
        .colors([(5, 5)])[0]
    });
    assert_eq!(states, [RED, BLUE, BLUE, WHITE]);
}

#[test]
fn a_drop_shadow_lies_at_its_distance_and_is_remarked_on() {
    // No blur, an angle of 0, a distance of 20 pixels, a strength of 1, and the object drawn too.
    let shadow = Writer::new()
        .u8(0)
        .bytes(BLACK)
        .u8(255)
        .u32s(&[0, 0, 0, 20 << 16])
        .u16(256)
        .u8(0x21);
    let object = Place {
        filter: Some(shadow.into()),
        ..Place::new(1, 1)
    };
    let drawn = draw(
        &mut indexed(&[square(1, 10, RED), object.tag(), show_frame()]),
        frame(1),
    );
    assert_eq!(
        drawn.colors([(5, 5), (15, 5), (25, 5)]),
        [RED, WHITE, BLACK]
    );
    assert!(drawn.remarks.contains("Filters"));
}

#[test]
fn static_text_puts_each_glyph_on_its_baseline() {
    let mut movie = indexed(&[
        font(1, "Blocks"),
        static_text(2, 1),
        place(1, 2),
        show_frame(),
    ]);
    let points = [(10, 80), (29, 99), (30, 99), (60, 90), (69, 99), (60, 89)];
    assert_eq!(
        draw(&mut movie, frame(1)).colors(points),
        [RED, RED, WHITE, RED, RED, WHITE]
    );
}

#[test]
fn a_field_wraps_aligns_and_colours_its_html() {
    let html = r##"<p align="right">AA<font color="#FF0000" size="20">&#65;B</font></p>"##;
    let mut movie = indexed(&[
        font(1, "Blocks"),
        edit_text(2, 1, html),
        place(1, 2),
        show_frame(),
    ]);
    let drawn = draw(&mut movie, frame(1));
    // The first line takes 40 + 40 + 20 of its 100 pixels, and its baseline is at 2 + 40.
    assert_eq!(
        drawn.colors([(2, 22), (42, 41), (82, 32), (82, 31)]),
        [BLUE, BLUE, RED, WHITE]
    );
    // The second is 20 lower, and its one advance of 10 ends at the right.
    assert_eq!(drawn.colors([(92, 57), (91, 57)]), [RED, WHITE]);
    assert_eq!(drawn.remarks, "");
}

#[test]
fn what_cannot_be_drawn_is_said() {
    let video = tag(60, Writer::new().u16s(&[1, 1, 16, 16]).bytes([0, 2]));
    let picture = tag(61, Writer::new().u16s(&[1, 0]).u8(0));
    let tags = [
        video,
        picture,
        edit_text(2, 9, "Hello"),
        place(1, 1),
        place(2, 2),
        place(3, 77),
        show_frame(),
    ];
    let remarks = draw(&mut indexed(&tags), frame(1)).remarks;
    for words in ["video", "font of the device", "not defined"] {
        assert!(remarks.contains(words), "{remarks}");
    }
}
