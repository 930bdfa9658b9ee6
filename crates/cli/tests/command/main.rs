//! The command, run as a user runs it.

#[cfg(target_os = "linux")]
mod collections;
mod diff;
mod files;
mod limits;
mod render;
mod set;
mod support;
mod wrappers;

use std::fs;
use std::io::Write;
use std::process::Command;

use packlens_fixtures::specimens::action;
use packlens_fixtures::{Writer, binary_data, cases, cws, generate, movie, tag};
use serde_json::{Value, json};

use crate::support::{command, contents, folder_with, run};

#[test]
fn every_case_holds() {
    for case in cases::all() {
        let name = case.file.display();
        let folder = folder_with(&[("in", &fs::read(&case.file).unwrap())]);
        assert_eq!(
            run(&folder, "unpack in -o out").status,
            case.status,
            "{name}"
        );
        assert!(case.accepts(contents(&folder, "out").as_deref()), "{name}");

        let check = run(&folder, "check in --json");
        let findings = check.lines()[0]["findings"].as_array().unwrap().clone();
        let codes: Vec<_> = findings
            .iter()
            .map(|finding| finding["code"].as_str().unwrap().to_owned())
            .collect();
        assert_eq!(
            (check.status, &codes),
            (case.status, &case.findings),
            "{name}"
        );
        let told = run(
            &folder,
            if codes.is_empty() {
                "fields in"
            } else {
                "check in"
            },
        )
        .text();
        assert!(told.contains(&case.says), "{name}: {told}");
    }
}

#[test]
fn json_has_the_documented_keys() {
    let folder = folder_with(&[("empty", b""), ("a.swf", &movie(7, 0, tag(9, [1, 2, 3])))]);
    let empty = json!({
        "file": "empty", "format": "unknown", "size": 0, "unpacked_size": null, "fields": 0, "unparsed_bytes": 0,
        "sha256": "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
        "findings": [
            { "code": "empty", "severity": "error", "count": 1, "path": "file", "offset": 0, "message": "The file is empty." }
        ],
    });
    assert_eq!(run(&folder, "check empty --json").lines(), [empty]);

    let header = "movie/Tags/0/SetBackgroundColor/Header";
    let expected = [
        json!({ "path": format!("{header}/Code"), "space": "movie", "bits": [[168, 170], [176, 184]], "value": 9 }),
        json!({ "path": format!("{header}/Length"), "space": "movie", "bits": [[170, 176]], "value": 3 }),
    ];
    assert_eq!(
        run(&folder, &format!("fields a.swf {header} --json")).lines(),
        expected
    );
    assert_eq!(run(&folder, "fields a.swf movie/Nothing").status, 2);
}

#[test]
fn folders_are_walked_and_one_bad_file_stops_nothing() {
    let plain = movie(7, 0, []);
    let folder = folder_with(&[
        ("in/a.txt", b"hello"),
        ("in/sub/B.SWF", &cws(&plain)),
        ("in/z", &cws(&plain)),
    ]);
    assert_eq!(run(&folder, "unpack in -o out").status, 1);
    let written = ["out/a.txt", "out/sub/B.SWF", "out/z"].map(|name| contents(&folder, name));
    assert_eq!(written, [None, Some(plain.clone()), Some(plain)]);

    let check = run(&folder, "check missing in --json");
    assert_eq!((check.status, check.lines().len()), (2, 3));
    assert!(check.stderr.contains("cannot read missing"));
}

#[test]
fn nothing_is_overwritten_unasked_and_an_input_never() {
    let first = movie(7, 0, []);
    let second = movie(8, 0, []);
    let folder = folder_with(&[
        ("a/x", &cws(&first)),
        ("b/x", &cws(&second)),
        ("old", b"old"),
    ]);
    assert_eq!(
        (
            run(&folder, "unpack a/x -o old").status,
            contents(&folder, "old")
        ),
        (2, Some(b"old".to_vec()))
    );
    assert_eq!(
        (
            run(&folder, "unpack a/x -o old --force").status,
            contents(&folder, "old")
        ),
        (0, Some(first.clone()))
    );
    for call in [
        "unpack a/x -o b/../a/x --force",
        "unpack a -o a --force",
        "unpack b/x a/x -o a --force",
    ] {
        assert_eq!(
            (run(&folder, call).status, contents(&folder, "a/x")),
            (2, Some(cws(&first))),
            "{call}"
        );
    }
    let redirected = command(&folder, "unpack - -o a/x --force")
        .stdin(fs::File::open(folder.path().join("a/x")).unwrap())
        .output();
    assert_eq!(
        (redirected.unwrap().status.code(), contents(&folder, "a/x")),
        (Some(2), Some(cws(&first)))
    );
    assert_eq!(
        (
            run(&folder, "unpack a/x b/x -o both --force").status,
            contents(&folder, "both/x")
        ),
        (2, Some(first))
    );
}

