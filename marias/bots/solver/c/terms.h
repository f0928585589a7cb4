/* What a deal is played for. `encoding.py` fills this in, field by field. */
#pragma once

#include "cards.h"

enum Side { DECLARERS, DEFENCE };

/* The part of a contract that is about points. */
enum PointsPart { NO_POINTS, HRA, STO };

/* The part that is about particular tricks. */
enum Feat { QUIET_SEVEN, SEDMA, DVE_SEDMY, BETL, DURCH };

typedef struct {
    int kind, owner;
    double price; /* with the fleks, and for a feat also with its rate */
} Part;

/* How the part about points is paid. A hundred's rates are for each step of ten. */
typedef struct {
    double hra, sto, quiet_sto;
    int hundreds_double, lost_sto_marriages;
} Rates;

typedef struct {
    int players;
    int involved; /* how many pay or collect, which may include a sitter */
    int declarer, leader;
    int called; /* the card whose holder plays with the declarer, or NONE */
    int trumps, helper;
    Part points, feat;
    double red, limit;
    Rates rates;
    int first_marriage_counts, svrsek_first;
} Terms;

static inline int hand_size(const Terms *terms) { return terms->players == 3 ? 10 : 8; }

static inline int next_seat(const Terms *terms, int seat)
{
    return seat + 1 == terms->players ? 0 : seat + 1;
}

static inline Cards scoring_cards(const Terms *terms)
{
    return terms->trumps == NONE ? 0 : SHARP_CARDS;
}

/* `declarers` has a bit for each seat of that side. */
static inline int side_of(unsigned declarers, int seat)
{
    return declarers >> seat & 1 ? DECLARERS : DEFENCE;
}
