//! What can be wrong or odd about a stream.

packlens_cursor::finding_kinds! {
    /// Every finding about compressed streams that several formats share.
    STREAM_FINDINGS {
        LZMA_PROPERTIES = Error "lzma-properties" "The LZMA properties byte is above 224.";
        STREAM_CUT = Error "stream-cut" "The compressed data is cut short.";
        STREAM_INVALID = Error "stream-invalid" "The compressed data cannot be decoded past some point.";
        CHECKSUM_WRONG = Error "checksum-wrong" "A stored checksum differs from the computed one.";
        OUTPUT_TOO_LARGE = Error "movie-too-large" "The decompressed data is larger than the limit, or than the memory at hand.";
        CHECKSUM_MISSING = Warning "checksum-missing" "The file ends before the checksum of its decompressed data.";
        END_MARKER_LOST = Warning "end-marker-lost" "The LZMA end marker is cut or unreadable, after all declared data.";
        UNPACKED_SIZE = Warning "unpacked-size" "The stream decompresses to more or fewer bytes than the file declares.";
        SMALL_DICTIONARY = Note "small-dictionary" "DictionarySize is below 4,096, and counts as 4,096.";
        LARGE_DICTIONARY = Note "large-dictionary" "DictionarySize is above 1 GiB, which other decoders may try to allocate.";
        UNUSUAL_PROPERTIES = Note "unusual-properties" "The LZMA properties are not the usual lc 3, lp 0, pb 2.";
        PACKED_INSIDE = Note "packed-inside" "Packed data lies somewhere inside the file.";
        AFTER_STREAM = Note "after-compressed-data" "Bytes follow the compressed data.";
    }
}

/// Those of them that a stream's last packet is the cause of.
pub static PACKET_FINDINGS: &[&packlens_cursor::FindingKind] =
    &[STREAM_CUT, STREAM_INVALID, END_MARKER_LOST];
