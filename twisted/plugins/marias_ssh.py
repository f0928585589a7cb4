from marias.frontends import Flag, FrontEnd
from marias.frontends.counts import read_count

ssh = FrontEnd(
    "ssh",
    "A Twisted endpoint for players with ssh; repeatable.",
    "marias.frontends.ssh.service:SshService",
    [
        Flag("ssh-max", "The most SSH connections. [default: 100]", read_count, default=100),
        Flag(
            "ssh-max-per-address",
            "The most SSH connections from one address. [default: 10]",
            read_count,
            default=10,
        ),
    ],
)