#[test]
fn pipes_work_in_both_directions() {
    let plain = generate::long_movie(1, 300_000, 10);
    let folder = folder_with(&[("a.swf", &plain)]);
    let mut unpack = command(&folder, "unpack - -o -").spawn().unwrap();
    unpack
        .stdin
        .take()
        .unwrap()
        .write_all(&cws(&plain))
        .unwrap();
    assert!(unpack.wait_with_output().unwrap().stdout == plain);

    for (call, status) in [
        ("fields a.swf", 0),
        ("find --as field Version a.swf", 0),
        ("unpack a.swf -o -", 2),
    ] {
        let mut child = command(&folder, call).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr.is_empty()),
            (Some(status), status == 0),
            "{call}"
        );
    }
}

#[test]
fn text_from_a_file_cannot_steer_a_terminal() {
    let label = "\x1B]0;x\x07\u{9B}2J\u{202E}";
    let folder = folder_with(&[(
        "a\u{202E}",
        &movie(7, 0, tag(43, Writer::new().string(label))),
    )]);
    for call in [
        "fields a\u{202E}",
        "fields a\u{202E} --json",
        "check .",
        "check . --json",
    ] {
        assert!(
            !run(&folder, call)
                .text()
                .contains(['\x1B', '\x07', '\u{9B}', '\u{202E}']),
            "{call}"
        );
    }
    assert_eq!(
        run(
            &folder,
            "fields a\u{202E} movie/Tags/0/FrameLabel/Name --json"
        )
        .lines()[0]["value"],
        label
    );
}

#[test]
fn a_packed_file_unpacks_to_what_went_in() {
    let text = generate::text(1, 30_000);
    let folder = folder_with(&[("in", &text), ("empty", b"")]);
    let packed = run(&folder, "pack in --as PAK -o in.Pak");
    assert!(
        packed.status == 0 && packed.stderr.contains("can be unpacked in place"),
        "{}",
        packed.stderr
    );
    assert!(run(&folder, "unpack in.Pak -o -").stdout == text);
    assert_eq!(
        (
            run(&folder, "pack empty --as pak -o out").status,
            contents(&folder, "out")
        ),
        (2, None)
    );
}

#[test]
fn a_movie_converts_and_lists_its_packets() {
    let plain = movie(9, 1, tag(1, []).repeat(40));
    let folder = folder_with(&[("in", &cws(&plain)), ("text", b"no movie")]);
    let packed = run(&folder, "pack in --as zws --lc 0 --pb 1 -o z");
    assert!(
        packed.status == 0 && packed.stderr.contains("expect 13"),
        "{}",
        packed.stderr
    );
    assert_eq!(
        (
            contents(&folder, "z").unwrap()[12],
            run(&folder, "pack z --as fws -o -").stdout
        ),
        (45, plain.clone())
    );
    for (call, status) in [
        ("pack text --as cws -o o", 1),
        ("pack in --as zws --lc 9 -o o", 2),
        ("pack in --as cws --lc 1 -o o", 2),
        ("packets text", 1),
    ] {
        assert_eq!(
            (run(&folder, call).status, contents(&folder, "o")),
            (status, None),
            "{call}"
        );
    }

    let mut packets = run(&folder, "packets z --json").lines();
    for packet in packets.iter_mut() {
        assert!(packet["cost"].take().as_f64().unwrap() > 0.0);
    }
    let line = |kind, offset, length, bytes: Value| json!({ "kind": kind, "offset": offset, "length": length, "distance": null, "cost": null, "bytes": bytes });
    assert_eq!(
        [&packets[0], packets.last().unwrap()],
        [
            &line("literal", 8, 1, json!("78")),
            &line("end", plain.len(), 0, json!(null))
        ]
    );
}

#[test]
fn a_scan_lists_files_in_order_with_totals() {
    let [large, small] = [300_000, 900].map(|size| generate::long_movie(1, size, 50));
    let folder = folder_with(&[
        ("d/a", &cws(&large)),
        ("d/b", &[0, 1, 0, 1]),
        ("d/c", &cws(&small)),
    ]);
    let lines = run(&folder, "scan d --json").lines();
    let columns = |key: &str| {
        lines
            .iter()
            .map(|line| line[key].clone())
            .collect::<Value>()
    };
    assert_eq!(
        (columns("format"), columns("checksum")),
        (json!(["cws", "unknown", "cws"]), json!([true, null, true]))
    );
    assert_eq!(
        (columns("unpacked_size"), &lines[1]["entropy"]),
        (json!([large.len(), null, small.len()]), &json!(1.0))
    );
    assert!(run(&folder, "scan d").text().contains("3 files, 2 packed"));
}

