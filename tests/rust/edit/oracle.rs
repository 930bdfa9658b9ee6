//! A movie as the `swf` crate reads it, as text that has no length and no offset in it. A jump names the
//! instruction that it lands on.

use std::fmt::Write;

use swf::avm1::types::Action;
use swf::avm2::types::Op;
use swf::extensions::ReadSwfExt;
use swf::{Swf, Tag};

const UNREADABLE: &str = "<unreadable>";

/// Each pair of words in which two movies differ. `None` if the crate does not read `old`.
pub fn differences(old: &[u8], new: &[u8]) -> Option<Vec<(String, String)>> {
    let old = swf::decompress_swf(old).ok()?;
    let old = swf::parse_swf(&old).ok()?;
    let new = swf::decompress_swf(new).unwrap();
    let new = swf::parse_swf(&new).unwrap();
    assert_eq!(old.tags.len(), new.tags.len());
    let differs: Vec<_> = old
        .tags
        .iter()
        .zip(&new.tags)
        .map(|(a, b)| a != b)
        .collect();
    let text = |mut movie: Swf| {
        let mut text = format!("{:?}", movie.header.swf_header());
        for (tag, _) in movie
            .tags
            .iter_mut()
            .zip(&differs)
            .filter(|(_, differs)| **differs)
        {
            write_tag(&mut text, tag, movie.header.version());
        }
        text
    };
    let words = |text: String| -> Vec<String> {
        let words = text.split(|c: char| " ,(){}[]\"".contains(c));
        words
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect()
    };
    let (old, new) = (words(text(old)), words(text(new)));
    if old.iter().any(|word| word == UNREADABLE) {
        return None;
    }
    // A string may be any number of words, so all between the first and the last difference is one.
    if old.len() != new.len() {
        let same = |a: &(&String, &String)| a.0 == a.1;
        let head = old.iter().zip(&new).take_while(same).count();
        let tail = old[head..]
            .iter()
            .rev()
            .zip(new[head..].iter().rev())
            .take_while(same)
            .count();
        let middle = |words: &[String]| words[head..words.len() - tail].join(" ");
        return Some(vec![(middle(&old), middle(&new))]);
    }
    Some(old.into_iter().zip(new).filter(|(a, b)| a != b).collect())
}

fn write_tag(text: &mut String, tag: &mut Tag, version: u8) {
    let mut scripts = Vec::new();
    match tag {
        Tag::DoAction(script) => scripts.push(*script),
        Tag::DoInitAction { id, action_data } => {
            _ = write!(text, " {id}");
            scripts.push(*action_data);
        }
        Tag::DoAbc(data) => write_abc(text, data),
        Tag::DoAbc2(abc) => {
            _ = write!(text, " {:?} {:?}", abc.flags, abc.name);
            write_abc(text, abc.data);
        }
        Tag::DefineSprite(sprite) => {
            _ = write!(text, " {} {}", sprite.id, sprite.num_frames);
            for tag in &mut sprite.tags {
                write_tag(text, tag, version);
            }
        }
        Tag::DefineButton(button) | Tag::DefineButton2(button) => {
            scripts.extend(
                button
                    .actions
                    .iter_mut()
                    .map(|action| std::mem::take(&mut action.action_data)),
            );
            _ = write!(text, " {button:?}");
        }
        Tag::PlaceObject(place) => {
            let handlers = place
                .clip_actions
                .iter_mut()
                .flat_map(|actions| &mut actions.records);
            scripts.extend(handlers.map(|handler| std::mem::take(&mut handler.action_data)));
            _ = write!(text, " {place:?}");
        }
        _ => _ = write!(text, " {tag:?}"),
    }
    for script in scripts {
        write_script(text, script, version);
    }
}

fn write_script(text: &mut String, script: &[u8], version: u8) {
    let mut reader = swf::avm1::read::Reader::new(script, version);
    let mut starts = vec![0];
    let mut actions = Vec::new();
    while !reader.as_slice().is_empty()
        && let Ok(action) = reader.read_action()
    {
        actions.push(action);
        starts.push((script.len() - reader.as_slice().len()) as i64);
    }
    for (mut action, end) in actions.into_iter().zip(&starts[1..]) {
        let mut take_jump = |offset: &mut i16| {
            _ = write!(
                text,
                " {:?}",
                starts.binary_search(&(end + i64::from(std::mem::take(offset))))
            );
        };
        let bodies = match &mut action {
            Action::If(jump) => {
                take_jump(&mut jump.offset);
                Vec::new()
            }
            Action::Jump(jump) => {
                take_jump(&mut jump.offset);
                Vec::new()
            }
            Action::DefineFunction(function) => vec![&mut function.actions],
            Action::DefineFunction2(function) => vec![&mut function.actions],
            Action::With(with) => vec![&mut with.actions],
            Action::Try(block) => {
                let catch = block.catch_body.as_mut().map(|(_, body)| body);
                [&mut block.try_body]
                    .into_iter()
                    .chain(catch)
                    .chain(&mut block.finally_body)
                    .collect()
            }
            _ => Vec::new(),
        };
        for body in bodies {
            write_script(text, std::mem::take(body), version);
        }
        _ = write!(text, " {action:?}");
    }
}

fn write_abc(text: &mut String, data: &[u8]) {
    let Ok(mut abc) = swf::avm2::read::Reader::new(data).read() else {
        return text.extend([" ", UNREADABLE]);
    };
    for string in std::mem::take(&mut abc.constant_pool.strings) {
        _ = write!(text, " {:?}", String::from_utf8_lossy(&string));
    }
    for body in &mut abc.method_bodies {
        let code = std::mem::take(&mut body.code);
        let mut reader = swf::avm2::read::Reader::new(&code);
        let mut starts = vec![0];
        let mut ops = Vec::new();
        while !reader.as_slice().is_empty()
            && let Ok(op) = reader.read_op()
        {
            ops.push(op);
            starts.push((code.len() - reader.as_slice().len()) as i64);
        }
        let landing = |offset: i64| format!(" {:?}", starts.binary_search(&offset));
        for (op, ends) in ops.iter().zip(starts.windows(2)) {
            let line = format!(" {op:?}");
            match (op, line.split_once(" { offset: ")) {
                (Op::LookupSwitch(switch), _) => {
                    let cases = switch.case_offsets.iter().chain([&switch.default_offset]);
                    text.extend(cases.map(|&offset| landing(ends[0] + i64::from(offset))));
                }
                (_, Some((name, offset))) => {
                    let offset: i64 = offset.trim_end_matches(" }").parse().unwrap();
                    text.extend([name, &landing(ends[1] + offset)]);
                }
                _ => text.push_str(&line),
            }
        }
        for handler in &mut body.exceptions {
            let offsets = [
                &mut handler.from_offset,
                &mut handler.to_offset,
                &mut handler.target_offset,
            ];
            text.extend(offsets.map(|offset| landing(std::mem::take(offset).into())));
        }
    }
    _ = write!(text, " {abc:?}");
}
