#include "race.h"

/* How many standard errors behind the leader one must be. */
static const double CLEARLY = 2.0;

void add_world(Race *race, const double values[PACK], double weight)
{
    race->worlds++;
    race->weight += weight;
    FOR_EACH_CARD(one, race->running) {
        race->sums[one] += weight * values[one];
        FOR_EACH_CARD(other, race->running)
            race->products[one][other] += weight * values[one] * values[other];
    }
}

void drop_stragglers(Race *race)
{
    if (race->worlds < race->fewest_worlds || !race->running)
        return;
    int leader = lowest(race->running);
    FOR_EACH_CARD(one, race->running)
        if (race->sums[one] > race->sums[leader])
            leader = (int)one;
    FOR_EACH_CARD(one, race->running) {
        double deficit = (race->sums[leader] - race->sums[one]) / race->weight;
        double squares = race->products[leader][leader] - 2 * race->products[leader][one]
                         + race->products[one][one];
        double variance = squares / race->weight - deficit * deficit;
        if (deficit > 0 && deficit * deficit * race->worlds > CLEARLY * CLEARLY * variance) {
            race->running &= ~only(one);
            race->losers[race->loser_count++] = (Loser){(int)one, leader, deficit};
        }
    }
}

void finish_race(const Race *race, double means[PACK])
{
    FOR_EACH_CARD(one, race->running)
        means[one] = race->sums[one] / race->weight;
    for (int i = race->loser_count; i--;)
        means[race->losers[i].entrant] = means[race->losers[i].winner] - race->losers[i].deficit;
}
