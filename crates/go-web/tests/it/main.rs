//! The server, over real connections.

mod guards;
mod play;
mod site;
mod study;
