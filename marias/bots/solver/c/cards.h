/* Sets of cards as bits: a byte for each suit, from its weakest card up. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t Cards;

enum { SUITS = 4, RANKS = 8, PACK = 32, MOST_SEATS = 4, LARGEST_HAND = 10, NONE = -1 };

/* The ranks of a game with trumps. In betl and durch only their order matters. */
enum { SEVEN = 0, SVRSEK = 4, KRAL = 5, TEN = 6, ESO = 7 };

#define EVERY_SUIT(rank) ((Cards)0x01010101 << (rank))
#define SHARP_CARDS (EVERY_SUIT(TEN) | EVERY_SUIT(ESO))

#define FOR_EACH_CARD(card, cards) \
    for (Cards card##_left = (cards), card; \
         card##_left && (card = lowest(card##_left), true); card##_left &= card##_left - 1)

static inline Cards only(int card) { return (Cards)1 << card; }
static inline int suit_of(int card) { return card >> 3; }
static inline int rank_of(int card) { return card & 7; }
static inline int lowest(Cards cards) { return __builtin_ctz(cards); }
static inline int highest(Cards cards) { return PACK - 1 - __builtin_clz(cards); }
static inline int least(int a, int b) { return a < b ? a : b; }

/* The suit may be NONE, which has no cards. */
static inline Cards whole_suit(int suit) { return suit == NONE ? 0 : (Cards)0xFF << suit * RANKS; }
static inline Cards seven_of(int suit) { return whole_suit(suit) & EVERY_SUIT(SEVEN); }

/* The cards of the same suit that are stronger, and weaker. */
static inline Cards above(int card) { return (Cards)0xFF << (card & ~7) & ~(Cards)1 << card; }
static inline Cards below(int card) { return (Cards)0xFF << (card & ~7) & (only(card) - 1); }

/* The part of `cards` in one suit, as a byte. */
static inline unsigned holding(Cards cards, int suit) { return cards >> suit * RANKS & 0xFF; }

/* The number of cards of each suit, in that suit's byte. */
static inline Cards lengths(Cards cards)
{
    cards -= cards >> 1 & 0x55555555;
    cards = (cards & 0x33333333) + (cards >> 2 & 0x33333333);
    return (cards + (cards >> 4)) & 0x0F0F0F0F;
}

static inline int count(Cards cards) { return (int)(lengths(cards) * 0x01010101 >> 24); }

/* Both cards of each marriage in `hand`. */
static inline Cards marriages_in(Cards hand)
{
    Cards svrseks = hand & hand >> 1 & EVERY_SUIT(SVRSEK);
    return svrseks | svrseks << 1;
}
