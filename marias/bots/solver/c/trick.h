/* One trick: who wins it, which cards are legal in it, and what it does to a feat. */
#pragma once

#include "terms.h"

typedef struct {
    Cards cards;
    int turn, size, led, best, winner;
} Trick;

/* How a feat ends for the declarers, whoever announced it. */
enum Fate { LOST, UNDECIDED, WON, FATES };

static inline Trick led_by(int seat) { return (Trick){.turn = seat}; }

static inline bool beats(const Terms *terms, int card, int best)
{
    return suit_of(card) == suit_of(best) ? card > best : suit_of(card) == terms->trumps;
}

static inline Trick with_card(const Terms *terms, Trick trick, int card)
{
    if (trick.size == 0)
        trick.led = suit_of(card);
    if (trick.size == 0 || beats(terms, card, trick.best)) {
        trick.best = card;
        trick.winner = trick.turn;
    }
    trick.cards |= only(card);
    trick.size++;
    trick.turn = next_seat(terms, trick.turn);
    return trick;
}

static inline Cards if_any(Cards cards, Cards otherwise) { return cards ? cards : otherwise; }

/* What the duties to follow suit, to trump and to beat leave of `hand`. */
static inline Cards dutiful_cards(const Terms *terms, Trick trick, Cards hand)
{
    if (trick.size == 0)
        return hand;
    Cards trumps = hand & whole_suit(terms->trumps);
    Cards cards = if_any(hand & whole_suit(trick.led), if_any(trumps, hand));
    return if_any(cards & above(trick.best), cards);
}

static inline Cards legal_cards(const Terms *terms, Trick trick, Cards hand, int side)
{
    Cards cards = dutiful_cards(terms, trick, hand);
    if ((terms->feat.kind == SEDMA || terms->feat.kind == DVE_SEDMY) && side == terms->feat.owner) {
        Cards held_back = seven_of(terms->trumps);
        if (terms->helper != NONE && count(hand) > 2)
            held_back |= seven_of(terms->helper);
        cards = if_any(cards & ~held_back, cards);
    }
    if (terms->svrsek_first)
        cards &= ~(marriages_in(hand) & EVERY_SUIT(KRAL));
    return cards;
}

static inline int fate_of(bool made, int owner)
{
    return made == (owner == DECLARERS) ? WON : LOST;
}

/* What a finished trick settles, with `left` tricks to come. `seven_side` has the trump seven. */
static inline int fate_after(const Terms *terms, Trick trick, int left, int winners, int seven_side)
{
    Cards best = only(trick.best), seven = seven_of(terms->trumps);
    switch (terms->feat.kind) {
    case QUIET_SEVEN:
        return left || !(trick.cards & seven) ? UNDECIDED : fate_of(best == seven, seven_side);
    case SEDMA:
        if (left)
            return UNDECIDED;
        return fate_of(best == seven && winners == terms->feat.owner, terms->feat.owner);
    case DVE_SEDMY:
        if (left > 1)
            return UNDECIDED;
        if (winners == DEFENCE || best != (left ? seven_of(terms->helper) : seven))
            return LOST;
        break;
    default:
        if ((winners == DECLARERS) == (terms->feat.kind == BETL))
            return LOST;
    }
    return left ? UNDECIDED : WON;
}
