/* How a player who sees only their own cards is likely to bid, and what bids tell of a hand. */
#pragma once

#include "bid_inputs.h"
#include "nets.h"

/* How strictly a player keeps to the bid with the best score. */
static const float BID_SHARPNESS = 6;

/* Which of the four kinds of nets for fleks and tells serves this bidding. */
int bidding_kind(const Bidding *bidding);

/* The net that chooses the next move. */
int net_for_move(const Bidding *bidding);

/* The legal moves that a player would think of. There is at least one. */
int usual_moves(const Bidding *bidding, Move moves[MOST_MOVES]);

void score_moves(const Net *net, const Bidding *bidding, const Move *moves, int size,
                 float *scores);

/* The one with the best score. */
Move usual_move(const Nets *nets, const Bidding *bidding);

/* Whether the table has heard anything that tells of this seat's cards. */
bool has_spoken(const Bidding *bidding, int seat);

/* The logarithm of how likely the seat was to bid as it did with its cards in `world`, plus a
 * constant. `table` is what the tell net makes of `describe_table`. */
float score_holding(const Net *net, const Layer *table, const Bidding *bidding, int seat,
                    const World *world);

/* The seats whose holdings differ between two worlds. */
static inline unsigned seats_changed(const Bidding *bidding, const World *one, const World *other)
{
    unsigned seats = (unsigned)(one->at[TALON] != other->at[TALON]) << bidding->terms.declarer;
    for (int seat = 0; seat < MOST_SEATS; seat++)
        seats |= (unsigned)(one->at[seat] != other->at[seat]) << seat;
    return seats;
}
