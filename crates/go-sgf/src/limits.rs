//! The most that the reader accepts. Each limit is far above real use, and a
//! later version may raise it.

/// Bytes in one game, or in the text between two, after decompression.
pub const GAME_BYTES: usize = 32 << 20;

/// Nodes and values in one game. A move is one of each.
pub const GAME_ITEMS: usize = 4_000_000;

/// Variations inside one another. OGS opens one for every move.
pub const NESTING: usize = 1_000_000;

/// Different properties on one node.
pub const NODE_PROPERTIES: usize = 256;

/// Bytes that [`parse`](crate::parse) and [`read`](crate::read) hold at once,
/// after decompression. A [`Reader`](crate::Reader) has no such limit.
pub const COLLECTION_BYTES: usize = 128 << 20;

/// Games that [`parse`](crate::parse) and [`read`](crate::read) hold at once.
pub const COLLECTION_GAMES: usize = 1_000_000;

/// Bytes in a GIB, NGF or UGF file.
pub const FOREIGN_BYTES: usize = 4 << 20;

/// Bytes in a zip file, and in one of its members.
pub const ZIP_BYTES: usize = 512 << 20;

/// How many times its own size a zip file's records may be. Real ones are about 4 times.
pub const ZIP_RATIO: usize = 100;

/// Bytes that any zip file's records may have, whatever the ratio.
pub const SMALL_ZIP_BYTES: usize = 2 << 20;
