//! The command, run as a user runs it.

mod support;

mod check;
mod output;
mod pipeline;
mod verify;
