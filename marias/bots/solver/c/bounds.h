/* What can be said of a position between two tricks without searching it. */
#pragma once

#include "goal.h"

/* Sharp trumps that no opponent can beat score for their side, however they are played. */
static inline int sure_points(Cards own, Cards live, int trumps)
{
    unsigned mine = holding(own, trumps), others = holding(live & ~own, trumps);
    return (int)(mine >> ESO) + (mine >> TEN & 1 && !(others >> ESO));
}

/* The plain sharp cards that the leader can cash at once, after drawing trumps from the top. */
static inline int quick_points(const Deal *deal, Cards live, int leader)
{
    const Terms *terms = deal->terms;
    Cards hand = deal->hands[leader], others = live & ~hand, trumps = whole_suit(terms->trumps);
    Cards masters = hand & SHARP_CARDS & ~trumps & ~((others & EVERY_SUIT(ESO)) >> 1);
    if (!masters || !(others & trumps))
        return count(masters);
    int rounds = count(hand & above(highest(others & trumps)));
    Cards once = (masters | masters >> 1) & EVERY_SUIT(TEN);
    Cards twice = masters & masters >> 1 & EVERY_SUIT(TEN);
    for (int seat = next_seat(terms, leader); seat != leader; seat = next_seat(terms, seat)) {
        Cards held = lengths(deal->hands[seat]);
        if ((int)holding(held, terms->trumps) <= rounds)
            continue;
        /* Whoever still has a trump must be able to follow. The sums carry into the ten's bit. */
        once &= held + EVERY_SUIT(TEN) - EVERY_SUIT(0);
        twice &= held + EVERY_SUIT(TEN) - EVERY_SUIT(1);
    }
    return count(once | twice << 1);
}

/* The endings with these points, and with any fate that is still open. */
static inline Goal endings_between(const Terms *terms, Cards live, int fewest, int most)
{
    Goal points = in_both_halves(((Goal)2 << most) - ((Goal)1 << fewest));
    bool seven_is_gone = seven_of(terms->trumps) & ~live;
    if (terms->feat.kind == QUIET_SEVEN)
        return seven_is_gone ? points << LANE * UNDECIDED : with_any_fate(points);
    if (seven_is_gone)
        return points << LANE * fate_of(false, terms->feat.owner);
    return points << LANE * LOST | points << LANE * WON;
}

/* A betl is safe once the declarer is off lead and has nothing that could beat a card. */
static inline bool betl_is_safe(const Deal *deal, Cards live, int leader)
{
    Cards hand = deal->hands[deal->terms->declarer];
    FOR_EACH_CARD(card, hand)
        if (live & ~hand & below(card))
            return false;
    return leader != deal->terms->declarer;
}
