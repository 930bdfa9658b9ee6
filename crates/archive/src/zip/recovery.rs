//! Finding the members of a zip that has lost its central directory, by their local headers.

use memchr::memmem;
use packlens_base::limits::MAX_EMBEDDED;
use packlens_cursor::Mark;

use super::directory::MemberList;
use super::records::{self, DESCRIPTOR_SIGNATURE, Entry, LOCAL_SIGNATURE};

/// Reads one member after another from the start of `file`. `None` if there is none.
pub(super) fn read(file: &[u8]) -> Option<MemberList> {
    let mut list = MemberList::default();
    let mut next = Some(0);
    let mut end = None;
    while let Some((mut entry, data)) = next.and_then(|offset| entry_at(file, offset))
        && list.members.len() <= MAX_EMBEDDED
    {
        if entry.attributes.has_descriptor() {
            complete_from_descriptor(&mut entry, &file[data..]);
        }
        list.add(file, &entry, 0, data);
        let size = entry
            .attributes
            .compressed_size
            .min((file.len() - data) as u64);
        let data_end = *end.insert(data + size as usize);
        next = memmem::find(&file[data_end..], LOCAL_SIGNATURE).map(|gap| data_end + gap);
    }
    let message = "The zip has no central directory, so it may be cut short. Its members were found by their \
                   local headers, and any later ones are lost.";
    list.faults
        .push((end?.min(file.len() - 1), message.to_owned()));
    (!list.members.is_empty()).then_some(list)
}

/// The local header at `offset`, and the offset of its data.
fn entry_at(file: &[u8], offset: usize) -> Option<(Entry, usize)> {
    Mark::from(file)
        .at(offset as u64)
        .read(|c| Ok((records::local_header(c)?, c.offset() as usize)))
}

/// A streamed member has its checksum and sizes after its `data`. Without them, it takes all of that.
fn complete_from_descriptor(entry: &mut Entry, data: &[u8]) {
    let descriptor = memmem::find_iter(data, DESCRIPTOR_SIGNATURE).find_map(|offset| {
        let descriptor = Mark::from(data)
            .at(offset as u64)
            .read(records::data_descriptor)?;
        (descriptor.compressed_size as usize == offset).then_some(descriptor)
    });
    let attributes = &mut entry.attributes;
    attributes.crc32 = descriptor.map(|descriptor| descriptor.crc32);
    attributes.compressed_size =
        descriptor.map_or(u64::MAX, |descriptor| descriptor.compressed_size.into());
    attributes.size = descriptor.map_or(0, |descriptor| descriptor.size.into());
}
