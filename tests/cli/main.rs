//! The command, run as a user runs it.

mod support;

mod check;
mod deals;
mod gadgets;
mod output;
mod pipeline;
mod render;
mod solve;
mod verify;
