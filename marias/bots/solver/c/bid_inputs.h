/* What the nets for bids see. No input tells of a card that is hidden from its seat. */
#pragma once

#include "bidding.h"
#include "net.h"

/* What the seat on turn sees whichever move it makes, and what it sees of one move. */
void describe_question(const Bidding *bidding, Features *features);
void describe_move(const Bidding *bidding, Move move, Features *features);

/* The two halves of a tell net's inputs: what the table has heard, and a seat's cards. */
void describe_table(const Bidding *bidding, int seat, Features *features);
void describe_holding(const Bidding *bidding, int seat, const World *world, Features *features);
