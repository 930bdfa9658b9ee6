//! Working through inputs on all cores, with a progress bar on a terminal.

use std::num::NonZero;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use anyhow::Result;
use packlens_explorer::{Document, Goal, Progress::Advanced};

use crate::input::Input;
use crate::progress::Progress;
use crate::report::{self, ReaderLeft, Status};

/// What the threads take turns at.
struct Turn<F> {
    next: usize,
    finish: F,
    worst: Status,
    is_abandoned: bool,
}

/// Opens each input, brings it to `goal`, and hands the document to `finish`, in the inputs' order.
///
/// One input's failure is reported, and does not stop the rest. The status is the worst of them.
pub fn run(
    inputs: Vec<Result<Input>>,
    goal: Goal,
    finish: impl FnMut(&Input, &mut Document) -> Result<Status> + Send,
) -> Result<Status> {
    let progress = Progress::new(inputs.len())?;
    let threads = thread::available_parallelism()
        .map_or(1, NonZero::get)
        .min(inputs.len());
    let queue = Mutex::new(inputs.into_iter().enumerate());
    let turn = Mutex::new(Turn {
        next: 0,
        finish,
        worst: Status::Sound,
        is_abandoned: false,
    });
    let turn_passed = Condvar::new();

    let take = || queue.lock().ok()?.next();
    let work = || -> Option<()> {
        loop {
            let (number, input) = take()?;
            let worked = input.and_then(|input| Ok((work_on(&input, goal, &progress)?, input)));
            let mut turn = turn_passed
                .wait_while(turn.lock().ok()?, |turn| {
                    turn.next < number && !turn.is_abandoned
                })
                .ok()?;
            if turn.is_abandoned {
                return None;
            }
            progress.suspend(|| {
                match worked.and_then(|(mut document, input)| (turn.finish)(&input, &mut document))
                {
                    Ok(status) => turn.worst = turn.worst.max(status),
                    Err(error) if error.is::<ReaderLeft>() => turn.is_abandoned = true,
                    Err(error) => turn.worst = report::failure(&error),
                }
            });
            turn.next += 1;
            turn_passed.notify_all();
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(work);
        }
        work();
    });
    Ok(turn
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner)
        .worst)
}

fn work_on(input: &Input, goal: Goal, progress: &Progress) -> Result<Document> {
    let mut document = input.open()?;
    let mut share = progress.begin(input);
    while document.advance(goal) == Advanced {
        share.reach(document.reading_progress().unwrap_or(1.0));
    }
    share.reach(1.0);
    Ok(document)
}
