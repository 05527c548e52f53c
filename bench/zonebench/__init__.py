"""zonebench: runs allocator benchmarks and draws their reports."""
