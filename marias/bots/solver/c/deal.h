/* A deal in progress, with every hand known. */
#pragma once

#include "trick.h"

enum { TALON = MOST_SEATS, PLACES };

/* Marriages, in tens of points. */
enum { TWENTY = 2, FORTY = 4 };

/* Where the cards lay before the first lead: with each seat, and in the talon. */
typedef struct {
    Cards at[PLACES];
} World;

typedef struct {
    int size;
    uint8_t cards[PACK];
} History;

/* All that a bill depends on. Points are counted in tens, and the arrays go by side. */
typedef struct {
    int points; /* the declarers' */
    int fate;
    int marriages[2]; /* those still in hand too, since each will be announced */
    int best_marriage[2];
    int first_marriage[2]; /* 0 until one is announced */
} Tally;

typedef struct {
    const Terms *terms;
    Cards hands[MOST_SEATS], talon, played;
    Cards denied[MOST_SEATS]; /* what everyone has seen that a seat cannot hold */
    int announced[2];         /* each side's marriages that the table has heard of */
    unsigned declarers;
    unsigned secret_sides; /* the seats whose side the table has not been shown */
    int seven_side;
    int tricks_left;
    Trick trick;
    Tally tally;
} Deal;

unsigned declarers_in(const Terms *terms, const World *world);

/* Whether a defender's four cards of the helper suit beat dvě sedmy from the start. */
bool has_four_helpers(const Terms *terms, const World *world);

Deal begin_deal(const Terms *terms, const World *world);
void play(Deal *deal, int card);

static inline bool is_over(const Deal *deal)
{
    bool only_a_feat = deal->terms->points.kind == NO_POINTS;
    return deal->tricks_left == 0 || (only_a_feat && deal->tally.fate != UNDECIDED);
}

static inline Cards legal_now(const Deal *deal)
{
    int seat = deal->trick.turn;
    return legal_cards(deal->terms, deal->trick, deal->hands[seat], side_of(deal->declarers, seat));
}

static inline int marriage_worth(const Terms *terms, int suit)
{
    return suit == terms->trumps ? FORTY : TWENTY;
}
