//! What can be wrong or odd about a stream.

packlens_cursor::finding_kinds! {
    /// Every finding about a file's own zlib or LZMA stream.
    STREAM_FINDINGS {
        LZMA_PROPERTIES = Error "lzma-properties" "The LZMA properties byte is above 224.";
        STREAM_CUT = Error "stream-cut" "The compressed data is cut short.";
        STREAM_INVALID = Error "stream-invalid" "The compressed data cannot be decoded past some point.";
        CHECKSUM_WRONG = Error "checksum-wrong" "The stored Adler-32 differs from the computed one.";
        OUTPUT_TOO_LARGE = Error "movie-too-large" "The decompressed data is larger than the limit, or than the memory at hand.";
        CHECKSUM_MISSING = Warning "checksum-missing" "The zlib stream lacks its Adler-32.";
        END_MARKER_LOST = Warning "end-marker-lost" "The LZMA end marker is cut or unreadable, after all declared data.";
        UNPACKED_SIZE = Warning "unpacked-size" "A `.lzma` file gives more or less than its header declares.";
        SMALL_DICTIONARY = Note "small-dictionary" "DictionarySize is below 4,096, and counts as 4,096.";
        LARGE_DICTIONARY = Note "large-dictionary" "DictionarySize is above 1 GiB, which other decoders may try to allocate.";
        UNUSUAL_PROPERTIES = Note "unusual-properties" "The LZMA properties are not the usual lc 3, lp 0, pb 2.";
        AFTER_STREAM = Note "after-compressed-data" "Bytes follow the compressed data.";
    }
}
