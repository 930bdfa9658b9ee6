//! Feeds a document from its file, and advances it. All calls that step a `Document` for the page
//! are here.

use std::hint::black_box;

use packlens_protocol::Summary;
use packlens_protocol::file_summary::FileSummary;
use packlens_protocol::request::Failure;

use super::OpenDocument;
use super::host::{Host, timer};
use crate::{Goal, Progress};

/// Chunks start small, so as not to delay the first rows, and grow until reading keeps ahead of
/// decoding.
const FIRST_CHUNK: usize = 128 << 10;
const MAX_CHUNK: usize = 2 << 20;
/// A refused allocation would end the worker, so parsing only continues while this much memory is
/// free.
const HEADROOM: usize = 8 << 20;

/// Whether the headroom and `extra` bytes are free.
///
/// This also grows wasm's memory at once. The allocator would do it page by page, with a garbage
/// collection each time.
pub fn reserve_memory(extra: usize) -> bool {
    black_box(&mut Vec::<u8>::new())
        .try_reserve_exact(HEADROOM + extra)
        .is_ok()
}

impl<H: Host> OpenDocument<H> {
    /// Reads, decompresses and parses for one step.
    pub fn read(&mut self, host: &H) -> Result<Summary, Failure> {
        if !reserve_memory(0) {
            return self.decompress_only(host);
        }
        self.run(host, Goal::Hashed)?;
        Ok(self.session.summary())
    }

    /// Indexes and traces for one step.
    pub fn analyze(&mut self, host: &H) -> Result<Summary, Failure> {
        // The inventory grows with the movie.
        let inventory_size = self.session.document().unpacked_size().unwrap_or(0) / 4;
        if !reserve_memory(inventory_size as usize) {
            return self.decompress_only(host);
        }
        let has_time = timer(host);
        while self.session.document().advance(Goal::Analyzed) == Progress::Advanced && has_time() {}
        Ok(self.session.summary())
    }

    /// Reads and checks for one step. Returns the file's rows in a table once there is nothing left
    /// to do.
    pub fn summarize(&mut self, host: &H, path: &str) -> Result<Option<Vec<FileSummary>>, Failure> {
        if !reserve_memory(0) {
            return Err(Failure::OutOfMemory);
        }
        self.run(host, Goal::Tabulated)?;
        let document = self.session.document();
        Ok((document.advance(Goal::Tabulated) == Progress::Reached)
            .then(|| document.file_summaries(path)))
    }

    /// Decompressing fills memory that is already reserved, so it can continue when parsing cannot.
    fn decompress_only(&mut self, host: &H) -> Result<Summary, Failure> {
        if self.run(host, Goal::Decompressed)? {
            Ok(self.session.summary())
        } else {
            Err(Failure::OutOfMemory)
        }
    }

    /// Reads the file and works towards `goal` until the time is up. Returns whether there was
    /// anything to do.
    fn run(&mut self, host: &H, goal: Goal) -> Result<bool, Failure> {
        let has_time = timer(host);
        let mut has_worked = self.read_chunk(host)?;
        while self.session.document().advance(goal) == Progress::Advanced
            || self.read_chunk(host)?
        {
            has_worked = true;
            if !has_time() && !self.session.awaits_first_rows() {
                break;
            }
        }
        Ok(has_worked)
    }

    /// Returns whether there was a chunk left to read.
    fn read_chunk(&mut self, host: &H) -> Result<bool, Failure> {
        let document = self.session.document();
        let missing = document.missing();
        let length = missing
            .len()
            .min(missing.start.clamp(FIRST_CHUNK, MAX_CHUNK));
        if length == 0 {
            return Ok(false);
        }
        let copy = host
            .read(&self.file, missing.start..missing.start + length)
            .ok_or(Failure::Unreadable)?;
        document.feed(length, copy);
        Ok(true)
    }
}
