"""Draws docs/pictures from the real client, in the middle of a prepared deal."""

import tempfile
from pathlib import Path

from harness.prepared import TO_THE_LEAD, Company, prepared_daemon
from harness.terminal import Terminal
from tools.svg import svg_of

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
_TITLE = "A deal of volený Mariáš in the terminal client"


def capture(home: Path) -> tuple[str, str]:
    with (
        prepared_daemon(home) as daemon,
        Terminal(home, "connect", f"localhost:{daemon.port}", "--name", "Ana") as ana,
    ):
        ana.see("as Ana.")
        company = Company(daemon, ana, "Jiří", "Ana", "Greta")
        company.deal()
        company.play(*TO_THE_LEAD)
        company.play((0, "put cervene:kral"), (1, "put cervene:8"), (2, "put cervene:spodek"))
        company.play((0, "put zaludy:7"), (1, "put zaludy:10"), (2, "put zaludy:spodek"))
        # The chat pushes out the greeting, whose port is another each time.
        company.first.say("chat table Forty! Do you still like your flek?")
        ana.see("your flek?")
        company.last.say("chat table We have seen worse.")
        ana.see("seen worse.", "Your turn: lead a card.")
        ana.pump(0.3)
        return svg_of(ana.screen, _TITLE), "".join(f"{row.rstrip()}\n" for row in ana.rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        picture, text = capture(Path(home))
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "table.svg").write_text(picture, "utf-8")
    (FOLDER / "table.txt").write_text(text, "utf-8")


if __name__ == "__main__":
    main()
