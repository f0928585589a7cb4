/* Averages over many worlds: what each card is worth, and what each move in the bidding is. */
#pragma once

#include "playout.h"
#include "worlds.h"

enum Status { DONE, NO_MEMORY, NO_WORLD };

typedef struct {
    Random seed;
    int worlds;
} Draw;

/* The worlds are picked from those drawn, and played both by habit and with open hands. */
typedef struct {
    int blind_worlds, open_worlds;
    long most_positions; /* no further world is solved once the search has seen so many */
    double open_share;
} Method;

/* Both functions store outlooks whose weight is 1. This one stores each at its card's index. */
int weigh_cards(const Knowledge *knowledge, Draw draw, Method method, Cards cards,
                Outlook outlooks[PACK]);

typedef struct {
    int size;
    Move moves[PACK];
} Moves;

/* Moves that are clearly behind drop out, and no world is begun after `most_playouts`. */
int weigh_moves(const Knowledge *knowledge, Draw draw, const Moves *moves, int most_playouts,
                bool is_hindsight, Outlook outlooks[PACK]);

/* The moves that the seat would think of, with the net's scores. Returns their number. */
int rank_moves(const Knowledge *knowledge, Move moves[MOST_MOVES], float scores[MOST_MOVES]);
