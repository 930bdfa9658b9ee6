//! What the selection is on the other side of the stream.

use packlens_protocol::Request;
use packlens_protocol::packets::Mapping;
use yew::prelude::*;

use crate::widgets::use_answer;
use crate::workspace::{Remote, Selection};

#[hook]
pub fn use_mapping(remote: &Remote, topic: &'static str, selection: &Selection) -> Option<Mapping> {
    let (space, bytes) = selection.bytes().filter(|_| selection.packet.is_none()).unwrap_or_default();
    let bytes = selection.lone_byte().map_or(bytes, |offset| offset..offset + 1);
    let answer = use_answer::<Option<Mapping>>(
        &remote.worker,
        topic,
        Request::Map { space: space.to_owned(), bytes },
        remote.revision,
    );
    let Some(packet) = &selection.packet else { return answer.and_then(|mapping| (*mapping).clone()) };
    let (stored, packet) = (packet.detail.stored.clone(), &packet.detail.packet);
    Some(Mapping { stored, output: packet.output(), cost: packet.cost, packets: packet.number..packet.number + 1 })
}
