"""`--metrics`: Prometheus metrics and a health check.

docs/operators/monitoring.md lists what is public.
"""
