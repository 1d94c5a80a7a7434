//! Depth-first proof-number search for yes-or-no questions.
