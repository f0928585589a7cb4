#include "bill.h"

enum { HUNDRED = 10 };

static int scale(const Terms *terms, int steps)
{
    return terms->rates.hundreds_double ? 1 << (steps - 1) : steps;
}

static int trick_points(const Tally *tally, int side)
{
    return side == DECLARERS ? tally->points : ALL_POINTS - tally->points;
}

int total_points(const Tally *tally, int side)
{
    return trick_points(tally, side) + tally->marriages[side];
}

static double hra_units(const Terms *terms, const Tally *tally)
{
    int winners =
        total_points(tally, DECLARERS) > total_points(tally, DEFENCE) ? DECLARERS : DEFENCE;
    int steps = total_points(tally, winners) - ALL_POINTS;
    double units = steps > 0 ? terms->rates.quiet_sto * scale(terms, steps) : terms->rates.hra;
    return winners == DECLARERS ? units : -units;
}

static double sto_units(const Terms *terms, const Tally *tally, int owner)
{
    int marriage = terms->first_marriage_counts ? tally->first_marriage[owner]
                                                : tally->best_marriage[owner];
    int missing = HUNDRED - trick_points(tally, owner) - marriage;
    int theirs = terms->rates.lost_sto_marriages ? tally->marriages[!owner] : 0;
    int steps = missing > 0 ? -scale(terms, missing + theirs)
                            : scale(terms, total_points(tally, owner) - ALL_POINTS);
    return terms->rates.sto * (owner == DECLARERS ? steps : -steps);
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
