/* The rounds of doubling, with the announcements made in them. */
#pragma once

#include "bidding.h"

void begin_doubling(Bidding *bidding);
int doubling_moves(const Bidding *bidding, Move moves[MOST_MOVES]);
void apply_doubling(Bidding *bidding, Move move);

/* Whether the rule `must_flek` binds this seat to double a hra that nobody has doubled. */
bool owes_flek(const Bidding *bidding, const World *world, int seat);

/* Whether enough is at stake to play the cards, and what each defender pays if not. */
bool is_played(const Bidding *bidding);
double unplayed_money(const Bidding *bidding);

/* The side of a seat in the bidding's world. */
static inline int side_in(const Bidding *bidding, int seat)
{
    return side_of(declarers_in(&bidding->terms, &bidding->world), seat);
}
