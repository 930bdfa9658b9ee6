//! Video.

use packlens_cursor::{Count, Cursor, Parse};

use crate::context::Context;
use crate::events::{Event, Video, just_read};
use crate::findings::UNKNOWN_CODEC;
use crate::records::reserved;
use crate::shown::{name_in, one_of};

const CODECS: &[(u8, &str)] = &[
    (0, "no codec"),
    (2, "Sorenson H.263"),
    (3, "Screen video"),
    (4, "VP6"),
    (5, "VP6 with alpha"),
    (6, "Screen video 2"),
    (7, "H.264"),
];
const DEBLOCKING: &[(u8, &str)] = &[
    (0, "as each frame says"),
    (1, "off"),
    (2, "level 1"),
    (3, "level 2"),
    (4, "level 3"),
    (5, "level 4"),
];

pub(super) fn define(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.define(c, "CharacterID")?;
    let frames = c
        .field("NumFrames", "How many VideoFrame tags it has.")
        .u16()?;
    let width = c.field("Width", "The width, in pixels.").u16()?;
    let height = c.field("Height", "The height, in pixels.").u16()?;
    reserved(c, 4)?;
    c.field(
        "VideoFlagsDeblocking",
        "How strongly block edges are smoothed.",
    )
    .shown(one_of(DEBLOCKING))
    .ub(3)?;
    c.field(
        "VideoFlagsSmoothing",
        "The picture is smoothed when it is scaled.",
    )
    .flag()?;
    let start = c.position();
    let codec = c
        .field("CodecID", "How the frames are compressed.")
        .shown(one_of(CODECS))
        .u8()?;
    movie.label(c, id, || {
        format!(
            "{width} × {height} · {} · {}",
            name_in(CODECS, codec),
            Count(frames, "frame")
        )
    });
    movie.emit(c, || {
        Event::Video(Video {
            codec,
            size: (width, height),
        })
    });
    if !(2..=7).contains(&codec) {
        c.report_on("CodecID", start, UNKNOWN_CODEC, || {
            format!("Codec {codec} is none that a player decodes. An empty video, which a script fills, has codec 0.")
        });
    }
    Ok(())
}

pub(super) fn frame(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.refer(c, "StreamID", "The video that this frame belongs to.")?;
    let number = c
        .field("FrameNum", "Which of its frames this is, from 0.")
        .u16()?;
    let data = c
        .field("VideoData", "The picture, as the codec stores it.")
        .rest()?;
    movie.label(c, id, || {
        format!("picture {number} · {}", Count(data.len(), "byte"))
    });
    movie.emit(c, || Event::VideoFrame {
        id,
        number,
        data: just_read(c, data),
    });
    Ok(())
}
