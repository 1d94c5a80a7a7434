//! The library and the command, as their users see them.

mod command;
mod reading;
mod solving;
