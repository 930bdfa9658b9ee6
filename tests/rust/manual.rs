//! The manual's lists come from the tables in the code. With `UPDATE_DOCS=1`, this writes them.

use std::fs;

use packlens_swf::{ACTIONS, OPCODES, TAGS};

use crate::support::in_project;

fn table(columns: &[&str], rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.map(|row| format!("| {row} |\n")).collect();
    format!("| {} |\n|{}\n{rows}", columns.join(" | "), "---|".repeat(columns.len()))
}

fn assert_current(name: &str, title: &str, body: &str) {
    let path = in_project("docs/reference").join(name);
    let page = format!("<!-- Generated from the code: UPDATE_DOCS=1 cargo test manual -->\n\n# {title}\n\n{body}");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page, "{name} is out of date; its first line says how to write it");
}

#[test]
fn tags() {
    let rows = TAGS.iter().map(|tag| format!("{} | {} | {}", tag.code, tag.name, tag.about));
    assert_current("tags.md", "Tags", &table(&["Code", "Name", "Is or does"], rows));
}

#[test]
fn instructions() {
    let actions = ACTIONS.iter().map(|action| format!("0x{:02X} | {} | {}", action.code, action.name, action.about));
    let opcodes = OPCODES.iter().map(|opcode| {
        let operands: Vec<_> = opcode.operands.iter().map(|operand| operand.name).collect();
        format!("0x{:02X} | {} | {} | {}", opcode.code, opcode.name, operands.join(", "), opcode.about)
    });
    let (actions, opcodes) =
        (table(&["Code", "Name", "Does"], actions), table(&["Code", "Name", "Operands", "Does"], opcodes));
    let body = format!("## AVM1: ActionScript 1 and 2\n\n{actions}\n## ABC: ActionScript 3\n\n{opcodes}");
    assert_current("instructions.md", "Instructions", &body);
}

#[test]
fn findings() {
    let mut kinds: Vec<_> = packlens_explorer::finding_kinds().collect();
    kinds.sort_by_key(|kind| (kind.severity, kind.code));
    let rows = kinds
        .iter()
        .map(|kind| format!("`{}` | {} | {}", kind.code, format!("{:?}", kind.severity).to_lowercase(), kind.summary));
    assert_current("findings.md", "Findings", &table(&["Code", "Severity", "Given when"], rows));
}
