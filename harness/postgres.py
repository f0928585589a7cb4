"""A real PostgreSQL on loopback, in a temporary folder, with a password to log in."""

import atexit
import functools
import importlib.util
import itertools
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

from harness.daemon import PATIENCE, eventually
from harness.needs import missing
from marias.store.postgres.address import DatabaseAddress

USER, PASSWORD = "marias", "seven-of-bells"


def find_programs():
    """Debian keeps them off the PATH, in a folder for each version."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    initdb = shutil.which("initdb") or next(iter(debian), None)
    return initdb and Path(initdb).resolve().parent


def need_postgres():
    if not find_programs():
        missing("PostgreSQL (initdb and postgres) is not installed")
    if not importlib.util.find_spec("psycopg"):
        missing("psycopg is not installed; it comes with the extra `postgres`")


class Cluster:
    """Unless it is `durable` it never waits for the disk, which only a power cut would show."""

    def __init__(self, durable=False, host="127.0.0.1"):
        self.host, self.programs, self.process = host, find_programs(), None
        self.folder = Path(tempfile.mkdtemp(prefix="marias-postgres-"))
        self._durable, self._numbers, self._owner = durable, itertools.count(1), {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            self._owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        with socket.create_server((host, 0)) as free:
            self.port = free.getsockname()[1]
        self._initialise()

    def url(self, database, password=PASSWORD):
        login = f"{USER}:{password}" if password else USER
        return f"postgresql://{login}@{self.host}:{self.port}/{database}"

    def new_database(self, options=""):
        """The URL of an empty one."""
        name = f"marias_{next(self._numbers)}"
        run_sql(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def start(self):
        settings = {
            "listen_addresses": self.host,
            "port": self.port,
            "unix_socket_directories": "",
            "fsync": "on" if self._durable else "off",
        }
        flags = [f"--{name}={value}" for name, value in settings.items()]
        with (self.folder / "log").open("wb") as log:
            command = [self.programs / "postgres", "-D", "data", *flags]
            self.process = subprocess.Popen(command, cwd=self.folder, stderr=log, **self._owner)
        eventually(lambda: "ready to accept" in self.log or self.process.poll(), "PostgreSQL")
        assert self.process.poll() is None, self.log
        return self

    @property
    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def stop(self, how=signal.SIGINT):
        """SIGINT ends every connection in good order. SIGQUIT is as a crash."""
        self.process.send_signal(how)
        self.process.wait(PATIENCE)

    def remove(self):
        self.stop(signal.SIGQUIT)
        shutil.rmtree(self.folder)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.remove()

    def _initialise(self):
        (self.folder / "password").write_text(PASSWORD)
        (self.folder / "password").chmod(0o644)
        flags = ["--no-sync", "--encoding=UTF8", "--locale=C", "--auth=scram-sha-256"]
        command = [self.programs / "initdb", *flags, "--pwfile=password", "-U", USER, "data"]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.PIPE, **self._owner)
        with (self.folder / "data" / "pg_hba.conf").open("a") as rules:
            rules.write("host all all samenet scram-sha-256\n")


@functools.cache
def shared_cluster():
    """One for the whole process. A test that stops it starts it again."""
    need_postgres()
    cluster = Cluster().start()
    atexit.register(cluster.remove)
    return cluster


def new_database():
    """The URL of an empty database in the shared cluster. Skips the test if there can be none."""
    return shared_cluster().new_database()


@functools.cache
def _template():
    from marias.store.postgres.connection import connect
    from marias.store.postgres.schema import upgrade

    with connect(DatabaseAddress(new_database())) as database:
        upgrade(database)
        return database.info.dbname


def prepared_database():
    """As `new_database`, with the tables in it."""
    return shared_cluster().new_database(f"TEMPLATE {_template()}")


def run_sql(url, statement, *values):
    """As the operator would in psql. Returns the rows, if it gives any."""
    import psycopg

    with psycopg.connect(url, autocommit=True) as database:
        cursor = database.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else None
