"""The running server: its settings, ports, threads, monitor and manhole."""
