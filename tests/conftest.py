import os

# Tests that build a world in their own process need the stack that the worker gives itself.
os.environ.setdefault("RUST_MIN_STACK", str(256 * 2**20))
