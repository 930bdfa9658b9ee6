//! Working through inputs, with a progress bar on a terminal.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use packlens_explorer::Document;
use packlens_words::printable;

use crate::input::Input;
use crate::report::{self, ReaderLeft, Verdict};

/// A job that is over sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(150);
const TICKS_PER_INPUT: u64 = 1000;

/// Opens each input, calls `step` until it has nothing to do, and hands the document to `finish`.
///
/// One input's failure is reported, and does not stop the rest. The verdict is the worst of them.
pub fn run(
    inputs: Vec<Result<Input>>,
    step: fn(&mut Document) -> bool,
    mut finish: impl FnMut(&Input, &mut Document) -> Result<Verdict>,
) -> Result<Verdict> {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {wide_msg}")?;
    let bar = ProgressBar::hidden().with_style(style);
    bar.set_length(inputs.len() as u64 * TICKS_PER_INPUT);
    let mut shown_at = Some(Instant::now() + PATIENCE);

    let mut worst = Verdict::Sound;
    for (number, input) in (0..).zip(inputs) {
        let result = input.and_then(|input| {
            let mut document = input.open()?;
            bar.set_message(printable(&input.path.to_string_lossy()));
            while step(&mut document) {
                if shown_at.take_if(|time| *time <= Instant::now()).is_some() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                let ticks = document.progress().unwrap_or(1.0) * TICKS_PER_INPUT as f32;
                bar.set_position(bar.position().max(number * TICKS_PER_INPUT + ticks as u64));
            }
            bar.suspend(|| finish(&input, &mut document))
        });
        match result {
            Ok(verdict) => worst = worst.max(verdict),
            Err(error) if error.is::<ReaderLeft>() => break,
            Err(error) => worst = bar.suspend(|| report::failure(&error)),
        }
    }
    bar.finish_and_clear();
    Ok(worst)
}
