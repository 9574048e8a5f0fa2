//! The command, run as a user runs it.

mod support;

mod check;
mod gadgets;
mod output;
mod pipeline;
mod render;
mod verify;
