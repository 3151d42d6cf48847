//! Ends the run as trouble, with a message, where it would otherwise die of a signal.

use std::alloc::{GlobalAlloc, Layout, System};

/// Its calls may be made in a signal handler, and need no memory.
fn end(message: &str) -> ! {
    // SAFETY: the message is valid for its length.
    unsafe {
        libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
        libc::_exit(2)
    }
}

/// An input that shrinks while it is mapped raises `SIGBUS`.
pub fn report_shrinking_inputs() {
    extern "C" fn handler(_: libc::c_int) {
        end("dwarfdiff: an input shrank, or could no longer be read, during the run\n");
    }
    // SAFETY: the handler touches no state of the program.
    unsafe { libc::signal(libc::SIGBUS, handler as extern "C" fn(libc::c_int) as libc::sighandler_t) };
}

/// The system's allocator. Rust would abort where that fails.
struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { end("dwarfdiff: out of memory\n") } else { block }
}

// SAFETY: each call is passed on as it is.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
