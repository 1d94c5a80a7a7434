//! Alpha-beta with iterative deepening for two-player games.
