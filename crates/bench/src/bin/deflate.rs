//! `deflate FILE`: inflates and traces a CWS movie once, and prints four figures. They are the
//! milliseconds for each of the two and for the slowest of 100 jumps to a packet, and the size of
//! the index in percent of the output.

use std::rc::Rc;
use std::time::Instant;
use std::{env, fs, io};

use packlens_codec::Stream;
use packlens_codec::trace::{Packets, Trace};
use packlens_codec::zlib::Zlib;

const HEADER_SIZE: usize = 8;
const JUMPS: u64 = 100;

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

fn main() -> io::Result<()> {
    let file = fs::read(
        env::args()
            .nth(1)
            .ok_or(io::Error::other("usage: deflate FILE"))?,
    )?;
    let declared_size = file[4..]
        .first_chunk()
        .map(|&size| u32::from_le_bytes(size) as usize);
    let mut stream = Stream::new(Rc::new(Zlib { declared_size }), HEADER_SIZE..file.len());
    let inflating = milliseconds(|| stream.finish(&file));

    let stream = stream
        .decoded(&file)
        .ok_or(io::Error::other("it has no packets"))?;
    let mut trace = Trace::new(&stream);
    let tracing = milliseconds(|| while trace.step(&stream) {});
    let traced: u64 = trace
        .stats()
        .kinds
        .iter()
        .map(|(_, amount)| amount.size)
        .sum();
    assert_eq!(traced, stream.output.len() as u64);

    let index = 100.0 * trace.footprint() as f64 / traced as f64;
    let count = trace.packets();
    let mut packets = Packets {
        stream,
        trace: &mut trace,
    };
    let jump = |jump| milliseconds(|| assert!(packets.detail(count * jump / JUMPS).is_some()));
    let slowest = (0..JUMPS).rev().map(jump).fold(0.0, f64::max);
    println!("{inflating} {tracing} {slowest} {index}");
    Ok(())
}
