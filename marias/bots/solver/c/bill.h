/* What a deal pays. Amounts are the declarers' net from each defender. */
#pragma once

#include "deal.h"

enum { ALL_POINTS = 9 };

/* The two parts, before red trumps and the limit. */
double points_money(const Terms *terms, Part part, const Tally *tally);
double feat_money(Part part, const Tally *tally);

/* A side's points, with its marriages. */
int total_points(const Tally *tally, int side);

double money(const Terms *terms, const Tally *tally);

/* How many times that amount `seat` collects. It is negative for a defender. */
double share_of(const Terms *terms, unsigned declarers, int seat);
