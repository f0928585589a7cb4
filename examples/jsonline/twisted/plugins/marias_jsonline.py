from marias.frontends import Flag, FrontEnd

jsonline = FrontEnd(
    "json",
    "A Twisted endpoint for the protocol as JSON arrays of words; repeatable.",
    "jsonline:build",
    [Flag("json-motto", "What a JSON client is told first.", default="welcome")],
)
