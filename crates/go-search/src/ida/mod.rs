//! Iterative-deepening A* for one-player problems.
