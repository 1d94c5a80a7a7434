"""The PyTorch half of `cargo xtask train-net`: teaches students from a teacher's outputs."""
