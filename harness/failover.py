"""Two daemons on one PostgreSQL database, the HAProxy example, and a network that can be cut."""

import contextlib
import http.client
import os
import shutil
import socket
import subprocess
from pathlib import Path

from harness.daemon import PATIENCE, Daemon, eventually
from harness.needs import missing

EXAMPLE = Path(__file__).parent.parent / "deploy" / "haproxy.cfg"
EXAMPLE_PORTS = {"listen": 3210, "web": 8080, "ssh": 2222, "metrics": 3290}


def free_ports():
    with contextlib.ExitStack() as stack:
        return {
            name: stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
            for name in (*EXAMPLE_PORTS, "direct")
        }


def get(host, port, path):
    """The status and the text, or `None` if nothing answers."""
    with contextlib.closing(http.client.HTTPConnection(host, port, timeout=PATIENCE)) as connection:
        try:
            connection.request("GET", path)
            response = connection.getresponse()
        except ConnectionError:
            return None
        return response.status, response.read().decode().strip()


class SharingDaemon(Daemon):
    """It may start as the standby. If it is `proxied`, it also has ports for a `Balancer`."""

    def __init__(self, folder, url, host, ports, proxied=False, namespace=None):
        super().__init__(folder, "--database", url)
        self.url, self.host, self.ports, self.port = url, host, ports, ports["direct"]
        self._prefix = ["ip", "netns", "exec", namespace] if namespace else []
        self.flags.append(f"--listen=tcp:{self.port}:interface={host}")
        self.flags.append(f"--metrics=tcp:{ports['metrics']}:interface={host}")
        for flag in ("listen", "web") if proxied else ():
            self.flags.append(f"--{flag}=haproxy:tcp:{ports[flag]}:interface={host}")

    def command(self):
        twistd = (self.programs / "twistd", "--nodaemon", "--pidfile=")
        return [*self._prefix, *twistd, "marias", "--data", self.data, "--bot-delay=0", *self.flags]

    def start(self):
        self.launch()
        return self.await_start()

    def await_start(self):
        eventually(lambda: self.process.poll() is not None or self.health(), "the daemon")
        assert self.process.poll() is None, self.log
        return self

    def health(self):
        return get(self.host, self.ports["metrics"], "/health")

    def is_active(self):
        return self.health() == (200, "ok")


@contextlib.contextmanager
def two_daemons(folder, url, **options):
    """The active one and the standby. They start at the same time, as after a power cut."""
    ports = free_ports()
    daemons = [SharingDaemon(Path(folder, n), url, f"127.0.0.{n}", ports, **options) for n in "23"]
    with contextlib.ExitStack() as stack:
        for daemon in daemons:
            daemon.launch()
            stack.push(daemon)
        for daemon in daemons:
            daemon.await_start()
        yield sorted(daemons, key=SharingDaemon.is_active, reverse=True)


class Balancer(Daemon):
    """The example on 127.0.0.1, with nothing changed but its addresses, ports and size."""

    def __init__(self, folder, first, second):
        super().__init__(folder)
        self.ports, self.port = first.ports, first.ports["listen"]
        text = EXAMPLE.read_text().replace("192.0.2.1", first.host)
        text = text.replace("192.0.2.2", second.host).replace("bind :", f"bind {self.host}:")
        for flag, port in EXAMPLE_PORTS.items():
            text = text.replace(f":{port}\n", f":{self.ports[flag]}\n")
        self._config = text.replace("maxconn 20000", "maxconn 200")

    def command(self):
        return [find_haproxy(), "-db", "-f", "haproxy.cfg"]

    def start(self):
        self.folder.mkdir()
        (self.folder / "haproxy.cfg").write_text(self._config)
        self.launch()
        # It takes both servers for healthy until it has checked them.
        eventually(lambda: " is DOWN" in self.log or self.process.poll(), "HAProxy")
        assert self.process.poll() is None, self.log
        return self

    def greets(self):
        return self.connect().read() is not None


def find_haproxy():
    path = os.pathsep.join([*os.get_exec_path(), "/usr/sbin"])
    return shutil.which("haproxy", path=path) or missing("HAProxy is not installed")


class Namespace:
    """A network namespace with two links to this one: for the players, and for the database."""

    def __init__(self):
        self.name = f"marias{os.getpid()}"
        # The range is set aside for tests of networks.
        high, low = divmod(os.getpid() % 8192 * 8, 256)
        self._addresses = [f"198.18.{high}.{low + number}" for number in range(8)]
        self.inside, self.database_host = self._addresses[2], self._addresses[5]

    @classmethod
    def is_possible(cls):
        trial = ["unshare", "--net", "--mount", "ip", "link", "add", "type", "veth"]
        has_tools = shutil.which("unshare") and shutil.which("ip")
        return has_tools and subprocess.run(trial, capture_output=True).returncode == 0

    def __enter__(self):
        with contextlib.ExitStack() as stack:
            _ip(f"netns add {self.name}")
            stack.callback(_ip, f"netns delete {self.name}")
            for link, first in (("players", 1), ("database", 5)):
                outer = f"{self.name}{link[0]}"
                _ip(f"link add {outer} type veth peer name {link} netns {self.name}")
                stack.callback(_ip, f"link delete {outer}")
                _ip(f"address add {self._addresses[first]}/30 dev {outer}")
                _ip(f"link set {outer} up")
                _ip(f"-n {self.name} address add {self._addresses[first + 1]}/30 dev {link}")
                _ip(f"-n {self.name} link set {link} up")
            self._removal = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._removal.close()

    def set_database_link(self, state):
        """`down` loses every packet in both directions, and closes no connection."""
        _ip(f"-n {self.name} link set database {state}")


def _ip(arguments):
    subprocess.run(["ip", *arguments.split()], check=True)
