//! Running out of memory is an error with advice, in whichever step it happens.
//!
//! Rust aborts when an allocation fails, and its stable releases let only the allocator step in.

// An allocator is unsafe to define. This one hands every call to the system's, unchanged.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use super::exit::Exit;
use super::interrupt;

static ADVICE: Mutex<Option<String>> = Mutex::new(None);

/// Says what to do if memory runs out from now on.
pub fn advise(advice: String) {
    *ADVICE.lock().unwrap_or_else(PoisonError::into_inner) = Some(advice);
}

/// Ends the command. It waits for no lock that an allocating thread may hold, but standard error's.
#[cold]
fn exhausted() -> ! {
    interrupt::clean_up();
    let advice = ADVICE.try_lock();
    let advice = advice.as_ref().ok().and_then(|advice| advice.as_deref());
    let advice = advice.unwrap_or("allow the command more, or give it a smaller formula or board");
    let _ = writeln!(io::stderr(), "error: out of memory; {advice}");
    std::process::exit(Exit::BadInput as i32)
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { exhausted() } else { block }
}

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: Each method has the contract of the method that it calls, and none unwinds.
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
