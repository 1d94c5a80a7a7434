//! Tests of the server and the client.

mod analysis;
mod client;
mod clocks;
mod engines;
mod framing;
mod gnugo;
mod mock;
mod records;
mod server;
