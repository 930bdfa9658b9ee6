//! What can be wrong or odd about an SWF file.

packlens_cursor::finding_kinds! {
    /// Every finding that is particular to SWF.
    SWF_FINDINGS {
        ENCRYPTED = Error "encrypted" "The signature is `fWS`, `cWS` or `zWS`: Harman AIR has encrypted the movie.";
        LZMA_PROPERTIES = Error "lzma-properties" "The LZMA properties byte is above 224.";
        STREAM_CUT = Error "stream-cut" "The compressed data is cut short.";
        STREAM_INVALID = Error "stream-invalid" "The compressed data cannot be decoded past some point.";
        CHECKSUM_WRONG = Error "checksum-wrong" "The stored Adler-32 differs from the computed one.";
        MOVIE_TOO_LARGE = Error "movie-too-large" "The movie is larger than the limit, or than the memory at hand.";
        CHECKSUM_MISSING = Warning "checksum-missing" "The zlib stream lacks its Adler-32.";
        END_MARKER_LOST = Warning "end-marker-lost" "The LZMA end marker is cut or unreadable, after a whole movie.";
        FILE_LENGTH = Warning "file-length" "FileLength differs from the size of the movie.";
        COMPRESSED_LENGTH = Warning "compressed-length" "CompressedLength differs from what the decoder used.";
        VERSION_ZERO = Warning "version-zero" "The version is 0.";
        EARLY_COMPRESSION = Note "early-compression" "The version is older than the file's kind of compression.";
        SMALL_DICTIONARY = Note "small-dictionary" "DictionarySize is below 4,096, and counts as 4,096.";
        AFTER_STREAM = Note "after-compressed-data" "Bytes follow the compressed data.";
        NO_END_TAG = Note "no-end-tag" "The tags of a movie or sprite stop without an End tag.";
        AFTER_END_TAG = Note "after-end-tag" "Bytes follow the End tag of a movie or sprite.";
        FRAME_COUNT = Note "frame-count" "FrameCount differs from the number of ShowFrame tags.";
        UNKNOWN_TAG = Note "unknown-tag" "A tag has a code that no specification describes.";
    }
}
