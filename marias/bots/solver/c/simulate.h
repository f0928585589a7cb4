/* Averages over many worlds: what each card is worth, and what a bid would bring. */
#pragma once

#include "worlds.h"

enum Status { DONE, NO_MEMORY, NO_WORLD };

/* Play on in so many worlds: by habit at first, and with open hands for the last tricks. */
typedef struct {
    int worlds, open_tricks;
    long most_positions; /* no further world is begun once the search has seen so many */
    double weight;
} Trial;

typedef struct {
    uint64_t seed;
    int candidates; /* how many worlds to draw, from which each trial picks its own */
} Draw;

/* Add the asked seat's expected money after each of `cards` to `values`, at the card's index. */
int weigh_cards(const Knowledge *knowledge, Draw draw, const Trial *trials, int trial_count,
                Cards cards, double values[PACK]);

/* The others may answer a bid by raising nothing, the points, the feat, or both. */
enum { RAISES_POINTS = 1, RAISES_FEAT = 2, REPLIES = 4 };

/* Sums over the worlds in which one reply comes. The amounts are the asked seat's own. */
typedef struct {
    double chance;
    double share; /* what the seat gets if each defender pays 1 */
    double points, feat;
} Branch;

/* One way to bid on the same play of the cards. */
typedef struct {
    Part points;
    Tell on_points, on_feat; /* who may yet raise each part */
    Branch branches[REPLIES];
} Bet;

int weigh_bets(const Knowledge *knowledge, Draw draw, int open_tricks, Bet *bets, int bet_count);
