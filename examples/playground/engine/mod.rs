//! The playground's engine: the library's public functions, called with JSON from `engine.js`.
//!
//! The script asks for [`room`], writes a request there, and calls [`answer`]. The reply then lies
//! at [`reply`]. No clock is read: the script ends a search by ending its worker.

// Exporting a function under its own name counts as unsafe. There is no unsafe block.
#![allow(unsafe_code)]

mod job;
mod source;

use std::cell::RefCell;

use boxoff::Error;
use serde_json::json;

use self::job::Job;

thread_local! {
    /// The request, and then its reply.
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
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
    let reply = match job.and_then(Job::run) {
        Ok(value) => json!({ "value": value }),
        Err(Error::Syntax(it)) => {
            json!({ "refusal": { "cause": it.cause, "line": it.line, "columns": it.columns } })
        }
        Err(error) => json!({ "refusal": { "cause": error.to_string() } }),
    };
    MESSAGE.set(reply.to_string().into_bytes());
    MESSAGE.with_borrow(Vec::len)
}

/// Where the reply lies.
#[unsafe(no_mangle)]
pub extern "C" fn reply() -> *const u8 {
    MESSAGE.with_borrow(Vec::as_ptr)
}
