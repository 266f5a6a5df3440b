"""The rules as machine code: traced once with symbols, compiled by LLVM, and kept for every game of the same shape."""
