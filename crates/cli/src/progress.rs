//! The progress bar, which only a terminal gets.

use std::sync::Once;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::input::Input;
use crate::report;

/// A job that is over sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(150);
const TICKS_PER_INPUT: u64 = 1000;

/// It leaves the screen when it is dropped.
pub struct Progress {
    bar: ProgressBar,
    started: Instant,
    shown: Once,
}

/// One input's part of the bar.
pub struct Share<'p> {
    progress: &'p Progress,
    ticks: u64,
}

impl Progress {
    pub fn new(inputs: usize) -> Result<Self> {
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {wide_msg}")?;
        let bar = ProgressBar::hidden()
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        bar.set_length(inputs as u64 * TICKS_PER_INPUT);
        Ok(Self {
            bar,
            started: Instant::now(),
            shown: Once::new(),
        })
    }

    pub fn begin(&self, input: &Input) -> Share<'_> {
        self.bar.set_message(report::name(input));
        Share {
            progress: self,
            ticks: 0,
        }
    }

    /// Hides the bar while `print` runs.
    pub fn suspend(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }
}

impl Share<'_> {
    /// `done` is from 0 to 1.
    pub fn reach(&mut self, done: f32) {
        let Progress {
            bar,
            started,
            shown,
        } = self.progress;
        if done < 1.0 && started.elapsed() >= PATIENCE {
            shown.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        let ticks = ((done * TICKS_PER_INPUT as f32) as u64).clamp(self.ticks, TICKS_PER_INPUT);
        bar.inc(ticks - std::mem::replace(&mut self.ticks, ticks));
    }
}
