/* The exact money of a deal with open hands, as the declarers' net from each defender. */
#pragma once

#include "memo.h"

double solve(Memo *memo, const Deal *deal);

/* The nearer the `guess`, the sooner the answer. */
double solve_near(Memo *memo, const Deal *deal, double guess);

/* The value after each legal card, stored at that card's index. */
void solve_cards(Memo *memo, const Deal *deal, double values[PACK]);

/* Play to the end without a mistake on either side. */
void play_open(Memo *memo, Deal *deal);
