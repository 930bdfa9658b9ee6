//! What a server needs from its surroundings.

use std::any::Any;
use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use packlens_protocol::Request;
use packlens_protocol::request::{DocumentId, Failure};
use serde::Serialize;

use super::Server;
use crate::ExportedFile;

/// How long a step may keep other requests waiting.
const STEP_MILLISECONDS: f64 = 10.0;

/// Files, a clock and an encoding for replies.
pub trait Host {
    /// A handle to a file.
    type File;
    /// A reply that is ready to send.
    type Encoded;

    /// The size of a file.
    fn size(&self, file: &Self::File) -> u64;

    /// Reads a part of a file. Returns a function that copies it to a buffer of its size, or `None`
    /// if reading fails.
    fn read(&self, file: &Self::File, range: Range<usize>) -> Option<impl FnOnce(&mut [u8])>;

    /// The time in milliseconds, from any fixed moment.
    fn now(&self) -> f64;

    /// Encodes a reply.
    fn encode<T: Serialize + 'static>(&self, reply: T) -> Result<Self::Encoded, Failure>;
}

/// Returns a function that says whether a step that starts now may continue.
pub(super) fn timer(host: &impl Host) -> impl Fn() -> bool {
    let deadline = host.now() + STEP_MILLISECONDS;
    move || host.now() < deadline
}

/// A host for native tests. Files are in memory, and the clock advances each time it is read.
#[derive(Default)]
pub struct MemoryHost {
    clock: Cell<f64>,
}

impl Host for MemoryHost {
    type File = Rc<[u8]>;
    type Encoded = Box<dyn Any>;

    fn size(&self, file: &Self::File) -> u64 {
        file.len() as u64
    }

    fn read(&self, file: &Self::File, range: Range<usize>) -> Option<impl FnOnce(&mut [u8])> {
        let bytes = file.get(range)?;
        Some(|buffer: &mut [u8]| buffer.copy_from_slice(bytes))
    }

    fn now(&self) -> f64 {
        self.clock
            .replace(self.clock.get() + STEP_MILLISECONDS / 2.0)
    }

    fn encode<T: Serialize + 'static>(&self, reply: T) -> Result<Self::Encoded, Failure> {
        Ok(Box::new(reply))
    }
}

impl<H: Host<Encoded = Box<dyn Any>>> Server<H> {
    /// Handles a request in the same process. Returns its typed reply, and the attached file if
    /// there is one.
    pub fn call<R: Request>(
        &mut self,
        id: DocumentId,
        request: R,
    ) -> Result<(R::Reply, Option<ExportedFile<'_>>), Failure> {
        let response = self.handle(id, request.into())?;
        let reply = response
            .reply
            .downcast()
            .map_err(|_| Failure::VersionMismatch)?;
        Ok((*reply, response.file))
    }
}
