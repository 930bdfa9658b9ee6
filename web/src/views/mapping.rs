//! What the selection is on the other side of the stream.

use packlens_protocol::packets::{Mapping, StreamSummary};
use packlens_protocol::request;
use yew::prelude::*;

use crate::remote::{use_remote, use_reply};
use crate::state::Selection;

/// Maps the selection from compressed bytes to decompressed ones, or the other way round.
#[hook]
pub fn use_mapping(selection: &Selection, stream: Option<&StreamSummary>) -> Option<Mapping> {
    let revision = use_remote().revision;
    let (space, bytes) = selection
        .bytes()
        .filter(|_| selection.packet.is_none())
        .unwrap_or_default();
    let bytes = selection
        .lone_byte()
        .map_or(bytes, |offset| offset..offset + 1);
    let reply = use_reply(
        request::Map {
            stream: stream.and_then(|stream| stream.field.clone()),
            space: space.to_owned(),
            bytes,
        },
        revision,
    );
    let Some(selected) = &selection.packet else {
        return reply.and_then(|mapping| (*mapping).clone());
    };
    let packet = &selected.detail.packet;
    Some(Mapping {
        stored: selected.detail.stored.clone(),
        output: packet.output(),
        cost: packet.cost,
        packets: packet.number..packet.number + 1,
    })
}
