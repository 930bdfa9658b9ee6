//! What the LZMA decoder shows its tracer.

use packlens_codec::lzma::{Bit, LzmaDecoder, Packet, PacketKind, Properties, Tracer};
use packlens_codec::{Input, Status};
use packlens_forge::{Lzma, generate};

/// Follows the range decoder by the specification's formulas, and fails if the real one departs from them.
struct Follower {
    range: u32,
    code: u32,
    packets: Vec<Packet>,
}

impl Tracer for Follower {
    fn input(&mut self, byte: u8) {
        assert!(self.range < 1 << 24);
        (self.range, self.code) = (self.range << 8, self.code << 8 | u32::from(byte));
    }

    fn bit(&mut self, bit: Bit) {
        let bound = bit.probability.map_or(self.range >> 1, |(before, _)| (self.range >> 11) * u32::from(before));
        assert_eq!((bit.range, bit.code, bit.bound), (self.range, self.code, bound));
        let is_one = self.code >= bound;
        if let Some((p, after)) = bit.probability {
            assert_eq!(after, if is_one { p - (p >> 5) } else { p + ((2048 - p) >> 5) });
        }
        self.range = if is_one && bit.probability.is_some() { self.range - bound } else { bound };
        self.code -= if is_one { bound } else { 0 };
    }

    fn packet(&mut self, packet: Packet) {
        self.packets.push(packet);
    }
}

#[test]
fn bits_follow_the_formulas_and_packets_rebuild_the_output() {
    let data = generate::long_movie(1, 60_000, 50);
    let stream = Lzma::default().stream(&data);
    let code = u32::from_be_bytes(stream[1..5].try_into().unwrap());
    let mut follower = Follower { range: u32::MAX, code, packets: Vec::new() };
    let (mut decoder, mut output) = (LzmaDecoder::new(Properties::new(0x5D, 2 << 20).unwrap(), None), Vec::new());
    while decoder.decode_traced(Input::whole(&stream), &mut output, 1000, &mut follower) == Status::Paused {}

    let mut rebuilt = Vec::new();
    for packet in &follower.packets {
        assert_eq!(packet.offset, rebuilt.len());
        match packet.kind {
            PacketKind::Literal { byte, .. } => rebuilt.push(byte),
            _ => (0..packet.length).for_each(|_| rebuilt.push(rebuilt[rebuilt.len() - 1 - packet.reps[0] as usize])),
        }
    }
    assert!(rebuilt == data && output == data);

    let seen = |kind| follower.packets.iter().any(|packet| packet.kind == kind);
    assert!(
        [PacketKind::Match, PacketKind::ShortRep, PacketKind::End]
            .into_iter()
            .chain((0..4).map(PacketKind::Rep))
            .all(seen)
    );
    assert!(follower.packets.is_sorted_by(|a, b| a.bits_spent() < b.bits_spent()));
    let unspent = stream.len() as f64 - follower.packets.last().unwrap().bits_spent() / 8.0;
    assert!((0.0..5.0).contains(&unspent), "{unspent}");
}
