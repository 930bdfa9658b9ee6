//! Working through inputs on all cores, with a progress bar on a terminal.

use std::num::NonZero;
use std::sync::{Condvar, Mutex, Once, PoisonError};
use std::thread;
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

/// What the threads take turns at.
struct Turn<F> {
    next: usize,
    finish: F,
    worst: Verdict,
    is_abandoned: bool,
}

/// Opens each input, calls `step` until it has nothing to do, and hands the document to `finish`, in the inputs' order.
///
/// One input's failure is reported, and does not stop the rest. The verdict is the worst of them.
pub fn run(
    inputs: Vec<Result<Input>>,
    step: fn(&mut Document) -> bool,
    finish: impl FnMut(&Input, &mut Document) -> Result<Verdict> + Send,
) -> Result<Verdict> {
    let progress = Progress::new(inputs.len())?;
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(inputs.len());
    let queue = Mutex::new(inputs.into_iter().enumerate());
    let (turn, turn_passed) =
        (Mutex::new(Turn { next: 0, finish, worst: Verdict::Sound, is_abandoned: false }), Condvar::new());

    let take = || queue.lock().ok()?.next();
    let work = || -> Option<()> {
        loop {
            let (number, input) = take()?;
            let worked = input.and_then(|input| Ok((progress.work(&input, step)?, input)));
            let mut turn =
                turn_passed.wait_while(turn.lock().ok()?, |turn| turn.next < number && !turn.is_abandoned).ok()?;
            if turn.is_abandoned {
                return None;
            }
            progress.bar.suspend(|| {
                match worked.and_then(|(mut document, input)| (turn.finish)(&input, &mut document)) {
                    Ok(verdict) => turn.worst = turn.worst.max(verdict),
                    Err(error) if error.is::<ReaderLeft>() => turn.is_abandoned = true,
                    Err(error) => turn.worst = report::failure(&error),
                }
            });
            turn.next += 1;
            turn_passed.notify_all();
        }
    };
    thread::scope(|scope| {
        (1..threads).for_each(|_| _ = scope.spawn(work));
        work();
    });
    progress.bar.finish_and_clear();
    Ok(turn.into_inner().unwrap_or_else(PoisonError::into_inner).worst)
}

struct Progress {
    bar: ProgressBar,
    started: Instant,
    shown: Once,
}

impl Progress {
    fn new(inputs: usize) -> Result<Self> {
        let bar = ProgressBar::hidden().with_style(ProgressStyle::with_template("{bar:30} {percent:>3}% {wide_msg}")?);
        bar.set_length(inputs as u64 * TICKS_PER_INPUT);
        Ok(Self { bar, started: Instant::now(), shown: Once::new() })
    }

    fn work(&self, input: &Input, step: fn(&mut Document) -> bool) -> Result<Document> {
        let (mut document, mut counted) = (input.open()?, 0);
        self.bar.set_message(printable(&input.path.to_string_lossy()));
        while step(&mut document) {
            if self.started.elapsed() >= PATIENCE {
                self.shown.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
            }
            let ticks =
                ((document.progress().unwrap_or(1.0) * TICKS_PER_INPUT as f32) as u64).clamp(counted, TICKS_PER_INPUT);
            self.bar.inc(ticks - std::mem::replace(&mut counted, ticks));
        }
        self.bar.inc(TICKS_PER_INPUT - counted);
        Ok(document)
    }
}
