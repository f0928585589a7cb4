/* Drawing worlds that agree with all that one seat knows, the likelier ones more often. */
#pragma once

#include "bid_habits.h"
#include "random.h"

/* The bidding points at the rules, so this must not be copied. Its world is empty. */
typedef struct {
    const Nets *nets;
    Rules rules;
    Bidding bidding;
    int seat;
    Cards hand;             /* what the seat has seen of its own cards */
    Cards possible[PLACES]; /* the cards that may lie at each place, or lay there before the play */
    int declarer_has_marriage, no_four_helpers;
    History history;
    int reads_bids, reads_play;
} Knowledge;

typedef struct {
    World world;
    double weight;
} Sample;

/* Draw `size` worlds by the bids, and weigh them by the cards chosen. The weights add up to 1.
 * Returns false if the cards do not fit the places. */
bool draw_worlds(const Knowledge *knowledge, Random seed, Sample *samples, int size);

/* Pick `picks` samples in proportion to their weights, and merge the repeats. They are stored
 * in `picked`, and their number is returned. */
int thin_out(const Sample *samples, int size, Sample *picked, int picks);

/* The bidding as it stands in `world`, with guesses at a blind pick and at what is secret. */
Bidding bidding_in(const Knowledge *knowledge, const World *world, Random *random);
