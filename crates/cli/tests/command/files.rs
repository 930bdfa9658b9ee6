//! How the command treats the file system: links, names, permissions and signals.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use packlens_fixtures::{binary_data, cws, movie};

use crate::support::{contents, folder_with, run};

#[test]
fn an_input_is_not_replaced_by_any_route() {
    let packed = cws(&movie(9, 0, []));
    let folder = folder_with(&[("d/a.swf", &packed)]);
    symlink("d", folder.path().join("link")).unwrap();
    for out in ["new/../d", "new/deeper/../../d/", "new/../link", "link"] {
        let unpack = run(&folder, &format!("unpack d -o {out} --force"));
        assert!(
            unpack.status == 2 && unpack.stderr.contains("also an input"),
            "{out}: {}",
            unpack.stderr
        );
        assert_eq!(
            contents(&folder, "d/a.swf").as_ref(),
            Some(&packed),
            "{out}"
        );
    }
    assert_eq!(run(&folder, "unpack d -o new/../other").status, 0);
    assert_eq!(
        contents(&folder, "new/../other/a.swf"),
        Some(movie(9, 0, []))
    );
}

#[test]
fn inputs_of_the_same_name_are_extracted_to_different_folders() {
    let first = movie(9, 0, binary_data(1, "first"));
    let second = movie(9, 0, binary_data(2, "second"));
    let folder = folder_with(&[("a/game.swf", &first), ("b/game.swf", &second)]);
    for (inputs, out) in [("a/game.swf b/game.swf", "files"), ("a b", "folders")] {
        assert_eq!(
            run(&folder, &format!("extract {inputs} -o {out}")).status,
            0
        );
        assert_eq!(
            contents(&folder, &format!("{out}/game.swf/data/1.bin")),
            Some(b"first".into())
        );
        assert_eq!(
            contents(&folder, &format!("{out}/game.swf-2/data/2.bin")),
            Some(b"second".into())
        );
    }
}

#[test]
fn links_to_folders_are_followed_or_named() {
    let plain = movie(9, 0, []);
    let folder = folder_with(&[("in/sub/a.swf", &plain), ("elsewhere/b.swf", &plain)]);
    for (link, target) in [
        ("in/out", "../elsewhere"),
        ("in/same", "sub"),
        ("in/up", ".."),
        ("elsewhere/back", "../in"),
    ] {
        symlink(target, folder.path().join(link)).unwrap();
    }
    let check = run(&folder, "check in --json");
    let files: Vec<_> = check
        .lines()
        .iter()
        .map(|line| line["file"].clone())
        .collect();
    assert_eq!(files, ["in/out/b.swf", "in/sub/a.swf"]);
    for link in ["in/same", "in/up", "in/out/back"] {
        assert!(
            check.stderr.contains(&format!("{link} is skipped")),
            "{}",
            check.stderr
        );
    }

    symlink("nowhere", folder.path().join("in/broken")).unwrap();
    let check = run(&folder, "check in");
    assert!(
        check.status == 2 && check.stderr.contains("cannot read in/broken"),
        "{}",
        check.stderr
    );
}

#[test]
fn names_that_are_not_utf8_stay_apart() {
    let folder = folder_with(&[]);
    for name in [b"caf\xE8", b"caf\xE9"] {
        fs::write(
            folder.path().join(OsStr::from_bytes(name)),
            movie(9, 0, binary_data(1, "some long text")),
        )
        .unwrap();
    }
    for call in ["check .", "scan .", "strings .", "find some . --as text"] {
        let files: Vec<_> = run(&folder, &format!("{call} --json"))
            .lines()
            .iter()
            .map(|line| line["file"].clone())
            .collect();
        assert_eq!(files, [r"./caf\xE8", r"./caf\xE9"], "{call}");
    }
}

#[test]
fn a_replaced_file_keeps_its_permissions() {
    for mode in [0o600, 0o664] {
        let folder = folder_with(&[("a.swf", &movie(9, 0, [])), ("out", b"old")]);
        let out = folder.path().join("out");
        fs::set_permissions(&out, PermissionsExt::from_mode(mode)).unwrap();
        assert_eq!(run(&folder, "unpack a.swf -o out --force").status, 0);
        assert_eq!(out.metadata().unwrap().mode() & 0o777, mode);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_leaves_no_draft() {
    let large = movie(9, 0, binary_data(1, vec![0; 100 << 20]));
    let folder = folder_with(&[("a.swf", &large)]);
    for signal in [Signal::SIGTERM, Signal::SIGHUP] {
        let out = folder.path().join(signal.as_str());
        let names = || {
            fs::read_dir(&out)
                .into_iter()
                .flatten()
                .map(|entry| entry.unwrap().file_name())
                .collect::<Vec<_>>()
        };
        // Its second input never comes, so only the signal can end it. If the tests run under
        // nohup, `env` keeps the command from inheriting that.
        let mut child = Command::new("env")
            .args(["--default-signal", env!("CARGO_BIN_EXE_packlens")])
            .args(["unpack", "a.swf", "-", "-o", signal.as_str()])
            .current_dir(&folder)
            .stdin(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let _input = child.stdin.take();
        while names().is_empty() {
            std::thread::yield_now();
        }
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal as i32));
        assert_eq!(names(), ["a.swf"]);
    }
}

#[test]
fn nohup_still_protects_the_command() {
    let folder = folder_with(&[("a.swf", &movie(9, 0, []))]);
    let mut nohup = Command::new("nohup");
    nohup
        .arg(env!("CARGO_BIN_EXE_packlens"))
        .args(["unpack", "a.swf", "-", "-o", "out"])
        .current_dir(&folder);
    let mut child = nohup
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while contents(&folder, "out/a.swf").is_none() {
        std::thread::yield_now();
    }
    kill(Pid::from_raw(child.id() as i32), Signal::SIGHUP).unwrap();
    // Waiting closes its second input, which is then reported as empty.
    assert_eq!(child.wait().unwrap().code(), Some(1));
}
