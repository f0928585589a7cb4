from marias.frontends import FrontEnd

metrics = FrontEnd(
    "metrics",
    "A Twisted endpoint for Prometheus metrics and a health check; repeatable.",
    "marias.server.monitor.service:Monitor",
)
