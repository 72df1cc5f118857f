"""nbgrader's gradebook, and beside its tables one of ours, so that both change together."""
