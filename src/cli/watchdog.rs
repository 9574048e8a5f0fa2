//! Keeps a deadline even while the work is in a step that cannot stop, such as reading a file.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use boxoff::Deadline;

/// How long the work has, after the deadline, to hand in what it found.
const GRACE: Duration = Duration::from_millis(400);
const POLL: Duration = Duration::from_millis(50);

/// The result of `work`, or `None` if it outlasts `deadline`. It is then left to end by itself.
pub fn run<T: Send + 'static>(
    deadline: &Deadline,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (sender, receiver) = mpsc::channel();
    let worker = thread::spawn(move || drop(sender.send(work())));
    loop {
        let is_late = deadline.passed();
        match receiver.recv_timeout(if is_late { GRACE } else { POLL }) {
            Ok(result) => return Some(result),
            Err(RecvTimeoutError::Timeout) if is_late => return None,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => resume_unwind(worker.join().err()?),
        }
    }
}
