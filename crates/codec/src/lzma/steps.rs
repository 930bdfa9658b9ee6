//! An LZMA packet, explained bit by bit.

use packlens_base::Count;
use packlens_protocol::packets::{Machine, Probability, Split, Step};

use super::decisions::{Context, Words, state};
use super::replay::LzmaReplay;
use super::tracer::{Bit, DecodedPacket, Operation, Tracer};
use crate::trace::{DecodedStream, Explanation};

/// What the decoder shows of the last packet that it began.
#[derive(Default)]
struct Watcher {
    input: Option<(usize, u8)>,
    bits: Vec<(Option<(usize, u8)>, Bit)>,
    packet: Option<DecodedPacket>,
    is_watching: bool,
}

impl Tracer for Watcher {
    fn input(&mut self, offset: usize, byte: u8) {
        self.input = Some((offset, byte));
    }

    fn bit(&mut self, bit: Bit) {
        let input = self.input.take();
        if self.is_watching {
            self.bits.push((input, bit));
        }
    }

    fn packet(&mut self, packet: DecodedPacket) {
        self.packet = self.is_watching.then_some(packet);
    }
}

/// The packet that starts after `position` bytes of output.
pub(super) fn explain(
    stream: &DecodedStream,
    mut replay: LzmaReplay,
    position: usize,
) -> Explanation {
    let mut watcher = Watcher::default();
    replay.run_traced(stream, position, &mut watcher);
    let properties = replay.decoder.properties;
    let reps = replay.decoder.reps;
    let previous = position
        .checked_sub(1)
        .map_or(0, |previous| stream.output[previous]);
    let coder = properties.literal_coder(position, previous);
    let context = Context {
        state: replay.decoder.state,
        position_state: position % (1 << properties.pb()),
        coder,
    };
    watcher.is_watching = true;
    replay.run_traced(stream, position + 1, &mut watcher);

    let listed = |reps: [u32; 4]| reps.map(|rep| Count(rep, "").to_string()).join(" · ");
    let mut facts = vec![("State", state(context.state))];
    facts.extend(
        watcher
            .packet
            .map(|packet| ("Next state", state(packet.states.1))),
    );
    let pb = Count(properties.pb(), "bit");
    let given = Count(position, "");
    facts.push((
        "posState",
        format!(
            "{}: the low {pb} of {given}, the bytes decoded so far",
            context.position_state
        ),
    ));
    facts.push(("rep0–3", format!("{} (distances less one)", listed(reps))));
    facts.extend(
        watcher
            .packet
            .filter(|packet| packet.reps != reps)
            .map(|packet| ("Next reps", listed(packet.reps))),
    );
    if let Some(Operation::Literal { match_byte, .. }) = watcher.packet.map(|packet| packet.kind) {
        let by_position = if properties.lp() > 0 {
            ", and the position"
        } else {
            ""
        };
        let by = format!(
            "the top {} of 0x{previous:02X}, the byte before",
            Count(properties.lc(), "bit")
        );
        facts.push(("Coder", format!("{coder}: chosen by {by}{by_position}")));
        let guess = match_byte
            .map(|byte| format!("0x{byte:02X}, which the last copy would have produced next"));
        facts.push((
            "Match byte",
            guess.unwrap_or_else(|| "none, as no copy came just before".to_owned()),
        ));
    }

    let bits: Vec<_> = watcher.bits.iter().map(|&(_, bit)| bit).collect();
    let steps = watcher
        .bits
        .iter()
        .enumerate()
        .map(|(earlier, &(input, bit))| {
            let Words {
                part,
                question,
                answer,
                probability,
                why,
            } = context.words(&bits[..earlier], bit);
            let split = Split {
                input: input.map(|(_, byte)| byte),
                probability: bit.probability.map(|value| Probability {
                    name: probability,
                    why,
                    value,
                }),
                range: (bit.range, bit.after.0),
                code: (bit.code, bit.after.1),
                bound: bit.bound,
            };
            let offset = input
                .filter(|&(offset, _)| offset < stream.input.len())
                .map(|(offset, _)| stream.input_offset(offset));
            Step {
                part: part.to_owned(),
                question,
                bit: bit.value(),
                answer,
                offset,
                machine: Machine::Range(split),
            }
        });
    Explanation {
        facts,
        steps: steps.collect(),
        ..Explanation::default()
    }
}
