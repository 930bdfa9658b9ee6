//! Strings, scripts, references and repair.

use std::fs;

use packlens_fixtures::specimens::action;
use packlens_fixtures::{Writer, binary_data, cases, movie, specimens, tag};
use packlens_protocol::contents::{Export, StringFilter};

use crate::support::{analyzed, codes, extracted, read, seven_zip};

#[test]
fn strings_are_filtered_and_addresses_are_marked() {
    let script = [
        action(0x83, Writer::new().string("next").string("_top")),
        action(0x96, b"\0\x1b see http://a.example/b\0"),
    ];
    let mut session = analyzed(&movie(8, 0, tag(12, script.concat())));
    let mut shown = |text: &str, has_url| {
        let hits = session
            .document()
            .string_hits(
                &StringFilter {
                    text: text.into(),
                    has_url,
                },
                0..9,
            )
            .items;
        hits.iter()
            .map(|hit| {
                hit.marks
                    .iter()
                    .map(|mark| &hit.text[mark.clone()])
                    .collect()
            })
            .collect::<Vec<String>>()
    };
    assert_eq!(shown("", true), ["next", "http://a.example/b"]);
    assert_eq!(shown("TOP", false), ["top"]);
    assert_eq!(session.document().overview().url_count, 2);

    let wide: Vec<_> = "\u{101}www.example.org"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let mut session = analyzed(&movie(
        9,
        0,
        binary_data(1, [b"http://www.w3.org/2000/svg\n", &wide[..]].concat()),
    ));
    assert!(
        session
            .document()
            .overview()
            .urls
            .iter()
            .map(|hit| &hit.text)
            .eq(["www.example.org"])
    );
}

#[test]
fn listings() {
    let [.., (_, actions), (_, abc), _] = specimens::all();
    let listing = |file| {
        String::from_utf8(
            extracted(file)
                .into_iter()
                .find(|file| file.name.starts_with("scripts/"))
                .unwrap()
                .bytes,
        )
        // The specimens have each instruction in turn, so most come after a throw.
        .map(|text| text.replace(" ; unreachable", ""))
    };
    let abridged = |text: String| {
        text.lines()
            .filter(|line| line.split_whitespace().count() != 2 || line.contains("   "))
            .collect::<Vec<_>>()
            .join("\n")
    };
    insta::assert_snapshot!(
        abridged(listing(actions).unwrap())
            + "\n\n"
            + &listing(abc)
                .unwrap()
                .lines()
                .take(40)
                .collect::<Vec<_>>()
                .join("\n")
    );
}

#[test]
fn a_definition_knows_its_uses() {
    let [(_, graphics), .., (_, actions), (_, abc), _] = specimens::all();
    let uses = |file: &[u8], path| -> Vec<_> {
        analyzed(file)
            .document()
            .uses(path, 50)
            .items
            .into_iter()
            .map(|group| group.first.location.path)
            .collect()
    };
    assert_eq!(
        uses(&graphics, "movie/Tags/10"),
        ["movie/Tags/14/DefineScalingGrid/CharacterId"]
    );
    assert_eq!(
        uses(&actions, "movie/Tags/1/Actions/0/ConstantPool/0"),
        ["movie/Tags/1/DoAction/Actions/91/Values/8/Constant8"]
    );
    assert!(
        uses(&abc, "movie/Tags/1/ABCData/cpool_info/multiname/1")
            .iter()
            .any(|path| path.contains("/code/"))
    );
}

#[test]
fn hostile_names_stay_names_and_overwrite_nothing() {
    let names = ["../../x", "CON", "=1+1", "<script>", "\x1b[2J", "CON"];
    let ids = [1, 2, 3, 4, 5, 2];
    let symbols = ids
        .iter()
        .zip(names)
        .fold(Writer::new().u16(6), |tag, (&id, name)| {
            tag.u16(id).string(name)
        });
    let files = extracted(movie(
        10,
        0,
        [
            ids.map(|id| binary_data(id, "x")).concat(),
            tag(76, symbols),
        ]
        .concat(),
    ));
    let safe = ["1-x", "2-CON", "3-1-1", "4-script", "5-2J", "2-CON-2"]
        .map(|stem| format!("data/{stem}.bin"));
    assert!(files.iter().map(|file| &file.name).eq(&safe));
}

#[test]
fn every_damaged_movie_is_repaired_to_one_that_7_zip_accepts() {
    for case in cases::all() {
        let name = case.file.display();
        let mut document = read(fs::read(&case.file).unwrap());
        let Some(plain) = document
            .unpacked()
            .filter(|_| document.can_repair())
            .map(<[u8]>::to_vec)
        else {
            continue;
        };
        let repaired = document.export(&Export::Repaired).unwrap();
        assert_eq!(
            repaired.remarks.is_empty(),
            repaired.bytes == plain,
            "{name}"
        );
        assert!(
            plain[8..].starts_with(&repaired.bytes[8..repaired.bytes.len() - 2]),
            "{name}"
        );
        assert!(
            seven_zip("t -tswf", &repaired.bytes).is_none_or(|output| output.status.success()),
            "{name}"
        );
        assert!(
            codes(&mut read(repaired.bytes))
                .iter()
                .all(|code| code == "frame-count"),
            "{name}"
        );
    }
}
