//! The cursor's promise: however a walk is cut up, and whatever the index holds, it shows the same.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use packlens_cursor::{
    Diagnostics, Findings, Index, Node, NodeKind, Observer, Outcome, Parser, PathStack, Space,
    Visit, Visitor, walk,
};
use packlens_fixtures::{generate, movie, specimens, sprite, tag};
use packlens_swf::{Catalog, Container, Movie};

use crate::support::specimens;

#[derive(Default)]
struct Recorder(Vec<(String, u64)>);

impl Visitor for Recorder {
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit {
        // These depend on what validation has cataloged so far.
        if let NodeKind::Overlay = node.kind {
            return Visit::Skip;
        }
        self.0.push((stack.to_string(), node.start));
        Visit::Enter
    }
}

fn parser<'c>(file: &[u8], catalog: &'c Catalog) -> Box<Parser<'c>> {
    let movie = Movie::new(
        &Container::open(file).unwrap(),
        None,
        encoding_rs::WINDOWS_1252,
        catalog,
    )
    .unwrap();
    Box::new(move |c| movie.describe(c))
}

#[derive(Debug, PartialEq)]
struct Seen {
    nodes: Vec<(String, u64)>,
    totals: (u64, u64, usize),
    findings: Findings,
}

/// Walks in windows of `stride` bits. With `arriving`, the bytes past each window do not exist yet.
fn in_windows(file: &[u8], stride: u64, arriving: bool, index: &mut Index) -> Seen {
    let mut diagnostics = Diagnostics::default();
    let mut recorder = Recorder::default();
    let catalog = Catalog::default();
    let parser = parser(file, &catalog);
    for start in (0..).step_by(stride as usize) {
        let end = start + stride;
        let known = if arriving {
            file.len().min(end.div_ceil(8) as usize)
        } else {
            file.len()
        };
        let space = Space {
            name: "movie",
            bytes: &file[..known],
            complete: !arriving || end > file.len() as u64 * 8,
        };
        walk(
            space,
            start..end,
            index,
            Observer::Visitor(&mut recorder),
            &parser,
        );
        if walk(
            space,
            start..end,
            index,
            Observer::Diagnostics(&mut diagnostics),
            &parser,
        ) == Outcome::Finished
        {
            break;
        }
    }
    Seen {
        nodes: recorder.0,
        totals: (
            diagnostics.fields,
            diagnostics.unparsed_bits,
            diagnostics.compressed_fields.len(),
        ),
        findings: diagnostics.findings,
    }
}

#[test]
fn pausing_anywhere_changes_nothing() {
    let long_sprite = movie(
        7,
        0,
        sprite(1, 3, [tag(1, []), tag(9, [1])].concat().repeat(300)),
    );
    let mut random = fastrand::Rng::with_seed(3);
    for whole in specimens().into_iter().chain([long_sprite]) {
        for round in 0..30 {
            let mut file = whole[..if round % 2 == 0 {
                whole.len()
            } else {
                random.usize(30..whole.len())
            }]
                .to_vec();
            for _ in 0..round / 4 {
                let place = random.usize(8..file.len());
                file[place] = random.u8(..);
            }
            let mut warm = Index::default();
            let straight = in_windows(&file, 1 << 40, false, &mut warm);
            for (stride, arriving) in [
                (if round < 2 { 8 } else { 104 }, true),
                (61, false),
                (4000, true),
            ] {
                for index in [&mut Index::default(), &mut warm] {
                    let Seen {
                        nodes,
                        totals,
                        findings,
                    } = in_windows(&file, stride, arriving, index);
                    assert_eq!(
                        (totals, &findings),
                        (straight.totals, &straight.findings),
                        "round {round}, stride {stride}"
                    );
                    assert!(nodes == straight.nodes, "round {round}, stride {stride}");
                }
            }
        }
    }
}

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct CountingAllocator;

#[expect(unsafe_code, reason = "an allocator cannot be safe code")]
// SAFETY: both calls go to the system's allocator unchanged, and the counter itself never
// allocates.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[test]
fn checking_allocates_nothing_per_field() {
    let allocations = |copies: usize| {
        let code = specimens::every_instruction().repeat(copies);
        let script = tag(12, specimens::every_action()).repeat(copies);
        let file = movie(
            7,
            0,
            [
                tag(72, specimens::abc_with_code(&code)),
                generate::shape(1, 50 * copies),
                script,
            ]
            .concat(),
        );
        let mut diagnostics = Diagnostics::default();
        let catalog = Catalog::default();
        let parser = parser(&file, &catalog);
        let before = ALLOCATIONS.get();
        walk(
            Space::whole("movie", &file),
            0..u64::MAX,
            &mut Index::default(),
            Observer::Diagnostics(&mut diagnostics),
            &parser,
        );
        (diagnostics.fields, ALLOCATIONS.get() - before)
    };
    // What does grow is a page of bits for every 4 KiB of code, and the doubling of a few lists.
    let (fields, allocations) = allocations(1000);
    assert!(
        fields > 700_000 && (1..fields / 2000).contains(&allocations),
        "{allocations} for {fields} fields"
    );
}
