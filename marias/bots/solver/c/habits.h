/* How a player who sees only their own hand is likely to play. */
#pragma once

#include "deal.h"
#include "net.h"

typedef struct {
    const Net *leading, *following;
} Habits;

/* What the player on turn sees of the position, and of one card in it. */
void describe_turn(const Deal *deal, Features *features);
void describe_card(const Deal *deal, int card, Features *features);

/* The chance that the player on turn chooses this legal card. It is never 0. */
double chance_of_card(const Habits *habits, const Deal *deal, int card);

/* Everyone plays their likeliest card, until only so many tricks are left. */
void play_blind(const Habits *habits, Deal *deal, int tricks_left);
