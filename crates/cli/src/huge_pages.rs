//! Asks Linux to back large buffers with huge pages. Faulting small ones in takes up to a tenth of
//! the time of unpacking.

#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};

use rustix::mm::{Advice, madvise};

const LARGE: usize = 4 << 20;

struct Advising;

#[global_allocator]
static ALLOCATOR: Advising = Advising;

fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= LARGE && !block.is_null() {
        let into_page = block.addr() % rustix::param::page_size();
        // SAFETY: each page of the range holds a part of the block, and so is mapped. This advice
        // changes no contents.
        _ = unsafe {
            madvise(
                block.wrapping_sub(into_page).cast(),
                into_page + size,
                Advice::LinuxHugepage,
            )
        };
    }
    block
}

// SAFETY: each call goes to `System` under the caller's own guarantees, and its result comes back
// unchanged.
unsafe impl GlobalAlloc for Advising {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
