/* Drawing worlds that agree with all that one seat knows, the likelier ones more often. */
#pragma once

#include "habits.h"
#include "tells.h"

enum { MOST_TELLS = 16 };

typedef struct {
    Terms terms;
    int seat;
    Cards possible[PLACES]; /* the cards that may have been dealt to each place */
    int declarer_has_marriage, no_four_helpers;
    History history;
    Tell tells[MOST_TELLS];
    int tell_count;
    Habits habits;
    int reads_play; /* whether to weigh a world by the cards that the others chose */
} Knowledge;

typedef struct {
    World world;
    double weight;
} Sample;

/* Draw `size` worlds by the bids, and weigh them by the cards chosen. The weights add up to 1.
 * Returns false if the cards do not fit the places. */
bool draw_worlds(const Knowledge *knowledge, uint64_t seed, Sample *samples, int size);

/* Pick `picks` samples in proportion to their weights, and merge the repeats. They are stored
 * in `picked`, and their number is returned. */
int thin_out(const Sample *samples, int size, Sample *picked, int picks);
