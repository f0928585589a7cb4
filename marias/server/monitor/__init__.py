"""`--metrics`: Prometheus metrics and a health check. docs/monitoring.md lists what is public."""
