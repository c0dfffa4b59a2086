//! Exact, deterministic platformer movement, with no engine attached.
