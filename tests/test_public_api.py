"""Other people's code relies on all of this. It may grow, but nothing may change or go."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

from marias.kit import Environment, FinishedDeal, Turn
from marias.presenters import Presenter

DOCS = Path(__file__).parents[1] / "docs"
PAGES = {
    "kit": "bot-authors/writing-a-bot.md",
    "kit.pettingzoo": "bot-authors/writing-a-bot.md",
    "frontends": "developers/adding-a-front-end.md",
}
PUBLIC = {
    "games": """
        IMPOSSIBLE_MIX PACK Answer CardsDealt Deal Event Rank Rules Seat Suit Text
        Card(suit, rank)
        Choice(*values)
        Flag()
        Game(name, title, rules, deal, view, answers, events,
            fewest_players=None, drop_in=False, prepared_sizes=(), early_end=None,
            shared_settings=())
        Layout(hands, face_down=(), face_up=(), shown=())
        Notice(event, audience=None)
        Number(low, high, or_none=False)
        Question(seat, word, answers)
        Refusal(rule, detail="")
        Result(payments, contract="", declarers=(), carried=None, carries_secrets=False, hands=(),
            fleks=0, have_dealt=None)
        Rule(code, text, about_card=False)
        Setup(players, shuffle, carried=None, newcomers=(), prepared=None)
        Shuffle(seed)
        View(seat)
        in_order(cards)
        option(default, kind, description, *, omit_default=False)
    """,
    "bots": """
        Advisor Explainer Explanation Outlook Hindsight OpenHands Oracle Strategy Thinker
        Expert(think, advise, oracle, hindsight, explain=None)
        play_at_random(view, question, random)
    """,
    "plugin": "Level GamePlugin(game, bots=None, expert=None, presenter=None, translations=None)",
    "presenters": """
        Presenter
        Bill(outcome, reasons=(), rows=(), total=None, payments=(), paid=())
        BillRow(label, amount)
        CardGroup(label, cards=(), face_down=False, named="")
        LadderCentre(rungs, reached=0)
        LaidCard(seat, card)
        ListCentre()
        Note(text, tone="text", is_drawn=False)
        PilesCentre(stock, pile, pile_size=0, played_by=None, notes=(), stock_pick=None)
        Plate(seat, name, role="", notes=(), remark=None, cards=(), total="",
            tricks=0, card_groups=())
        RulesSection(heading, sentences)
        TrickCentre(cards=(), winner=None, in_play=True)
        _(text)
        ngettext(singular, plural, count)
        sign(thing)
        signs(cards)
    """,
    "testing": """
        check_presenter(game, rules, seed)
        check_game(game, rules, seed, *, deals=3, zero_sum=True, strategy=play_at_random)
        random_rules(game, random)
    """,
    "kit": """
        BotError FinishedDeal Turn
        Environment(game="voleny", rules=())
        play(choose, host=None, port=None, *,
            name=None, game="voleny", table=None, deals=None, fingerprint=None, on_deal=None,
            tournament=None)
    """,
    "kit.pettingzoo": 'env(game="voleny", rules=())',
    "frontends": """
        Gateway
        Flag(name, help, read=str, default=None, repeatable=False)
        FrontEnd(name, help, build, flags=())
    """,
}


def promised(module):
    """Each name, with its parameters if it is called."""
    return dict(re.findall(r"(\w+)(\((?:\(\)|[^()])*\))?", " ".join(PUBLIC[module].split())))


def parameters_of(function):
    bare = [p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()]
    text = str(inspect.Signature(bare)).replace("'", '"')
    return re.sub(r'<(?:class|function) "?(\w+).*?>', r"\1", text)


@pytest.mark.parametrize("module", PUBLIC)
def test_a_public_module_exports_exactly_what_was_promised(module):
    imported, names = import_module(f"marias.{module}"), promised(module)
    assert sorted(imported.__all__) == sorted(names)
    for name, parameters in names.items():
        exported = getattr(imported, name)
        assert not parameters or parameters_of(exported) == parameters


@pytest.mark.parametrize("module", PUBLIC)
def test_the_manual_has_each_public_name_with_its_parameters(module):
    page = (DOCS / PAGES.get(module, "developers/adding-a-game.md")).read_text("utf-8")
    calls = [name + parameters for name, parameters in promised(module).items()]
    assert [call for call in calls if not re.search(rf"`{re.escape(call)}[`(.]", page)] == []


def test_a_turn_keeps_its_methods():
    methods = {name: parameters_of(it) for name, it in vars(Turn).items() if name[0] != "_"}
    assert methods == {"info": "(self, topic)", "suggestion": '(self, level="normal")'}


def test_an_environment_and_a_finished_deal_keep_their_members():
    members = {name: it for name, it in vars(Environment).items() if name[0] != "_"}
    assert {name: callable(it) and parameters_of(it) for name, it in members.items()} == {
        "reset": "(self, seed=None)",
        "observe": "(self, seat)",
        "step": "(self, option)",
        "seat": False,
        "payments": False,
    }
    assert parameters_of(FinishedDeal) == "(name, paid, payments, lines)"


def test_a_presenter_keeps_the_methods_that_the_manual_names():
    page = (DOCS / "developers/adding-a-game.md").read_text("utf-8")
    methods = """
        name say deck rules headline seats plate centre last_trick ranks bill
        prompt label paths sentence remark remark_of duration
    """
    for name in methods.split():
        call = name + re.sub(r"self(, )?", "", parameters_of(getattr(Presenter, name)))
        assert f"`{call}`" in page
