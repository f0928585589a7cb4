/* Which moves the rules allow in a bidding. */
#pragma once

#include "bidding.h"

/* Stores the moves of the seat on turn, and returns their number. */
int legal_moves(const Bidding *bidding, Move moves[MOST_MOVES]);

/* Whether the move answers the question that is open, with numbers that are in range. */
bool is_answer(const Bidding *bidding, Move move);
