/* The cards worth trying in a search, and which to try first. */
#pragma once

#include "deal.h"

/* One of each run of `legal` cards that no other `live` card separates and that score alike.
 * The `special` cards are like no other. */
static inline Cards distinct_cards(const Terms *terms, Cards legal, Cards live, Cards special)
{
    Cards plain = legal & ~special, sharp = scoring_cards(terms), distinct = legal;
    FOR_EACH_CARD(card, plain) {
        Cards stronger = live & above(card), next = stronger & -stronger;
        if (next & plain && !(next & sharp) == !(only(card) & sharp))
            distinct &= ~only(card);
    }
    return distinct;
}

/* A guess at how good `card` is for the player on turn. It affects only the speed. */
int promise(const Deal *deal, Trick trick, int card);
