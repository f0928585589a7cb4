from marias.frontends import Flag, FrontEnd
from marias.text.paths import expanded

manhole = FrontEnd(
    "manhole",
    "A Twisted endpoint for administrators with ssh; repeatable.",
    "marias.server.admin.ssh.service:SshManhole",
    [Flag("manhole-keys", "The authorized_keys file of the administrators.", expanded)],
)
