//! Tags and their fields.

use packlens_explorer::limits::{MAX_CHANGES, MAX_MATCHED_ITEMS};
use packlens_fixtures::{binary_data, cws, generate, long_tag, movie, sprite, tag};
use packlens_protocol::diff::StoredValue;

use super::{changes, line, lines, run};

fn of(tags: &[Vec<u8>]) -> Vec<u8> {
    movie(8, 1, tags.concat())
}

fn label(text: &str) -> Vec<u8> {
    tag(43, format!("{text}\0"))
}

#[test]
fn one_inserted_or_removed_tag_is_one_change_wherever_it_is() {
    let tags = [
        generate::shape(1, 20),
        label("a"),
        binary_data(2, "two"),
        tag(1, []),
        tag(1, []),
    ];
    for place in 0..=tags.len() {
        let mut more = tags.to_vec();
        more.insert(place, binary_data(9, "new"));
        let path = format!("movie/Tags/{place}/DefineBinaryData");
        assert_eq!(lines(&of(&tags), &of(&more)), [format!("+ {path}")]);
        assert_eq!(lines(&of(&more), &of(&tags)), [format!("- {path}")]);
    }
}

#[test]
fn a_changed_leaf_has_both_values_and_its_lengths_are_listed_on_request() {
    let [a, b] = ["old", "longer"].map(|text| of(&[sprite(1, 0, label(text))]));
    let path = "movie/Tags/0/DefineSprite/ControlTags/0/FrameLabel";
    let [change] = &changes(&a, &b)[..] else {
        panic!("{:?}", lines(&a, &b))
    };
    assert_eq!(line(change), format!("~ {path}/Name"));
    let values = [&change.a, &change.b].map(|part| part.clone().unwrap().value);
    assert_eq!(
        values,
        ["old", "longer"].map(|text| Some(StoredValue::Text(text.into())))
    );

    let all: Vec<_> = run(&a, &b, true).changes().iter().map(line).collect();
    assert_eq!(
        all,
        [
            "~ movie/Header/FileLength".to_owned(),
            "~ movie/Tags/0/DefineSprite/Header/Length".to_owned(),
            format!("~ {path}/Header/Length"),
            format!("~ {path}/Name"),
        ]
    );
}

#[test]
fn characters_are_matched_by_id_and_by_content() {
    let a = of(&[binary_data(1, "first"), binary_data(2, "second")]);
    let edited = of(&[
        binary_data(7, "other"),
        binary_data(1, "firsT"),
        binary_data(2, "seconD"),
    ]);
    assert_eq!(
        lines(&a, &edited),
        [
            "+ movie/Tags/0/DefineBinaryData",
            "~ movie/Tags/0/DefineBinaryData/Data",
            "~ movie/Tags/1/DefineBinaryData/Data"
        ]
    );
    let renumbered = of(&[
        binary_data(1, "other"),
        binary_data(2, "first"),
        binary_data(3, "second"),
    ]);
    let found = changes(&a, &renumbered);
    assert_eq!(line(&found[0]), "+ movie/Tags/0/DefineBinaryData");
    let ids: Vec<_> = found[1..]
        .iter()
        .map(|change| change.b.clone().unwrap().value)
        .collect();
    assert_eq!(ids, [2, 3].map(|id| Some(StoredValue::Integer(id))));
}

#[test]
fn a_moved_character_is_one_change() {
    let mut tags: Vec<_> = (1..6).map(|id| binary_data(id, [id as u8])).collect();
    let a = of(&tags);
    tags.rotate_left(1);
    let found = changes(&a, &of(&tags));
    assert_eq!(found.len(), 1);
    assert_eq!(found[0].note.as_deref(), Some("moved"));
}

#[test]
fn a_dependent_field_is_listed_when_nothing_explains_it() {
    let short = of(&[tag(43, "a\0"), label("b")]);
    let long = of(&[long_tag(43, "a\0"), label("c")]);
    assert_eq!(
        lines(&short, &long),
        [
            "~ movie/Tags/0/FrameLabel/Header/Length",
            "+ movie/Tags/0/FrameLabel/Header/LongLength",
            "~ movie/Tags/1/FrameLabel/Name"
        ]
    );
    let mut wrong_length = of(&[tag(43, "a\0"), label("c")]);
    wrong_length[4] += 1;
    assert_eq!(
        lines(&short, &wrong_length),
        [
            "~ movie/Header/FileLength",
            "~ movie/Tags/1/FrameLabel/Name"
        ]
    );
}

#[test]
fn a_movie_inside_a_movie_is_compared_by_its_fields() {
    let [a, b] = ["a", "b"].map(|text| of(&[binary_data(1, cws(&of(&[label(text)])))]));
    let data = "~ movie/Tags/0/DefineBinaryData/Data";
    assert_eq!(
        lines(&a, &b),
        [format!("{data}/movie/Tags/0/FrameLabel/Name")]
    );
    assert_eq!(lines(&a, &of(&[binary_data(1, of(&[label("a")]))])), [data]);
}

#[test]
fn lists_longer_than_a_window_stay_in_step() {
    let count = 2 * MAX_MATCHED_ITEMS + 1000;
    let mut tags: Vec<_> = (0..count)
        .map(|number| label(&number.to_string()))
        .collect();
    let a = of(&tags);
    tags.remove(count - 5);
    tags.splice(3..3, [tag(1, []), tag(1, [])]);
    assert_eq!(
        lines(&a, &of(&tags)),
        [
            "+ movie/Tags/3/ShowFrame".to_owned(),
            "+ movie/Tags/4/ShowFrame".to_owned(),
            format!("- movie/Tags/{}/FrameLabel", count - 5)
        ]
    );
}

#[test]
fn the_list_of_changes_ends_at_its_limit() {
    let comparison = run(&of(&[]), &of(&[tag(1, []).repeat(MAX_CHANGES + 1)]), false);
    assert!(comparison.is_cut_short());
    assert_eq!(comparison.changes().len(), MAX_CHANGES);
}

#[test]
fn a_long_insertion_is_found_in_a_longer_list() {
    let count = 2 * MAX_MATCHED_ITEMS;
    let frame = |number: usize| [label(&number.to_string()), tag(1, [])].concat();
    let mut frames: Vec<_> = (0..count / 2).map(frame).collect();
    let a = of(&frames);
    frames.splice(10..10, (count..count + 5000).map(frame));
    let found = lines(&a, &of(&frames));
    assert_eq!(found.len(), 10_000);
    assert!(found.iter().all(|line| line.starts_with('+')));
}
