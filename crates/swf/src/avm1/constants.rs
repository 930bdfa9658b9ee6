//! Constant pools: the strings that Push refers to by number.

use std::cell::RefCell;

use packlens_cursor::{Count, Cursor, Link, Mark, Meaning, Mode, Parse, Text};

use super::block::{Effect, Scope};
use crate::events::{Event, Referent, emit_detail};
use crate::findings::DOUBTFUL_CONSTANT;

/// The pool of the last ConstantPool action in the linear sweep.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Pool {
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

/// The offsets of the strings of the pool that was used last.
#[derive(Default)]
pub(crate) struct PoolCache(RefCell<(Pool, Vec<u32>)>);

pub(super) fn constant_pool(c: &mut Cursor, scope: Scope) -> Parse<Effect> {
    let count = c.field("Count", "How many strings follow.").u16()?;
    c.label(|| Count(count, "string").to_string());
    if scope.pool != Pool::NONE {
        c.report(DOUBTFUL_CONSTANT, || "This script has had a pool already. Constants are shown from the last one before them, but jumps may make another count.".to_owned());
    }
    let start = c.offset();
    c.repeat(
        "ConstantPool",
        "The strings, by the numbers that Push refers to them with.",
        count,
        |c, index| {
            let offset = c.offset() as usize;
            scope.movie.string(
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
                "Constant {index} is in no pool before it. A jump may reach one that is elsewhere."
            )
        });
    }
    index
}

/// The label of the constant with this index.
pub(super) fn constant(data: &[u8], scope: Scope, index: u16) -> Meaning {
    let pool = scope.pool;
    let mut cache = scope.movie.catalog.constants.0.borrow_mut();
    if cache.0 != pool {
        let strings =
            data[pool.start as usize..][..pool.size.into()].split_inclusive(|&byte| byte == 0);
        let starts = strings.scan(pool.start, |next, string| {
            Some(std::mem::replace(next, *next + string.len() as u32))
        });
        *cache = (pool, starts.collect());
    }
    let string = |&start: &u32| -> Option<(Text, u32)> {
        Some((
            Mark::from(data)
                .at(start)
                .read(|c| scope.movie.string(c, "", ""))?,
            start,
        ))
    };
    match cache.1.get(usize::from(index)).and_then(string) {
        Some((text, start)) => Meaning::linked(format!("“{text}”"), Some(Link::Item(start.into()))),
        None => format!("constant {index}, not in the pool").into(),
    }
}
