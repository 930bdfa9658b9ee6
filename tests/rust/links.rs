//! Users keep links, so the lists in `tests/links` may only ever grow. With `UPDATE_DOCS=1`, new paths are added.

use std::collections::BTreeSet;
use std::fs;
use std::ops::ControlFlow;

use packlens_forge::cases;
use packlens_protocol::packets::PacketTarget;
use packlens_protocol::permalink::Permalink;
use packlens_protocol::{Located, Target};

use crate::support::{found, in_project, read, specimens, studied};

fn files_in(folder: &str) -> Vec<Vec<u8>> {
    fs::read_dir(in_project(folder)).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap()).collect()
}

#[test]
fn saved_links_lead_to_the_same_bytes() {
    let mut sessions: Vec<_> = files_in("web/samples").iter().map(|file| studied(file)).collect();
    for line in fs::read_to_string(in_project("tests/links/samples.tsv")).unwrap().lines().skip(1) {
        let (fragment, expected) = line.split_once('\t').unwrap();
        let link = Permalink::parse(fragment).unwrap().unwrap();
        let session =
            sessions.iter_mut().find_map(|session| link.is_for(&session.summary().sha256?).then_some(session)).unwrap();
        let bytes = match (link.path, link.packet.map(|number| session.locate_packet(&PacketTarget::Number(number)))) {
            (Some(path), _) => found(session, &Target::Path(path)).bytes,
            (_, Some(Located::Found(detail))) => detail.packet.output(),
            _ => panic!("{fragment} leads nowhere"),
        };
        assert_eq!(format!("{}\t{}", bytes.start, bytes.end), expected, "{fragment}");
    }
}

#[test]
fn no_path_is_lost_or_unlisted() {
    let cases = cases::all().into_iter().map(|case| fs::read(case.file).unwrap());
    let mut paths = BTreeSet::new();
    for file in cases.chain(specimens()).chain(files_in("web/samples")).chain(files_in("tests/cases/wrapped")) {
        let mut document = read(file);
        for root in document.roots() {
            _ = document.entries(&root, |entry| {
                // A name with its parent's is enough to notice a move, and keeps the list short.
                let names: Vec<_> =
                    entry.path.split('/').map(|part| if part.parse::<u32>().is_ok() { "#" } else { part }).collect();
                let parent = names[..names.len() - 1].iter().rposition(|&name| name != "#").unwrap_or(0);
                paths.insert(names[parent..].join("/"));
                ControlFlow::Continue(())
            });
        }
    }
    let list = in_project("tests/links/paths.txt");
    let listed: BTreeSet<_> = fs::read_to_string(&list).unwrap().lines().map(String::from).collect();
    assert_eq!(listed.difference(&paths).next(), None, "saved links may have this, so it has to keep working");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return fs::write(list, paths.into_iter().map(|path| path + "\n").collect::<String>()).unwrap();
    }
    assert_eq!(paths.difference(&listed).next(), None, "this is new; UPDATE_DOCS=1 adds it");
}
