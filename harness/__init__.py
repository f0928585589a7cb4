"""Real parts of the product, driven by the tests, the benchmarks, the fuzzers and the tools."""
