//! Tests of the server and the client.

mod clocks;
mod engines;
mod framing;
mod server;
