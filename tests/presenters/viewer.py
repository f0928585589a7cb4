"""What a client makes of all that a player of the hall has heard."""

from harness.world import CATALOG
from marias.presenters.presentation import Presentation
from marias.presenters.review import review_display
from marias.presenters.signs import THINGS, TIE
from marias.protocol.client import REPLY_GRAMMAR
from marias.protocol.table_model import TableModel
from marias.records.record import DealRecord


def legible(*texts):
    return "".join(str(THINGS.get(char, char)) for char in " ".join(texts).replace(TIE, " "))


def seen_by(player):
    game = player.last(r"lobby (?:joined|watching) \S+ (\S+)")
    presentation = Presentation(TableModel("", game, CATALOG[game].game, player.name, False))
    joined = player.last(r"lobby (?:joined|watching) .*")
    for line in player.heard[-player.heard[::-1].index(joined) :]:
        if line.startswith(("table", "game", "ginf", "info")):
            presentation.hear(line)
    return presentation


def replies_to(player, command):
    return [REPLY_GRAMMAR.parse(line) for line in player.say(command)]


def hint_for(player):
    presentation = seen_by(player)
    *unfinished, hint = map(presentation.hear_coach, replies_to(player, "coach hint"))
    assert not any(unfinished)
    return hint


def last_record(player):
    deal = player.last(r"table paid (\S+) .*")
    head, *steps, _end = replies_to(player, f"history show {deal}")
    return DealRecord.from_parts(head.json, [step.json for step in steps])


def review_for(player):
    record = last_record(player)
    replies = replies_to(player, f"coach review {record.id}")
    return review_display(replies, record, CATALOG[record.game].game)
