//! Writing a `.lzma` file.

use packlens_base::Count;
use packlens_codec::lzma::{self, Properties};
use packlens_codec::{Encoder, Ending, Stream};
use packlens_format::stream::lzma::{SETTINGS, properties_for};
use packlens_format::{Encoding, File, Format, Plan, Region, SpaceId, Writer};

use super::UNKNOWN_SIZE;

/// Compresses any file's bytes.
pub const WRITER: Writer = Writer {
    id: "lzma",
    title: ".lzma",
    about: "An LZMA stream for xz and 7-Zip",
    plan: |format, file| Some(Ok(plan_for_file(format, file))),
};

fn plan_for_file(format: &dyn Format, file: File) -> Plan {
    let plan = compress(
        file.region(SpaceId::File),
        "The file's bytes are compressed as they are.".to_owned(),
    );
    Plan {
        is_useful: file.is_plain_data(format),
        ..plan
    }
}

/// The plan for saving the LZMA `stream` of another format, which has these `properties`.
pub fn plan_for_stream(stream: &Stream, properties: Properties) -> Plan {
    let prefix = stream.prefix_size();
    let expected = Region {
        space: SpaceId::UNPACKED,
        bytes: prefix..prefix + stream.produced(),
    };
    let omitted = format!(
        "The first {}, which the file stores outside the stream, are left out.",
        Count(prefix, "byte")
    );
    let has_end_marker = match stream.ending() {
        Some(Ending::Marked) => true,
        Some(Ending::Unmarked) => false,
        _ => {
            let reason = "No reader would take a damaged stream, so its output is compressed anew.";
            return compress(expected, format!("{reason} {omitted}"));
        }
    };
    let header = header(properties, stream.produced(), has_end_marker);
    let remark = format!("This is the file's own stream. {omitted}");
    Plan {
        input: Region {
            space: SpaceId::File,
            bytes: stream.used(),
        },
        expected,
        extension: "lzma".to_owned(),
        is_useful: true,
        settings: &[],
        start: Box::new(move |_| Ok(encoding(Box::new(header), properties, remark))),
    }
}

fn compress(input: Region, remark: String) -> Plan {
    let size = input.bytes.len();
    Plan {
        expected: input.clone(),
        input,
        extension: "lzma".to_owned(),
        is_useful: true,
        settings: SETTINGS,
        start: Box::new(move |settings| {
            let properties = properties_for(size, settings);
            Ok(encoding(
                lzma::encoder(header(properties, size, true), properties)?,
                properties,
                remark,
            ))
        }),
    }
}

fn encoding(encoder: Box<dyn Encoder>, properties: Properties, remark: String) -> Encoding {
    let mut remarks = vec![remark];
    if !properties.suits_xz() {
        remarks.push("xz refuses lc + lp above 4; 7-Zip reads it.".to_owned());
    }
    Encoding::new(encoder, remarks)
}

fn header(properties: Properties, size: usize, has_end_marker: bool) -> Vec<u8> {
    // xz only knows the format by a round dictionary size, and allocates all of it. Any that is
    // large enough will do.
    let dictionary_size = properties
        .dictionary_size()
        .min((size as u32).max(64 << 20))
        .next_power_of_two();
    // xz before 5.2.6 refuses a file that has both a size and an end marker.
    let declared_size = if has_end_marker {
        UNKNOWN_SIZE
    } else {
        size as i64
    };
    [
        &[properties.byte()][..],
        &dictionary_size.to_le_bytes(),
        &declared_size.to_le_bytes(),
    ]
    .concat()
}