#[test]
fn a_collection_is_swept_searched_and_extracted() {
    let inner = movie(
        8,
        0,
        tag(
            12,
            action(
                0x83,
                Writer::new().string("http://a.example/\x1b[m").string(""),
            ),
        ),
    );
    let folder = folder_with(&[
        ("in/a.swf", &cws(&movie(9, 0, binary_data(1, &inner)))),
        ("in/b.swf", &movie(9, 0, [])),
    ]);
    let path = "movie/Tags/0/DefineBinaryData/Data/movie/Tags/0/DoAction/Actions/0/UrlString";
    assert_eq!(
        run(&folder, "strings --urls in").text(),
        format!("in/a.swf\t{path}\thttp://a.example/\\u{{1b}}[m\n")
    );
    assert!(run(&folder, "strings in").text().ends_with("\\u{1b}[m\n"));
    assert_eq!(
        run(&folder, "find A.EXAMPLE in --json").lines()[1]["path"],
        path
    );
    assert_eq!(
        run(&folder, &format!("fields in/a.swf {path} --json")).lines()[0]["path"],
        path
    );
    assert!(
        run(&folder, "find 12 in")
            .stderr
            .contains("could also mean the text “12” (--as text)")
    );
    assert_eq!(run(&folder, "find xyz in --as hex").status, 2);

    assert_eq!(run(&folder, "extract in -o out").status, 0);
    assert_eq!(
        contents(&folder, "out/a.swf/embedded/1-movie.swf"),
        Some(inner)
    );
    assert!(
        contents(
            &folder,
            "out/a.swf/embedded/1-movie.swf-files/scripts/1-frame-1.txt"
        )
        .is_some()
    );
    assert_eq!(run(&folder, "extract in -o out").status, 2);
}

#[test]
fn a_repair_lists_its_changes() {
    let whole = movie(9, 0, tag(9, [1, 2, 3]));
    let folder = folder_with(&[("cut.swf", &whole[..whole.len() - 3])]);
    let repair = run(&folder, "unpack cut.swf --repair -o -");
    assert!(
        repair.stdout == movie(9, 0, [])
            && repair
                .stderr
                .contains("repair: Dropped the SetBackgroundColor tag")
    );
}

#[test]
fn shells_get_completions() {
    assert!(run(".", "completions bash").text().contains("--repair"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_and_ctrl_c_are_reported() {
    let folder = folder_with(&[("a.swf", &movie(9, 0, []))]);
    let full = run(&folder, "unpack a.swf -o /dev/full");
    assert!(
        full.status == 2 && full.stderr.contains("No space left"),
        "{}",
        full.stderr
    );
    for call in [
        "scan a.swf",
        "check a.swf",
        "fields a.swf",
        "completions bash",
    ] {
        let status = command(&folder, call)
            .stdout(fs::File::create("/dev/full").unwrap())
            .output()
            .unwrap()
            .status;
        assert_eq!(status.code(), Some(2), "{call}");
    }

    // It waits for its second input when the signal comes.
    let mut child = command(&folder, "unpack a.swf - -o out").spawn().unwrap();
    let _input = child.stdin.take();
    while contents(&folder, "out/a.swf").is_none() {
        std::thread::yield_now();
    }
    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.code() == Some(130)
            && String::from_utf8_lossy(&output.stderr).contains("interrupted")
    );
    assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 1);
}

#[test]
fn a_projector_is_as_sound_as_its_movie() {
    let whole = cws(&movie(7, 0, binary_data(1, generate::text(1, 3000))));
    let projector = |movie: &[u8]| {
        [
            b"MZ",
            movie,
            &0xFA12_3456_u32.to_le_bytes(),
            &(movie.len() as u32).to_le_bytes(),
        ]
        .concat()
    };
    let folder = folder_with(&[
        ("good", &projector(&whole)),
        ("cut", &projector(&whole[..whole.len() / 2])),
    ]);
    let cut = run(&folder, "check cut");
    assert_eq!((run(&folder, "check good").status, cut.status), (0, 1));
    assert!(
        cut.text().contains("[stream-cut] at file/Movie/file/"),
        "{}",
        cut.text()
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_stream_that_finds_no_memory_does_not_pass() {
    let stream = vec![0xFF; 8_000_000];
    let header = [stream.len() as u32, 600_000_000, 0].map(u32::to_be_bytes);
    let folder = folder_with(&[("in", &[header.as_flattened(), &stream].concat())]);
    for arguments in ["check in", "unpack in -o out"] {
        let script = format!("ulimit -v 400000 && \"$0\" {arguments} 2>&1");
        let mut shell = Command::new("sh");
        let output = shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_packlens")])
            .current_dir(&folder)
            .output()
            .unwrap();
        let told = String::from_utf8(output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(1), "{told}");
        assert!(
            told.contains("There is no memory for 600,000,000 bytes"),
            "{told}"
        );
    }
    assert_eq!(contents(&folder, "out"), None);
}
