/* A goal is a set of endings that would satisfy the declarers, with one bit for each ending.
 *
 * An ending is the points still to be taken, the fate of the feat, and whether the first marriage
 * of a sto is the forty. Asking "can they force one of these?" needs no prices and no score so
 * far, so an answer holds wherever the same cards turn up again, even in another world. */
#pragma once

#include "bill.h"

typedef uint64_t Goal;

enum { LANE = ALL_POINTS + 1, HALF = FATES * LANE, ENDINGS = 2 * HALF };

#define ONE_LANE (((Goal)1 << LANE) - 1)
#define ONE_HALF (((Goal)1 << HALF) - 1)

static inline int ending(int points, int fate, bool forty_first)
{
    return points + fate * LANE + forty_first * HALF;
}

static inline Goal in_both_halves(Goal half) { return half | half << HALF; }

static inline Goal with_any_fate(Goal lanes) { return lanes | lanes << LANE | lanes << 2 * LANE; }

static inline bool hangs_on_marriage(Goal goal) { return (goal & ONE_HALF) != goal >> HALF; }

/* Once something is settled, its endings stand in for all the alternatives. */
static inline Goal given_marriage(Goal goal, bool forty)
{
    return in_both_halves(forty ? goal >> HALF : goal & ONE_HALF);
}

static inline Goal given_fate(Goal goal, int fate)
{
    return with_any_fate(goal >> fate * LANE & in_both_halves(ONE_LANE));
}
