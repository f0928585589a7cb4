#include "bill.h"

enum { HUNDRED = 10, QUIET_STO_RATE = 2, STO_RATE = 4 };

static int scale(const Terms *terms, int steps)
{
    return terms->hundreds_double ? 1 << (steps - 1) : steps;
}

static int trick_points(const Tally *tally, int side)
{
    return side == DECLARERS ? tally->points : ALL_POINTS - tally->points;
}

int total_points(const Tally *tally, int side)
{
    return trick_points(tally, side) + tally->marriages[side];
}

static int hra_units(const Terms *terms, const Tally *tally)
{
    int winners =
        total_points(tally, DECLARERS) > total_points(tally, DEFENCE) ? DECLARERS : DEFENCE;
    int steps = total_points(tally, winners) - ALL_POINTS;
    int units = steps > 0 ? QUIET_STO_RATE * scale(terms, steps) : 1;
    return winners == DECLARERS ? units : -units;
}

static int sto_units(const Terms *terms, const Tally *tally, int owner)
{
    int marriage = terms->first_marriage_counts ? tally->first_marriage[owner]
                                                : tally->best_marriage[owner];
    int missing = HUNDRED - trick_points(tally, owner) - marriage;
    int steps = missing > 0 ? -scale(terms, missing + tally->marriages[!owner])
                            : scale(terms, total_points(tally, owner) - ALL_POINTS);
    return STO_RATE * (owner == DECLARERS ? steps : -steps);
}

double points_money(const Terms *terms, Part part, const Tally *tally)
{
    if (part.kind == NO_POINTS)
        return 0;
    return part.price
           * (part.kind == HRA ? hra_units(terms, tally) : sto_units(terms, tally, part.owner));
}

double feat_money(Part part, const Tally *tally) { return part.price * (tally->fate - UNDECIDED); }

double money(const Terms *terms, const Tally *tally)
{
    double parts = points_money(terms, terms->points, tally) + feat_money(terms->feat, tally);
    double sum = terms->red * parts, limit = terms->limit;
    return sum > limit ? limit : sum < -limit ? -limit : sum;
}

double share_of(const Terms *terms, unsigned declarers, int seat)
{
    if (side_of(declarers, seat) == DEFENCE)
        return -1;
    return (double)(terms->involved - count(declarers)) / count(declarers);
}
