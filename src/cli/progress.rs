//! Progress on standard error. It appears after half a second, and only on a terminal.

use std::borrow::Cow;
use std::io::{self, IsTerminal};
use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A bar that is full at `total`. It vanishes when it is dropped.
pub fn count(task: impl Into<Cow<'static, str>>, total: u64) -> ProgressBar {
    show(task.into(), "{msg} [{bar:30}] {percent}%, {eta} left", total)
}

/// A clock, for work of unknown length. It vanishes when it is dropped.
pub fn spinner(task: impl Into<Cow<'static, str>>) -> ProgressBar {
    show(task.into(), "{spinner} {msg}, {elapsed}", 0)
}

/// A count of bytes whose total is unknown. It vanishes when it is dropped.
pub fn bytes(task: &'static str) -> ProgressBar {
    show(task.into(), "{spinner} {msg}, {bytes}", 0)
}

/// Shows how many of `total` items have been taken.
pub fn over<T>(
    task: &'static str,
    total: u64,
    items: impl Iterator<Item = T>,
) -> impl Iterator<Item = T> {
    let bar = count(task, total);
    items.zip(0_u64..).map(move |(item, taken)| {
        if taken % (1 << 16) == 0 {
            bar.set_position(taken);
        }
        item
    })
}

/// Runs `print` with the bars off the screen.
pub fn hidden<T>(print: impl FnOnce() -> T) -> T {
    BARS.suspend(print)
}

fn show(task: Cow<'static, str>, template: &str, total: u64) -> ProgressBar {
    let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
    let Some(style) =
        ProgressStyle::with_template(template).ok().filter(|_| io::stderr().is_terminal())
    else {
        return bar;
    };
    let bar = bar.with_style(style.progress_chars("=> ")).with_message(task);
    let later = bar.downgrade();
    thread::spawn(move || {
        thread::sleep(DELAY);
        if let Some(bar) = later.upgrade() {
            BARS.add(bar).enable_steady_tick(Duration::from_millis(100));
        }
    });
    bar
}
