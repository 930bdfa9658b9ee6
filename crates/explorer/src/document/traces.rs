//! The packets of any stream, by the name of the space that it decodes to.

use packlens_codec::trace::{DecodedStream, Packets, Trace};

use super::Document;

impl Document {
    /// The stream that decodes to `space`, once it has ended, and the place for its trace.
    fn traceable(&mut self, space: &str) -> Option<(DecodedStream<'_>, &mut Option<Trace>)> {
        let file = self.file.view();
        let Some(index) = file
            .outputs
            .iter()
            .position(|output| output.space.name == space)
        else {
            return self.field_spaces.traceable(space, file);
        };
        Some((
            file.outputs[index]
                .stream
                .as_ref()?
                .decoded(file.input.bytes)?,
            &mut self.outputs[index].trace,
        ))
    }

    /// Traces a little more of the stream that decodes to `space`, and returns whether there was
    /// anything to do.
    pub(super) fn trace(&mut self, space: &str) -> bool {
        self.traceable(space).is_some_and(|(stream, trace)| {
            trace
                .get_or_insert_with(|| Trace::new(&stream))
                .step(&stream)
        })
    }

    /// The stream that decodes to `space`, if it has ended and its codec has packets.
    pub fn decoded_stream(&mut self, space: &str) -> Option<DecodedStream<'_>> {
        self.traceable(space).map(|(stream, _)| stream)
    }

    /// The packets of that stream, as far as [`Goal::Traced`](super::Goal::Traced) has got.
    pub fn packets(&mut self, space: &str) -> Option<Packets<'_>> {
        let (stream, trace) = self.traceable(space)?;
        Some(Packets {
            stream,
            trace: trace.as_mut()?,
        })
    }
}
