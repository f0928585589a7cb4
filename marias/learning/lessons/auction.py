"""The auction of licitovaný."""

from marias.games import Seat
from marias.games.licitovany import LICITOVANY
from marias.learning.exercise import Exercise, Lesson, Situation
from marias.learning.notation import after, hands, moves, right, wrong
from marias.text.i18n import N_

_WEAK = Situation(
    LICITOVANY,
    hands(
        "hA lX hU bK hO aA aK bU a7 bX",
        "l8 hX l7 h7 a9 a8 lA lO bA aO",
        "lK l9 bO b9 b8 aX aU hK h9 h8",
        "b7 lU",
    ),
    Seat(2),
    moves("rotate 9"),
)
_LONG = Situation(
    LICITOVANY,
    hands(
        "lA lX lU l9 l8 l7 bA b9 aA a9",
        "hO lO hX b8 hU b7 a7 aX a8 bO",
        "hA aU h9 aO h7 bU lK aK hK bK",
        "h8 bX",
    ),
    Seat(0),
    moves("rotate 9, bid 1"),
)

LESSON = Lesson(
    "auction",
    N_("Who offers more?"),
    N_("Licitovaný, in which anyone can become the declarer."),
    (
        Exercise(
            _WEAK,
            N_(
                "So far you played volený, “chosen” Mariáš. In licitovaný an auction finds the "
                "declarer: players bid ever higher contracts, on a ladder of twelve rungs. The "
                "winner gets the talon and names trumps."
            ),
            explains=("auction", "rung"),
        ),
        Exercise(
            _WEAK,
            N_(
                "The lowest rung is a sedma. “Red” means {hearts} as trumps, and the rare dvě "
                "sedmy take the last two tricks with sevens. Bid only what your cards can make, or "
                "pass and drop out."
            ),
            (
                right(
                    "pass",
                    N_(
                        "With no long suit, no seven and no marriage there is nothing to promise. "
                        "You will defend."
                    ),
                ),
                wrong(
                    "bid 1",
                    N_(
                        "If the others pass, you must play a sedma, and you hold no seven and no "
                        "long suit. Two cards from the talon will hardly mend that."
                    ),
                ),
                wrong(
                    "bid 7",
                    N_(
                        "A betl needs low cards in every suit. You hold no seven at all, and your "
                        "{acorns} would soon take a trick."
                    ),
                ),
                wrong(
                    "bid",
                    N_(
                        "A bid binds you to play that rung or a higher one. With no ace, no "
                        "marriage and no seven you would lose it, at a high price."
                    ),
                ),
            ),
            explains=("dvesedmy",),
        ),
        Exercise(
            _LONG,
            N_(
                "In a new deal Karel bids a sedma. As the forhont you need not go higher: you may "
                "hold his bid, which means “I will play that myself”. Do you?"
            ),
            (
                right(
                    "hold",
                    N_(
                        "Six cards of {leaves}, with their seven, make a good sedma. Now Karel "
                        "must go higher or pass."
                    ),
                ),
                wrong(
                    "pass",
                    N_(
                        "You are out of the auction, with a hand made for a sedma: six cards of "
                        "{leaves}, and their seven."
                    ),
                ),
            ),
        ),
        Exercise(
            after(_LONG, "hold, bid 3"),
            N_("Karel goes up to a sto. Do you hold that too?"),
            (
                right(
                    "pass",
                    N_(
                        "Right: you have no marriage, so let him try. Know your limit before the "
                        "auction begins, and stop there."
                    ),
                ),
                wrong(
                    "hold",
                    N_(
                        "A sto needs a marriage, and you have none. You could no longer go back to "
                        "a sedma."
                    ),
                ),
            ),
        ),
        Exercise(
            after(_LONG, "hold, pass, pass"),
            N_(
                "Suppose that both had passed after you held the sedma. You win the auction and "
                "pick up the talon. Now name that rung or a higher one, and then its trumps."
            ),
            (
                right(
                    "announce 1 leaves",
                    N_(
                        "Just what your cards can make. You lay two cards aside, and the deal goes "
                        "on as you know it, with fleks and ten tricks."
                    ),
                ),
                wrong(
                    "raise 7, raise 8",
                    N_(
                        "You have aces, which spoil a betl, and small cards, which spoil a durch. "
                        "Stay with the sedma."
                    ),
                ),
                wrong(
                    "raise",
                    N_(
                        "The talon brought you no marriage and no second seven, so that rung is "
                        "lost from the start. You need not go higher than you bid."
                    ),
                ),
            ),
        ),
    ),
)
