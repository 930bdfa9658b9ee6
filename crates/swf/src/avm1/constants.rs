//! Constant pools: the strings that Push refers to by number.

use std::cell::RefCell;
use std::collections::HashMap;

use packlens_cursor::{Count, Cursor, Link, Mark, Meaning, Mode, Parse, Text};

use super::block::{Effect, Scope};
use crate::events::{Event, Referent, emit_detail};
use crate::findings::DOUBTFUL_CONSTANT;

/// The cache has the offset of one in this many strings.
const STRINGS_IN_A_GROUP: usize = 16;
/// The cache starts afresh when it has this many pools.
const POOLS_KEPT: usize = 1 << 16;

/// The strings of a ConstantPool action.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pool {
    start: u32,
    size: u16,
    count: u16,
}

impl Pool {
    pub const NONE: Self = Self {
        start: 0,
        size: 0,
        count: 0,
    };
}

/// For each pool that a label has used, the offset of each group of its strings. Jumps can change
/// the pool from one action to the next, so one pool would not do.
#[derive(Default)]
pub(crate) struct PoolCache(RefCell<HashMap<Pool, Vec<u32>>>);

pub(super) fn constant_pool(c: &mut Cursor, scope: Scope) -> Parse<Effect> {
    let count = c.field("Count", "How many strings follow.").u16()?;
    c.label(|| Count(count, "string").to_string());
    if scope.pool != Pool::NONE {
        c.report(DOUBTFUL_CONSTANT, || "This script has had a pool already. Where paths with different pools meet, constants are shown from one of them.".to_owned());
    }
    let start = c.offset();
    c.repeat(
        "ConstantPool",
        "The strings, by the numbers that Push refers to them with.",
        count,
        |c, index| {
            let offset = c.offset() as usize;
            scope.string(
                c,
                "String",
                "A string that Push can refer to by its number.",
            )?;
            scope.movie.emit(c, || {
                Event::Definition(Referent::Constant(start as u32, index as u16), offset)
            });
            Ok(())
        },
    )?;
    Ok(Effect::Pool(Pool {
        start: start as u32,
        size: (c.offset() - start) as u16,
        count,
    }))
}

/// Checks the index of a constant that is pushed, and returns it.
pub(super) fn check(c: &mut Cursor<impl Mode>, scope: Scope, index: u16) -> u16 {
    emit_detail(scope.movie.sink, c, || {
        Event::Use(
            Referent::Constant(scope.pool.start, index),
            c.offset() as usize - 1,
        )
    });
    if index >= scope.pool.count {
        c.report(DOUBTFUL_CONSTANT, || {
            format!(
                "Constant {index} is in no pool that this script sets before it. An earlier script may have left one."
            )
        });
    }
    index
}

/// The label of the constant with this index.
pub(super) fn constant(data: &[u8], scope: Scope, index: u16) -> Meaning {
    let string = |start: u32| -> Option<(Text, u32)> {
        let text = Mark::from(data).at(start).read(|c| scope.string(c, "", ""));
        Some((text?, start))
    };
    let cache = &scope.movie.catalog.constants;
    match cache
        .offset(data, scope.pool, index.into())
        .and_then(string)
    {
        Some((text, start)) => Meaning::linked(format!("“{text}”"), Some(Link::Item(start.into()))),
        None => format!("constant {index}, not in the pool").into(),
    }
}

impl PoolCache {
    /// The offset of the string with this `index` in `pool`.
    fn offset(&self, data: &[u8], pool: Pool, index: usize) -> Option<u32> {
        let data = data.get(..pool.start as usize + usize::from(pool.size))?;
        let starts_from = |first: u32| {
            let ends = memchr::memchr_iter(0, &data[first as usize..]);
            std::iter::once(first).chain(ends.map(move |end| first + end as u32 + 1))
        };
        if index >= pool.count.into() {
            return None;
        }
        let mut cache = self.0.borrow_mut();
        if cache.len() == POOLS_KEPT {
            cache.clear();
        }
        let groups = cache.entry(pool).or_insert_with(|| {
            starts_from(pool.start)
                .step_by(STRINGS_IN_A_GROUP)
                .collect()
        });
        starts_from(*groups.get(index / STRINGS_IN_A_GROUP)?).nth(index % STRINGS_IN_A_GROUP)
    }
}
