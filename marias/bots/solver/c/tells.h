/* What a bid says about a hand. */
#pragma once

#include "deal.h"
#include "net.h"

enum Deed { DECLARED, RAISED, PASSED };

/* Those of `seats` who turn out to be on `side` did something, or are about to be asked. */
typedef struct {
    const Net *net;
    int deed, side;
    unsigned seats;
    uint32_t circumstances; /* a bit for each of the net's first inputs */
} Tell;

void describe_hand(const Terms *terms, uint32_t circumstances, Cards hand, Cards talon,
                   Features *features);

/* The chance that at least one of the tell's seats would raise. */
double chance_of_raise(const Terms *terms, const Tell *tell, const World *world);

typedef struct {
    Cards cards;
    float log_odds;
} Discard;

enum { TALON_TAKERS_HAND = 12, MOST_DISCARDS = 66 };

/* Store each pair of the `spare` ones among twelve `cards`, the likeliest discard first.
 * Returns their number. */
int rank_discards(const Terms *terms, const Tell *tell, Cards cards, Cards spare,
                  Discard discards[MOST_DISCARDS]);

/* How well `world` explains the tell, up to a constant factor. It is never 0. */
double likelihood(const Terms *terms, const Tell *tell, const World *world);
