"""The parts of scripts/benchmark.py. Each is a function from a `Bench` to rows of the table."""
