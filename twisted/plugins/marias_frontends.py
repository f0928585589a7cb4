from marias.frontends import FrontEnd

line = FrontEnd(
    "listen",
    "A Twisted endpoint for the line protocol; repeatable. [default: tcp:3210]",
    "marias.frontends.gateway:serve_lines",
)
