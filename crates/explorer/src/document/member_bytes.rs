//! Taking a member out of its file.

use std::borrow::Cow;
use std::rc::Rc;

use packlens_base::Count;
use packlens_codec::{Codec, Ending, Stream};
use packlens_format::{Member, Storage};

use super::Document;

/// The bytes of a member.
pub(crate) struct MemberBytes<'a> {
    pub bytes: Cow<'a, [u8]>,
    /// Why they may not be what was stored, in a sentence.
    pub damage: Option<String>,
}

impl Document {
    /// The bytes of a member, or why it has none.
    pub(crate) fn member_bytes(&self, number: usize) -> Result<MemberBytes<'_>, String> {
        let member = self.members().and_then(|members| members.get(number));
        let member = member.ok_or("there is no such file")?;
        let stored = || {
            member
                .data()
                .read(self.file.view().bytes(member.region.space))
        };
        let (bytes, damage) = match &member.storage {
            Storage::Plain => (stored(), None),
            Storage::Xor(key) => (stored().iter().map(|byte| byte ^ key).collect(), None),
            Storage::Unreadable(reason) => return Err(reason.clone()),
            Storage::Compressed(codec) => {
                let stream = self.decoded(member, codec);
                let damage = stream_damage(&stream, stream.produced());
                (stream.into_output().into(), damage)
            }
            Storage::Encrypted(decrypt, codec) => {
                let decrypted = decrypt(&stored());
                let mut stream = Stream::new(codec.clone(), 0..decrypted.len());
                stream.finish(&decrypted);
                let damage = stream_damage(&stream, stream.produced());
                (stream.into_output().into(), damage)
            }
            Storage::Solid(codec, part) => {
                let mut last = self.solid_stream.borrow_mut();
                last.take_if(|stream| stream.extents().contiguous() != member.data().contiguous());
                let stream = last.get_or_insert_with(|| self.decoded(member, codec));
                let all = stream.output().map_or(&[][..], |output| output.bytes);
                let own = &all[part.start.min(all.len())..part.end.min(all.len())];
                let damage = stream_damage(stream, own.len()).filter(|_| own.len() < part.len());
                (own.to_vec().into(), damage)
            }
        };
        let damage = damage.or_else(|| {
            let fault = member.checksum?.fault(&bytes)?;
            Some(format!(
                "Its checksum fails: {fault}. It is kept, but may be damaged."
            ))
        });
        Ok(MemberBytes { bytes, damage })
    }

    /// The stream of a `member`, decoded to its end.
    pub(super) fn decoded(&self, member: &Member, codec: &Rc<dyn Codec>) -> Stream {
        let mut stream = Stream::new(codec.clone(), member.data());
        stream.finish(self.file.view().bytes(member.region.space));
        stream
    }

    /// A member as a document whose text is read as this one's is, and why it may not be what was
    /// stored.
    pub(crate) fn open_member(&self, number: usize) -> Result<(Self, Option<String>), String> {
        let MemberBytes { bytes, damage } = self.member_bytes(number)?;
        let mut document = Self::from_bytes(bytes.into_owned());
        document.set_locale(self.file.source.locale);
        Ok((document, damage))
    }
}

fn stream_damage(stream: &Stream, kept: usize) -> Option<String> {
    let Ending::Failed(fault) = stream.ending()? else {
        return None;
    };
    let cause = if stream.is_at_limit() {
        "it is larger than the limit of 1 GiB".to_owned()
    } else {
        fault.to_string()
    };
    Some(format!(
        "Decompression stops at 0x{:X}: {cause}. The first {} are kept.",
        stream.used().end,
        Count(kept, "byte")
    ))
}
