//! The objects that calls return. `types.d.ts` documents their keys.

use packlens_protocol::contents::Embedded;
use packlens_protocol::packets::Packet;
use packlens_protocol::{Finding, Place, Severity};
use serde::Serialize;

#[derive(Serialize)]
pub struct FindingObject<'a> {
    code: &'a str,
    severity: Severity,
    count: u64,
    places: &'a [Place],
}

impl<'a> From<&'a Finding> for FindingObject<'a> {
    fn from(finding: &'a Finding) -> Self {
        Self {
            code: &finding.code,
            severity: finding.severity,
            count: finding.count,
            places: &finding.places,
        }
    }
}

#[derive(Serialize)]
pub struct PacketObject<'a> {
    number: u64,
    kind: &'a str,
    offset: u64,
    length: u64,
    distance: Option<u64>,
    cost: f64,
    bytes: &'a [u8],
}

impl<'a> From<&'a Packet> for PacketObject<'a> {
    fn from(packet: &'a Packet) -> Self {
        let &Packet {
            number,
            offset,
            length,
            distance,
            cost,
            ..
        } = packet;
        Self {
            number,
            kind: &packet.kind.name,
            offset,
            length,
            distance,
            cost,
            bytes: &packet.bytes,
        }
    }
}

#[derive(Serialize)]
pub struct DrawingObject<'a> {
    pub svg: &'a str,
    pub frame: u32,
    pub id: Option<u16>,
    pub remarks: &'a [String],
}

#[derive(Serialize)]
pub struct MemberObject<'a> {
    name: &'a str,
    path: &'a str,
}

impl<'a> From<&'a Embedded> for MemberObject<'a> {
    fn from(Embedded { title, path, .. }: &'a Embedded) -> Self {
        Self { name: title, path }
    }
}
