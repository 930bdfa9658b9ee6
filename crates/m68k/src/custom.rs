//! The names of the Amiga's custom-chip registers, as the hardware reference manual has them.

/// Their first address.
pub(crate) const BASE: u32 = 0xDF_F000;

/// Those from offset 0, one for each word. A dash is none.
const FIRST: &str = "BLTDDAT DMACONR VPOSR VHPOSR DSKDATR JOY0DAT JOY1DAT CLXDAT \
    ADKCONR POT0DAT POT1DAT POTGOR SERDATR DSKBYTR INTENAR INTREQR \
    DSKPTH DSKPTL DSKLEN DSKDAT REFPTR VPOSW VHPOSW COPCON \
    SERDAT SERPER POTGO JOYTEST STREQU STRVBL STRHOR STRLONG \
    BLTCON0 BLTCON1 BLTAFWM BLTALWM BLTCPTH BLTCPTL BLTBPTH BLTBPTL \
    BLTAPTH BLTAPTL BLTDPTH BLTDPTL BLTSIZE BLTCON0L BLTSIZV BLTSIZH \
    BLTCMOD BLTBMOD BLTAMOD BLTDMOD - - - - \
    BLTCDAT BLTBDAT BLTADAT - SPRHDAT BPLHDAT DENISEID DSKSYNC \
    COP1LCH COP1LCL COP2LCH COP2LCL COPJMP1 COPJMP2 COPINS DIWSTRT \
    DIWSTOP DDFSTRT DDFSTOP DMACON CLXCON INTENA INTREQ ADKCON";
/// From 0x100.
const BITPLANE_CONTROL: &str = "BPLCON0 BPLCON1 BPLCON2 BPLCON3 BPL1MOD BPL2MOD BPLCON4 CLXCON2";
/// From 0x1C0.
const BEAM: &str = "HTOTAL HSSTOP HBSTRT HBSTOP VTOTAL VSSTOP VBSTRT VBSTOP \
    SPRHSTRT SPRHSTOP BPLHSTRT BPLHSTOP HHPOSW HHPOSR BEAMCON0 HSSTRT VSSTRT HCENTER DIWHIGH";

/// The name of the register that has the byte at this distance from [`BASE`].
pub(crate) fn name(offset: i64) -> Option<String> {
    let word = usize::try_from(offset).ok()? / 2;
    let nth =
        |names: &'static str, index: usize| names.split(' ').nth(index).filter(|&name| name != "-");
    let half = ["H", "L"][word % 2];
    Some(match offset {
        0..0xA0 => nth(FIRST, word)?.to_owned(),
        0xA0..0xE0 => format!(
            "AUD{}{}",
            (word - 0x50) / 8,
            nth("LCH LCL LEN PER VOL DAT", word % 8)?
        ),
        0xE0..0x100 => format!("BPL{}PT{half}", (word - 0x70) / 2 + 1),
        0x100..0x110 => nth(BITPLANE_CONTROL, word - 0x80)?.to_owned(),
        0x110..0x120 => format!("BPL{}DAT", word - 0x88 + 1),
        0x120..0x140 => format!("SPR{}PT{half}", (word - 0x90) / 2),
        0x140..0x180 => format!(
            "SPR{}{}",
            (word - 0xA0) / 4,
            nth("POS CTL DATA DATB", word % 4)?
        ),
        0x180..0x1C0 => format!("COLOR{:02}", word - 0xC0),
        0x1FC..0x1FE => "FMODE".to_owned(),
        _ => nth(BEAM, word - 0xE0)?.to_owned(),
    })
}
