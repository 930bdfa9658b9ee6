//! The manual's lists come from the tables in the code. With `UPDATE_DOCS=1`, this writes them.

use std::fs;

use packlens_explorer::registry::FORMATS;
use packlens_swf::{ACTIONS, OPCODES, TAGS};

use crate::support::in_project;

fn table(columns: &[&str], rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.map(|row| format!("| {row} |\n")).collect();
    format!(
        "| {} |\n|{}\n{rows}",
        columns.join(" | "),
        "---|".repeat(columns.len())
    )
}

fn assert_current(name: &str, title: &str, body: &str) {
    let page = format!(
        "<!-- Generated from the code: UPDATE_DOCS=1 cargo test manual -->\n\n# {title}\n\n{body}"
    );
    assert_file_is(&format!("docs/reference/{name}"), &page);
}

fn assert_file_is(name: &str, text: &str) {
    let path = in_project(name);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, text).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == text,
        "{name} is out of date: UPDATE_DOCS=1 cargo test manual"
    );
}

#[test]
fn formats() {
    const START: &str = "<!-- Generated from the registry: UPDATE_DOCS=1 cargo test manual -->\n";
    const END: &str = "<!-- End of the generated table -->";
    let rows = FORMATS
        .iter()
        .map(|probe| format!("{} | {}", probe.name, probe.about));
    let formats = table(&["Format", "What Packlens does with it"], rows);
    let readme = fs::read_to_string(in_project("README.md")).unwrap();
    let (before, rest) = readme.split_once(START).unwrap();
    let (_, after) = rest.split_once(END).unwrap();
    assert_file_is(
        "README.md",
        &format!("{before}{START}\n{formats}\n{END}{after}"),
    );

    let rows = FORMATS
        .iter()
        .map(|probe| format!("{} | `{}`", probe.name, (probe.ids)().join("`, `")));
    assert_current(
        "formats.md",
        "Format ids",
        &table(&["Format", "Ids in JSON and in `scan`"], rows),
    );
}

#[test]
fn tags() {
    let rows = TAGS
        .iter()
        .map(|tag| format!("{} | {} | {}", tag.code, tag.name, tag.about));
    assert_current(
        "tags.md",
        "Tags",
        &table(&["Code", "Name", "Is or does"], rows),
    );
}

#[test]
fn instructions() {
    let actions = ACTIONS
        .iter()
        .map(|action| format!("0x{:02X} | {} | {}", action.code, action.name, action.about));
    let opcodes = OPCODES.iter().map(|opcode| {
        let operands: Vec<_> = opcode.operands.iter().map(|operand| operand.name).collect();
        format!(
            "0x{:02X} | {} | {} | {}",
            opcode.code,
            opcode.name,
            operands.join(", "),
            opcode.about
        )
    });
    let actions = table(&["Code", "Name", "Does"], actions);
    let opcodes = table(&["Code", "Name", "Operands", "Does"], opcodes);
    let body =
        format!("## AVM1: ActionScript 1 and 2\n\n{actions}\n## ABC: ActionScript 3\n\n{opcodes}");
    assert_current("instructions.md", "Instructions", &body);
}

#[test]
fn findings() {
    let mut kinds: Vec<_> = packlens_explorer::finding_kinds().collect();
    kinds.sort_by_key(|kind| (kind.severity, kind.code));
    let rows = kinds.iter().map(|kind| {
        format!(
            "`{}` | {} | {}",
            kind.code,
            format!("{:?}", kind.severity).to_lowercase(),
            kind.summary
        )
    });
    assert_current(
        "findings.md",
        "Findings",
        &table(&["Code", "Severity", "Given when"], rows),
    );
}
