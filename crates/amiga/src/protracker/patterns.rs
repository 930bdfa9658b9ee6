//! A module's patterns: 64 rows, each with a note for every channel.

use packlens_cursor::{Cursor, Parse};

const ROWS: u32 = 64;
const NOTE_SIZE: u32 = 4;
/// The period of C-1. It halves with each octave.
const LOWEST_PERIOD: f64 = 856.0;
const NOTES: [&str; 12] = [
    "C-", "C#", "D-", "D#", "E-", "F-", "F#", "G-", "G#", "A-", "A#", "B-",
];
const EFFECTS: [&str; 16] = [
    "arpeggio",
    "slide up",
    "slide down",
    "slide to the note",
    "vibrato",
    "slide to the note, and volume slide",
    "vibrato, and volume slide",
    "tremolo",
    "unused",
    "sample offset",
    "volume slide",
    "jump to a position",
    "set the volume",
    "break the pattern",
    "extended",
    "set the speed",
];

/// How many bytes a pattern takes.
pub(super) fn size(channels: u32) -> u32 {
    ROWS * channels * NOTE_SIZE
}

pub(super) fn read(c: &mut Cursor, count: u32, channels: u32) -> Parse {
    c.repeat(
        "Patterns",
        "The patterns, by their numbers.",
        count,
        |c, _| {
            c.repeat(
                "Pattern",
                "Its rows, in the order of playing.",
                ROWS,
                |c, _| {
                    c.repeat("Row", "A note for each channel.", channels, |c, _| {
                        c.group("Note", "What one channel does in this row.", note)
                    })
                },
            )
        },
    )
}

fn note(c: &mut Cursor) -> Parse {
    let high = c
        .field("SampleHigh", "The upper half of the sample's number.")
        .ub(4)?;
    let period = c
        .field(
            "Period",
            "The ticks of the sound chip for each level. 0 keeps the note that is playing.",
        )
        .shown(|period| pitch(period as u32))
        .ub(12)?;
    let low = c
        .field("SampleLow", "The lower half of the sample's number.")
        .ub(4)?;
    let effect = c
        .field("Effect", "What happens to the note.")
        .shown(|effect| EFFECTS[effect as usize % 16].to_owned())
        .ub(4)?;
    let parameter = c.field("Parameter", "How much, or how fast.").u8()?;
    c.label(|| {
        format!(
            "{} {:02X} {effect:X}{parameter:02X}",
            pitch(period),
            high << 4 | low
        )
    });
    Ok(())
}

/// A period as trackers show it, such as `C#2`.
fn pitch(period: u32) -> String {
    if period == 0 {
        return "---".to_owned();
    }
    let semitones = (12.0 * (LOWEST_PERIOD / f64::from(period)).log2()).round() as i32;
    format!(
        "{}{}",
        NOTES[semitones.rem_euclid(12) as usize],
        1 + semitones.div_euclid(12)
    )
}
