/* The contracts of licitovaný, by rung. */
#pragma once

#include "bidding.h"

/* The rungs up to this one need the trump seven. */
enum { SEDMA_RUNGS = 2 };

enum Colour { NO_TRUMPS, PLAIN, RED };

static const struct {
    int points, feat, colour;
} LADDER[RUNGS + 1] = {
    [1] = {HRA, SEDMA, PLAIN},           [2] = {HRA, SEDMA, RED},
    [3] = {STO, QUIET_SEVEN, PLAIN},     [4] = {STO, SEDMA, PLAIN},
    [5] = {STO, QUIET_SEVEN, RED},       [6] = {STO, SEDMA, RED},
    [7] = {NO_POINTS, BETL, NO_TRUMPS},  [8] = {NO_POINTS, DURCH, NO_TRUMPS},
    [9] = {NO_POINTS, DVE_SEDMY, PLAIN}, [10] = {STO, DVE_SEDMY, PLAIN},
    [11] = {NO_POINTS, DVE_SEDMY, RED},  [12] = {STO, DVE_SEDMY, RED},
};
