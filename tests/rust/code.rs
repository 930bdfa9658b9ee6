//! 68000 code.

use std::fs::File;
use std::io;

use flate2::read::GzDecoder;
use packlens_m68k::{Cpu, decode};

use crate::support::{in_project, read};

fn bytes(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

/// The table has the size and the mnemonic that objdump 2.40 gives each word, followed by zeros.
#[test]
fn each_opcode_word_has_the_size_and_the_mnemonic_of_binutils() {
    let table = File::open(in_project("tests/code/binutils-68000.txt.gz")).unwrap();
    let table = io::read_to_string(GzDecoder::new(table)).unwrap();
    assert_eq!(table.lines().count(), 1 << 16);
    for (line, word) in table.lines().zip(0..=u16::MAX) {
        // binutils also takes words that a 68000 traps on: those for a coprocessor, `subq.b` on an
        // address register, and its own directive `swbeg`.
        let traps = word >= 0xF000 || word & 0xF1F8 == 0x5108 || word == 0x4AFD;
        let found = decode(&bytes(&[word, 0, 0, 0, 0]), 0, Cpu::M68000)
            .map_or("0 -".to_owned(), |found| {
                format!("{} {}", found.size, found.mnemonic.replace('.', ""))
            });
        assert_eq!(found, if traps { "0 -" } else { line }, "{word:04x}");
    }
}

#[test]
fn the_68020_has_more_instructions_and_modes() {
    for (words, text) in [
        (&[0x49C7][..], "extb.l d7"),
        (&[0xE9C0, 0x1004], "bfextu d0{0:4},d1"),
        (&[0x4C54, 0x2802], "divsl.l (a4),d2:d2"),
        (&[0x4E7A, 0x0801], "movec vbr,d0"),
        (
            &[0x2031, 0xA526, 0x0041, 0x3401],
            "move.l ([$41,a1],a2.w*4,$3401),d0",
        ),
    ] {
        assert_eq!(
            decode(&bytes(words), 0, Cpu::M68020).unwrap().to_string(),
            text
        );
    }
}

#[test]
fn a_hunk_is_listed_with_its_labels_symbols_relocations_and_registers() {
    let header = [0, 0x3F3, 0, 0, 0, 2, 0, 0, 0, 1, 0, 7, 0, 4];
    let code = [
        0, 0x3E9, 0, 7, 0x4BF9, 0xDF, 0xF000, 0x3B40, 0x180, 0x66FA, 0x41F9, 0, 8, 0x4EF9, 0, 0,
        0xFFFF, 0x4E75,
    ];
    let relocations = [0, 0x3EC, 0, 1, 0, 1, 0, 14, 0, 1, 0, 0, 0, 20, 0, 0];
    let symbols = [0, 0x3F0, 0, 1, 0x6D61, 0x696E, 0, 0, 0, 0, 0, 0x3F2];
    let bss = [0, 0x3EB, 0, 4, 0, 0x3F2];
    let mut document = read(bytes(
        &[&header[..], &code, &relocations, &symbols, &bss].concat(),
    ));
    let section = document.code_sections().remove(0);
    let lines = document.code(&section, 0..99).items;
    let words = |line: String| line.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(
        lines
            .iter()
            .map(|line| words(line.to_string()))
            .collect::<Vec<_>>(),
        [
            "000000 main: lea $dff000,a5 ; the custom chips",
            "000006 L0006: move.w d0,$180(a5) ; COLOR00",
            "00000a bne.s L0006",
            "00000c lea hunk1+$8,a0",
            "000012 jmp main",
            "000018 dc.w $ffff",
            "00001a rts",
        ]
    );
    assert_eq!(lines[2].target, Some(6));
    assert_eq!(
        document.code_line_at(&section, section.bytes.start + 13),
        Some(3)
    );
}
