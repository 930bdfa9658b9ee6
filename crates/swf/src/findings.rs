//! The findings that are specific to SWF.

packlens_cursor::finding_kinds! {
    /// Every finding that is particular to SWF.
    SWF_FINDINGS {
        ENCRYPTED = Error "encrypted" "The signature is `fWS`, `cWS` or `zWS`: Harman AIR has encrypted the movie.";
        STATIC_TEXT_LIMIT = Error "static-text-limit" "Static text has more glyphs than are turned into letters.";
        FLOW_LIMIT = Error "control-flow-limit" "A movie has more jumps or hidden code than are followed.";
        FILE_LENGTH = Warning "file-length" "FileLength differs from the size of the movie.";
        COMPRESSED_LENGTH = Warning "compressed-length" "CompressedLength differs from what the decoder used.";
        VERSION_ZERO = Warning "version-zero" "The version is 0.";
        UNDEFINED_ID = Warning "undefined-id" "A tag refers to a character that no tag defines or imports.";
        DUPLICATE_ID = Warning "duplicate-id" "Two tags define the same character id.";
        JUMP_INTO_INSTRUCTION = Warning "jump-into-instruction" "A jump lands in the middle of an action or an ABC instruction.";
        JUMP_OUT_OF_BLOCK = Warning "jump-out-of-block" "A jump leaves its script, function or method.";
        UNKNOWN_PUSH_TYPE = Warning "unknown-push-type" "A Push action has a value of no known type.";
        ABC_INDEX = Warning "abc-index" "An ABC index is past the end of its table.";
        GLYPH_OFFSET = Warning "glyph-offset" "A font's glyph does not lie where its offset says.";
        ORPHAN_MEDIA = Warning "orphan-media" "A sound block or a video frame belongs to no stream, so it is not exported.";
        SPRITE_NESTING = Warning "sprite-nesting" "Sprites lie inside themselves, or are too deep or too many to be drawn in full.";
        UNKNOWN_IMAGE = Warning "unknown-image" "An image is no JPEG, PNG or GIF.";
        EARLY_COMPRESSION = Note "early-compression" "The version is older than the file's kind of compression.";
        NO_END_TAG = Note "no-end-tag" "The tags of a movie or sprite stop without an End tag.";
        AFTER_END_TAG = Note "after-end-tag" "Bytes follow the End tag of a movie or sprite.";
        FRAME_COUNT = Note "frame-count" "FrameCount differs from the number of ShowFrame tags.";
        FILE_ATTRIBUTES_PLACE = Note "file-attributes" "From version 8 on, FileAttributes is missing or not first.";
        UNDESCRIBED_TAG = Note "undescribed-tag" "A tag is known by name, but its fields are not.";
        UNKNOWN_ACTION = Note "unknown-action" "An AVM1 action has a code that no specification describes.";
        AFTER_END_ACTION = Note "after-end-action" "An AVM1 block goes on after an End action.";
        UNREACHABLE_CODE = Note "unreachable-code" "Bytecode that no path reaches would have a finding if it ran.";
        JUNK_CODE = Note "junk-code" "An ABC jump passes over bytes that are no instruction.";
        DOUBTFUL_CONSTANT = Note "doubtful-constant" "An AVM1 constant is in no pool before it, or a script has several pools.";
        OMITTED_FIELD = Note "omitted-field" "A field that the specification asks for is left out, as some tools do.";
        LATER_FEATURE = Note "later-feature" "A shape uses a feature of a later kind of shape tag.";
        LOCAL_TEXT = Note "local-text" "Text is in an unknown encoding: not ASCII before version 6, or not UTF-8 from then on.";
        IMAGE_QUIRK = Note "image-quirk" "A JPEG has a stray or missing end marker, or alpha follows another kind of image.";
        NO_JPEG_TABLES = Note "no-jpeg-tables" "No JPEGTables tag comes before a DefineBits tag.";
        EMBEDDED_MOVIE = Note "embedded-movie" "DefineBinaryData holds what starts like another movie.";
        MOCHICRYPT = Note "mochicrypt" "The movie is a MochiCrypt wrapper round another, which is encrypted.";
        UNKNOWN_CODEC = Note "unknown-codec" "A video has codec 0, or another that no player decodes.";
        TAG_FILTER_LIMIT = Note "tag-filter-limit" "There are more tags of one kind than the tree's filter shows.";
        UNKNOWN_TAG = Note "unknown-tag" "A tag has a code that no specification describes.";
        MOVIE_INSIDE = Note "movie-inside" "A file of unknown format has a movie somewhere inside it.";
    }
}
