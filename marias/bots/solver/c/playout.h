/* Finishing a deal in one world, with every player bidding and playing by habit. */
#pragma once

#include "bid_habits.h"
#include "memo.h"
#include "random.h"

/* The parts in the order of `Part` in contract.py. */
enum { HRA_PART, STO_PART, SEDMA_PART, DVE_SEDMY_PART, BETL_PART, DURCH_PART, PARTS };

/* Weighted sums over the ways in which a deal went, from one seat's side. */
typedef struct {
    double weight, money;
    double swing; /* of a move: by how much it differs from the first move in one world */
    double doubled;            /* the other side raised something */
    double points, with_trumps; /* the side's points, and the weight of the deals that have any */
    double named[PARTS], won[PARTS];
} Outlook;

/* What decides how the cards are played. Fleks do not, so one play serves them all. */
typedef struct {
    World world;
    int declarer, called, trumps, helper, points, points_owner, feat, feat_owner;
} Setting;

enum { REMEMBERED_PLAYS = 8 };

typedef struct {
    const Nets *cards, *bids[MOST_SEATS];
    int seat;
    bool is_forecast; /* the seat makes its best bids, and the others double as people do */
    bool is_hindsight; /* nothing is left to chance, and the cards are played with open hands */
    Random random;
    Memo memo;
    int plays;
    Setting settings[REMEMBERED_PLAYS];
    Tally tallies[REMEMBERED_PLAYS];
} Playout;

/* Returns false if memory ran out. Close it in either case. */
bool open_playout(Playout *playout, const Nets *nets, int seat);
void close_playout(Playout *playout);

/* Whether the hands are turned up after the first trick, as in a betl among four. */
static inline bool is_open_betl(const Terms *terms)
{
    return terms->players == 4 && terms->feat.kind == BETL;
}

void finish_play(Playout *playout, Deal *deal);

/* Add a deal that was played to the end. Returns the seat's money. */
double add_ending(Outlook *outlook, const Terms *terms, unsigned declarers, const Tally *tally,
                  int seat, double weight);

/* Follow the rest of the bidding along so many `lines`, and add them up to a weight of 1. Lines
 * part only in the doubling, where they cost little. Returns the seat's mean money. */
double play_out(Playout *playout, const Bidding *bidding, int lines, Outlook *outlook);
