//! The odd and damaged files, fed in pieces as the page feeds them.

use packlens_explorer::{Document, Goal, Session};
use packlens_fixtures::cases;

use crate::support::{assert_tiles, codes, read};

#[test]
fn each_case_gives_its_output_and_findings_in_pieces_of_any_size() {
    for case in cases::all() {
        let name = case.file.display().to_string();
        let file = std::fs::read(&case.file).unwrap();
        let mut whole = read(file.clone());
        for piece in [1, 100, 1 << 20] {
            let mut session = Session::new(Document::with_size(file.len() as u64));
            for bytes in file.chunks(piece) {
                session
                    .document()
                    .feed(bytes.len(), |room| room.copy_from_slice(bytes));
                session.document().reach(Goal::Hashed);
                let rows = session.rows(0..20);
                assert_eq!(rows.rows.len() as u32, rows.total.min(20), "{name}");
            }
            let document = session.document();
            document.reach(Goal::Hashed);
            assert_eq!(document.reading_progress(), None, "{name}");
            assert!(case.accepts(document.unpacked()), "{name}");
            assert_eq!(codes(document), case.findings, "{name}");
            assert_eq!(document.findings(), whole.findings(), "{name}");
            assert_tiles(document, &name);
            assert_eq!(
                session.rows(0..999),
                Session::new(read(file.clone())).rows(0..999),
                "{name}"
            );
        }
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let mut document = Document::with_size((1 << 30) + 1);
    assert!(document.missing().is_empty());
    assert_eq!(
        (codes(&mut document), document.sha256()),
        (vec!["file-too-large".to_owned()], None)
    );
}

#[test]
fn scaleform_keeps_its_signature_and_encryption_is_named() {
    let movie = packlens_fixtures::movie(10, 0, []);
    let cfx = [b"CFX", &packlens_fixtures::cws(&movie)[3..]].concat();
    assert_eq!(
        read(cfx).unpacked(),
        Some(&[b"GFX", &movie[3..]].concat()[..])
    );

    let mut encrypted = read([b"cWS", &movie[3..]].concat());
    assert_eq!(
        (codes(&mut encrypted), encrypted.unpacked()),
        (vec!["encrypted".to_owned()], None)
    );
}
