//! A document's current conversion.

use packlens_protocol::conversion::{ConversionOptions, Converting};

use crate::{Conversion, Converted, Document, Refusal};

#[derive(Default)]
pub struct Converter(Option<(ConversionOptions, State)>);

enum State {
    Busy(Box<Conversion>),
    Finished(Result<Converted, Refusal>),
}

impl Converter {
    /// Works on `options` for as long as `has_time`. Any other conversion is dropped.
    pub fn work(
        &mut self,
        document: &Document,
        options: &ConversionOptions,
        has_time: impl Fn() -> bool,
    ) -> Converting {
        self.0.take_if(|(current, _)| current != options);
        let start = || {
            Conversion::new(document, options).map_or_else(
                |refusal| State::Finished(Err(refusal)),
                |job| State::Busy(job.into()),
            )
        };
        let (_, state) = self.0.get_or_insert_with(|| (options.clone(), start()));
        loop {
            match state {
                State::Busy(conversion) if !has_time() => {
                    return Converting::Busy(conversion.progress());
                }
                State::Busy(conversion) => {
                    if let Some(result) = conversion.step(document).transpose() {
                        *state = State::Finished(result);
                    }
                }
                State::Finished(Ok(converted)) => {
                    return Converting::Done(converted.outcome.clone());
                }
                State::Finished(Err(refusal)) => return Converting::Refused(refusal.to_string()),
            }
        }
    }

    pub fn result(&self) -> Option<&[u8]> {
        if let (_, State::Finished(Ok(converted))) = self.0.as_ref()? {
            Some(&converted.bytes)
        } else {
            None
        }
    }
}
