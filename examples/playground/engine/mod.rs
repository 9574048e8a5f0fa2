//! The playground's engine: the library's public functions, called with JSON from `engine.js`.
//!
//! The script asks for [`room`], writes a request there, and calls [`answer`]. The reply then lies
//! at [`reply`]. WebAssembly has no clock, so a search asks its worker whether time is up.

// Exporting or importing a function by its name counts as unsafe. There is no unsafe block.
#![allow(unsafe_code)]

mod job;
mod source;
mod words;

use std::cell::RefCell;

use boxoff::{Deadline, Error};
use serde_json::json;

use self::job::Job;
use self::words::Remark;

thread_local! {
    /// The request, and then its reply.
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// The request's deadline. Asking for it also lets WebKit end the worker, which it cannot do while
/// WebAssembly calls nothing outside.
#[cfg(target_arch = "wasm32")]
fn deadline() -> Deadline {
    #[link(wasm_import_module = "worker")]
    unsafe extern "C" {
        safe fn is_late() -> bool;
    }
    Deadline::when(|| is_late())
}

/// Elsewhere the engine is only checked, and has no worker to link with.
#[cfg(not(target_arch = "wasm32"))]
fn deadline() -> Deadline {
    Deadline::never()
}

/// Where to write a request of so many bytes.
#[unsafe(no_mangle)]
pub extern "C" fn room(length: usize) -> *mut u8 {
    MESSAGE.set(vec![0; length]);
    MESSAGE.with_borrow_mut(Vec::as_mut_ptr)
}

/// Carries out the request, and returns the length of the reply.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    let job = serde_json::from_slice(&MESSAGE.take()).map_err(|error| Error::Io(error.into()));
    let reply = match job.and_then(|job: Job| job.run(deadline())) {
        Ok(value) => json!({ "value": value }),
        Err(error) => json!({ "refusal": Remark::from(error) }),
    };
    MESSAGE.set(reply.to_string().into_bytes());
    MESSAGE.with_borrow(Vec::len)
}

/// Where the reply lies.
#[unsafe(no_mangle)]
pub extern "C" fn reply() -> *const u8 {
    MESSAGE.with_borrow(Vec::as_ptr)
}
