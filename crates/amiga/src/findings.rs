//! What can be wrong or odd about an Amiga file.

packlens_cursor::finding_kinds! {
    /// Every finding that is particular to Amiga files.
    AMIGA_FINDINGS {
        XOR_WRONG = Error "xor-checksum-wrong" "The stored checksum of a Bytekiller stream differs from the XOR of its longs.";
        BAD_TOKEN = Error "bytekiller-damaged" "A Bytekiller stream cannot be decoded to its end.";
        IMPOSSIBLE_SIZE = Error "unpacked-size" "The unpacked size is more than the stream could give, than the limit, or than the memory at hand.";
        UNREAD_BITS = Warning "unread-bits" "A Bytekiller stream has bits left when its output is complete.";
        SMALL_ALLOCATION = Warning "hunk-allocation" "A hunk holds or unpacks to more than the header allocates for it.";
        RELOCATION = Warning "hunk-relocation" "A relocation lies outside its hunk, or refers to a hunk that does not exist.";
        OTHER_PACKER = Note "other-packer" "The file is made by a packer that Packlens names, but does not unpack.";
        PACKED_INSIDE = Note "packed-inside" "Packed data lies somewhere inside the file.";
    }
}
