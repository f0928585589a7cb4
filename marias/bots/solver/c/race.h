/* Comparing up to 32 cards or moves world by world, and giving up on those that are clearly behind.
 */
#pragma once

#include "cards.h"

typedef struct {
    int entrant, winner;
    double deficit;
} Loser;

typedef struct {
    Cards running;     /* a bit for each */
    int fewest_worlds; /* before any is given up */
    int worlds;
    double weight;
    double sums[PACK], products[PACK][PACK];
    Loser losers[PACK]; /* in the order given up */
    int loser_count;
} Race;

/* Count one world, with the values of the running ones at their indexes. */
void add_world(Race *race, const double values[PACK], double weight);

void drop_stragglers(Race *race);

/* The mean value of every one that started. */
void finish_race(const Race *race, double means[PACK]);
