from marias.frontends import Flag, FrontEnd
from marias.frontends.web.settings import read_origin, read_prefix, read_proxy

line = FrontEnd(
    "listen",
    "A Twisted endpoint for the line protocol; repeatable. [default: tcp:3210]",
    "marias.frontends.gateway:serve_lines",
)

web = FrontEnd(
    "web",
    "A Twisted endpoint for browsers; repeatable.",
    "marias.frontends.web.site:Site",
    [
        Flag("web-prefix", "The path that the page is under.", read_prefix, default="/"),
        Flag(
            "web-proxy",
            "A reverse proxy whose X-Forwarded-For is believed; repeatable.",
            read_proxy,
            repeatable=True,
        ),
        Flag(
            "web-origin",
            "Another origin whose pages may connect; repeatable.",
            read_origin,
            repeatable=True,
        ),
    ],
)
