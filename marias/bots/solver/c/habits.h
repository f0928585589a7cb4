/* How a player who sees only their own hand is likely to play. */
#pragma once

#include "deal.h"
#include "nets.h"

int net_for_card(const Deal *deal);

/* What the player on turn sees of the position, and of one card in it. */
void describe_turn(const Deal *deal, Features *features);
void describe_card(const Deal *deal, int card, Features *features);

/* One of each run of `cards` that are alike, for all that the player on turn can see. */
Cards unlike_cards(const Deal *deal, Cards cards);

/* The run of `cards` that `card`, the strongest of them, stands for among the `unlike` ones. */
static inline Cards like_cards(Cards cards, Cards unlike, int card)
{
    Cards weaker = unlike & below(card);
    return only(card) | (cards & below(card) & (weaker ? above(highest(weaker)) : ~(Cards)0));
}

/* Lists the `cards` with their scores, and returns their number. */
int score_cards(const Nets *nets, const Deal *deal, Cards cards, int listed[LARGEST_HAND],
                float scores[LARGEST_HAND]);

/* The chance that the player on turn chooses this legal card. It is never 0. */
double chance_of_card(const Nets *nets, const Deal *deal, int card);

int usual_card(const Nets *nets, const Deal *deal);

/* Everyone plays their usual card, until only so many tricks are left. */
void play_blind(const Nets *nets, Deal *deal, int tricks_left);
