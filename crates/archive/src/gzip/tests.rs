//! The samples were made by GNU gzip, and the answers come from it.

use std::rc::Rc;

use packlens_codec::{Ending, Fault, Stream};

use super::codec::GzipCodec;

const THREE_MEMBERS: &[u8] = include_bytes!("samples/three-members.gz");

fn decoded(file: &[u8]) -> (Option<Ending>, Vec<u8>) {
    let mut stream = Stream::new(Rc::new(GzipCodec), 0..file.len());
    stream.finish(file);
    (stream.ending(), stream.into_output())
}

#[test]
fn the_outputs_of_all_members_are_joined() {
    let (ending, output) = decoded(THREE_MEMBERS);
    assert_eq!(ending, Some(Ending::Marked));
    assert_eq!(
        (output.len(), crc32fast::hash(&output)),
        (1200, 0x9F0A_59B5)
    );
}

#[test]
fn a_failed_checksum_is_a_fault_that_loses_nothing() {
    let mut file = THREE_MEMBERS.to_vec();
    file[THREE_MEMBERS.len() - 8] ^= 1;
    let (ending, output) = decoded(&file);
    assert!(matches!(
        ending,
        Some(Ending::Failed(Fault::Checksum { .. }))
    ));
    assert_eq!(output, decoded(THREE_MEMBERS).1);
}

#[test]
fn a_cut_keeps_all_that_came_before_it() {
    let (_, whole) = decoded(THREE_MEMBERS);
    let (ending, output) = decoded(&THREE_MEMBERS[..THREE_MEMBERS.len() - 30]);
    assert_eq!(ending, Some(Ending::Failed(Fault::Cut)));
    assert!(output.len() > 900 && whole.starts_with(&output));
}
