#include "race.h"

enum { FEWEST_WORLDS = 12 };

/* How many standard errors behind the leader a card must be. */
static const double CLEARLY = 2.0;

void add_world(Race *race, const double values[PACK], double weight)
{
    race->worlds++;
    race->weight += weight;
    FOR_EACH_CARD(card, race->running) {
        race->sums[card] += weight * values[card];
        FOR_EACH_CARD(other, race->running)
            race->products[card][other] += weight * values[card] * values[other];
    }
}

void drop_stragglers(Race *race)
{
    if (race->worlds < FEWEST_WORLDS || !race->running)
        return;
    int leader = lowest(race->running);
    FOR_EACH_CARD(card, race->running)
        if (race->sums[card] > race->sums[leader])
            leader = (int)card;
    FOR_EACH_CARD(card, race->running) {
        double deficit = (race->sums[leader] - race->sums[card]) / race->weight;
        double squares = race->products[leader][leader] - 2 * race->products[leader][card]
                         + race->products[card][card];
        double variance = squares / race->weight - deficit * deficit;
        if (deficit > 0 && deficit * deficit * race->worlds > CLEARLY * CLEARLY * variance) {
            race->running &= ~only(card);
            race->losers[race->loser_count++] = (Loser){(int)card, leader, deficit};
        }
    }
}

void finish_race(const Race *race, double means[PACK])
{
    FOR_EACH_CARD(card, race->running)
        means[card] = race->sums[card] / race->weight;
    for (int i = race->loser_count; i--;)
        means[race->losers[i].card] = means[race->losers[i].winner] - race->losers[i].deficit;
}
