//! `bytekiller FILE DECODER`: prints how many milliseconds one native run takes, and the hash of
//! its output.

use std::time::Instant;
use std::{env, fs, io};

use packlens_bench::bytekiller::Unpacking;

fn main() -> io::Result<()> {
    let [_, file, decoder] = &env::args().collect::<Vec<_>>()[..] else {
        return Err(io::Error::other("usage: bytekiller FILE DECODER"));
    };
    let mut job = Unpacking::new(fs::read(file)?);
    let start = Instant::now();
    job.run(decoder);
    println!(
        "{} {}",
        start.elapsed().as_secs_f64() * 1000.0,
        job.result()
    );
    Ok(())
}
