"""Another package's fault costs only what that package offers."""

from harness.daemon import Daemon

HEAD = """
from dataclasses import replace
from marias.games.maumau import MAUMAU
from marias.plugin import GamePlugin
"""
PLUGINS = {
    "no_syntax": "def (",
    "no_library": "import a_missing_library",
    "no_game": "plugin = GamePlugin(None)",
    "no_expert": "plugin = GamePlugin(replace(MAUMAU, name='lame'), expert=lambda: 1 / 0)",
}


def test_the_server_starts_and_every_whole_game_is_played(tmp_path):
    (folder := tmp_path / "site/twisted/plugins").mkdir(parents=True)
    for name, source in PLUGINS.items():
        (folder / f"{name}.py").write_text(HEAD + source)
    daemon = Daemon(tmp_path, env={"PYTHONPATH": str(tmp_path / "site")}).start()
    try:
        for name, game, level in (("Anna", "voleny", "strong"), ("Ben", "lame", "normal")):
            player = daemon.player(name)
            player.say(f"lobby create {game}", "lobby bot strong")
            assert player.until("table seat 1 .*").endswith(level)
    finally:
        daemon.kill()
        daemon.hang_up()
    for cause in ("SyntaxError", "a_missing_library", "takes a Game", "lame has no expert"):
        assert cause in daemon.log
