//! The cursor's promise: however a walk is cut up, and whatever the index holds, it shows the same.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use packlens_cursor::{Audit, Index, Node, Observer, Outcome, Parser, Sink, Space, Trail, Visit, walk};
use packlens_forge::{generate, movie, sprite, tag};
use packlens_swf::{Container, Movie};

use crate::support::specimens;

#[derive(Default, PartialEq)]
struct Recorder(Vec<(String, u64)>);

impl Sink for Recorder {
    fn enter(&mut self, trail: &Trail, node: &Node) -> Visit {
        self.0.push((trail.to_string(), node.start));
        Visit::Enter
    }
}

fn parser(file: &[u8]) -> Box<Parser<'static>> {
    let movie = Movie::new(&Container::open(file, file.len()).unwrap(), None).unwrap();
    Box::new(move |c| movie.describe(c))
}

/// Walks in windows of `stride` bits. With `arriving`, the bytes past each window do not exist yet.
fn in_windows(file: &[u8], stride: u64, arriving: bool, index: &mut Index) -> (Audit, Recorder) {
    let (mut audit, mut recorder, parser) = (Audit::default(), Recorder::default(), parser(file));
    for start in (0..).step_by(stride as usize) {
        let end = start + stride;
        let known = if arriving { file.len().min(end.div_ceil(8) as usize) } else { file.len() };
        let space = Space { name: "movie", bytes: &file[..known], complete: !arriving || end > file.len() as u64 * 8 };
        walk(space, start..end, index, Observer::Sink(&mut recorder), &parser);
        if walk(space, start..end, index, Observer::Audit(&mut audit), &parser) == Outcome::Finished {
            break;
        }
    }
    (audit, recorder)
}

#[test]
fn pausing_anywhere_changes_nothing() {
    let long_sprite = movie(7, 0, sprite(1, 3, [tag(1, []), tag(9, [1])].concat().repeat(300)));
    let mut random = fastrand::Rng::with_seed(3);
    for whole in specimens().into_iter().chain([long_sprite]) {
        for round in 0..12 {
            let mut file = whole[..if round % 2 == 0 { whole.len() } else { random.usize(30..whole.len()) }].to_vec();
            for _ in 0..round / 2 {
                let place = random.usize(8..file.len());
                file[place] = random.u8(..);
            }
            let mut warm = Index::default();
            let straight = in_windows(&file, 1 << 40, false, &mut warm);
            for (stride, arriving) in [(if round < 2 { 8 } else { 104 }, true), (61, false), (4000, true)] {
                for index in [&mut Index::default(), &mut warm] {
                    let (audit, recorder) = in_windows(&file, stride, arriving, index);
                    assert_eq!(audit, straight.0, "round {round}, stride {stride}");
                    assert!(recorder == straight.1, "round {round}, stride {stride}");
                }
            }
        }
    }
}

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct CountingAllocator;

#[expect(unsafe_code, reason = "an allocator cannot be safe code")]
// SAFETY: both calls go to the system's allocator unchanged, and the counter itself never allocates.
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
    let file = generate::long_movie(1, 1_000_000, 4);
    let (mut audit, parser) = (Audit::default(), parser(&file));
    let before = ALLOCATIONS.get();
    walk(Space::whole("movie", &file), 0..u64::MAX, &mut Index::default(), Observer::Audit(&mut audit), &parser);
    let allocations = ALLOCATIONS.get() - before;
    assert!(audit.fields > 400_000 && (1..30).contains(&allocations), "{allocations} for {} fields", audit.fields);
}
