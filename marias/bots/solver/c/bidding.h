/* A deal of any of the three games, up to the first lead.
 *
 * Who is asked next, and what, never depends on the cards. So the moves that a seat has heard can
 * be applied to an empty world, and any world that fits can be put in afterwards. */
#pragma once

#include "deal.h"

enum Game { VOLENY, LICITOVANY, KRIZOVY, GAMES };
enum Play { PLAYED_AT_FLEK, PLAYED_AT_RE, PLAYED_ALWAYS };

/* `encoding.py` fills this in, field by field. */
typedef struct {
    int game, sitters, play, max_flek;
    Rates rates;
    double sedma, quiet_sedma, betl, durch, limit;
    int red_doubles, limit_rises, first_marriage_counts, svrsek_first;
    int must_flek, blind_trump, stosedma_at_once;
} Rules;

enum Phase {
    PICKING,
    CALLING,
    DISCARDING,
    TAKING_OVER,
    NAMING_HIGHER,
    NAMING,
    AUCTION,
    ANNOUNCING,
    DOUBLING,
    FOLDED,
    AGREED,
    PHASES
};

/* A contract has two slots: for the part about points, and for the feat. */
enum Slot { POINTS, FEAT, SLOTS };
enum { RUNGS = 12, RED_SUIT = 0, OMYL_RATE = 6, DVE_SEDMY_RATE = 40, MOST_MOVES = 68 };

/* What a move's three numbers mean. Cards are numbered as in a game with trumps. */
enum Verb {
    PASS,        /* also dobrá */
    PICK,        /* the card, or NONE if it is secret */
    PICK_BLIND,  /* nothing: the card is the bidding's `blind` */
    CALL,        /* the rank */
    DISCARD,     /* two cards, or NONE if they are secret */
    TAKE_OVER,   /* špatná */
    NAME_HIGHER, /* BETL or DURCH */
    NAME,        /* whether with a sto, and whether with a sedma */
    BID,         /* the rung, which a holder repeats */
    ANNOUNCE,    /* the rung, trumps and the helper suit */
    FOLD,
    DOUBLE, /* a bit for each slot, so 0 is no flek */
    ADD,    /* the slot, and the side for which a sto or a sedma is announced */
    VERBS
};

typedef struct {
    int8_t verb, a, b, c;
} Move;

/* What the table has heard a seat do. The first two have a bit for each slot and level. */
enum { LEVELS = 4 };
enum Deed {
    RAISED = 0,
    LET_STAND = RAISED + SLOTS * LEVELS,
    ADDED = LET_STAND + SLOTS * LEVELS,
    RAISED_THE_HRA = ADDED + SLOTS, /* before a sto took its place */
    CHOSE_TRUMPS,
    NAMED_BETL,
    TOOK_OVER,
    DECLINED,
    DECLINED_DURCH,
    DEEDS
};

typedef struct {
    uint32_t deeds;
    int8_t highest_bid, out_at; /* rungs; the second is 1 more than the bid passed on */
    int8_t late_raises;         /* those above the levels that `deeds` tells apart */
} Record;

typedef struct {
    const Rules *rules;
    World world;
    Cards packet; /* the forhont's cards that are not yet seen */
    int blind;    /* the one of them that a blind pick turns up */
    int phase, turn;
    Terms terms;
    bool is_public; /* whether the table knows the contract */
    int picked, called_rank;
    int talon_holder;
    int holder, bidder, rung, passes;
    int fleks[SLOTS];
    unsigned open, raised; /* the slots that this round may double, and those it has raised */
    int turns, raised_in[SLOTS];
    unsigned doublers, known_sides, known_declarers; /* sets of seats */
    Record records[MOST_SEATS];
} Bidding;

/* With an empty world. */
Bidding begin_bidding(const Rules *rules);

static inline bool is_bidding(const Bidding *bidding) { return bidding->phase < FOLDED; }

static inline bool has_partners(const Bidding *bidding)
{
    return bidding->rules->game == KRIZOVY && bidding->terms.feat.kind < BETL;
}

static inline Cards seen_by(const Bidding *bidding, int seat)
{
    return bidding->world.at[seat] & ~bidding->packet;
}

/* How many cards lie at a place now, and how many of the forhont's are not yet seen. */
int capacity(const Bidding *bidding, int place);
int packet_size(const Bidding *bidding);

void apply(Bidding *bidding, Move move);

/* Make `card` the picked one, and its suit trumps. */
void set_picked(Bidding *bidding, int card);

/* Give `terms` the parts that a move of the verb NAME names. */
void set_named(Terms *terms, const Rules *rules, Move move);

/* Give `terms` the parts and suits of an announcement in licitovaný. */
void set_rung(Terms *terms, const Rules *rules, Move announcement);

/* The sevens that are to win the last tricks. */
static inline Cards announced_sevens(const Terms *terms)
{
    bool announced = terms->feat.kind == SEDMA || terms->feat.kind == DVE_SEDMY;
    return announced ? seven_of(terms->trumps) | seven_of(terms->helper) : 0;
}

/* Without trumps, the 10 ranks between the 9 and the spodek. */
static inline Cards without_trumps(Cards cards)
{
    return (cards & 0x87878787) | (cards & 0x38383838) << 1 | (cards & 0x40404040) >> 3;
}

/* The first trick of the agreed contract, whose terms stay in `bidding`. */
Deal begin_play(const Bidding *bidding, const World *world);
