//! Tests of the metamachine.

mod commands;
mod file;
#[path = "../../../go-gtp/tests/it/mock/mod.rs"]
mod mock;
mod oracles;
mod outside;
mod search;
