#include "worlds.h"

#include <string.h>

/* The worlds come from a random walk that exchanges cards and prefers the likelier result
 * (Metropolis). Unlike dealing afresh, it finds even the rare hand that bids a betl. */
enum { WARM_UP_STEPS = 400, STEPS_BETWEEN_WORLDS = 16 };

/* Not 0, so that the walk can find its way out of such a world. */
static const double IMPOSSIBLE = 1e-30;

typedef struct {
    const Knowledge *knowledge;
    uint64_t random;
    World world;
    uint8_t place_of[PACK];
    uint8_t loose[PACK]; /* the cards that could be in more than one place */
    int loose_count;
    double fits[MOST_TELLS + 1]; /* the likelihood of each tell, and then of the rules */
} Walk;

/* SplitMix64, as a number from 0 up to but not including 1. */
static double uniform(Walk *walk)
{
    uint64_t bits = walk->random += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return (double)(int64_t)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

static int capacity(const Terms *terms, int place)
{
    if (place == TALON)
        return PACK - terms->players * hand_size(terms);
    return place < terms->players ? hand_size(terms) : 0;
}

/* Put `card` somewhere, moving other cards on if that makes room. */
static bool find_room(Walk *walk, int card, unsigned *visited)
{
    for (int place = 0; place < PLACES; place++) {
        if (*visited >> place & 1 || !(walk->knowledge->possible[place] & only(card)))
            continue;
        *visited |= 1u << place;
        Cards *there = &walk->world.at[place];
        bool has_room = count(*there) < capacity(&walk->knowledge->terms, place);
        FOR_EACH_CARD(other, has_room ? 0 : *there)
            if ((has_room = find_room(walk, other, visited))) {
                *there &= ~only(other);
                break;
            }
        if (has_room) {
            *there |= only(card);
            walk->place_of[card] = (uint8_t)place;
            return true;
        }
    }
    return false;
}

static double fit_to_rules(const Knowledge *knowledge, const World *world)
{
    if (knowledge->declarer_has_marriage && !marriages_in(world->at[knowledge->terms.declarer]))
        return IMPOSSIBLE;
    if (knowledge->no_four_helpers && has_four_helpers(&knowledge->terms, world))
        return IMPOSSIBLE;
    return 1;
}

static bool begin_walk(Walk *walk)
{
    const Knowledge *knowledge = walk->knowledge;
    for (int card = 0; card < PACK; card++) {
        int places = 0;
        for (int place = 0; place < PLACES; place++)
            places += knowledge->possible[place] >> card & 1;
        if (places > 1)
            walk->loose[walk->loose_count++] = (uint8_t)card;
        if (!find_room(walk, card, &(unsigned){0}))
            return false;
    }
    for (int i = 0; i < knowledge->tell_count; i++)
        walk->fits[i] = likelihood(&knowledge->terms, &knowledge->tells[i], &walk->world);
    walk->fits[knowledge->tell_count] = fit_to_rules(knowledge, &walk->world);
    return true;
}

/* Move to `world` with the chance that its likelihood earns. */
static bool consider(Walk *walk, const World *world, unsigned changed_places)
{
    const Knowledge *knowledge = walk->knowledge;
    int size = knowledge->tell_count;
    double fits[MOST_TELLS + 1];
    fits[size] = fit_to_rules(knowledge, world);
    double odds = fits[size] / walk->fits[size];
    for (int i = 0; i < size; i++) {
        const Tell *tell = &knowledge->tells[i];
        bool affected = changed_places & (tell->seats | (tell->deed == DECLARED) << TALON);
        fits[i] = affected ? likelihood(&knowledge->terms, tell, world) : walk->fits[i];
        odds *= fits[i] / walk->fits[i];
    }
    if (odds < 1 && uniform(walk) >= odds)
        return false;
    memcpy(walk->fits, fits, (size_t)(size + 1) * sizeof *fits);
    walk->world = *world;
    return true;
}

/* Try to exchange two cards, or to pass three round: some worlds are linked in no other way. */
static void step(Walk *walk)
{
    int cards[3], places[3];
    for (int i = 0; i < 3; i++) {
        cards[i] = walk->loose[(int)(uniform(walk) * walk->loose_count)];
        places[i] = walk->place_of[cards[i]];
    }
    if (places[0] == places[1])
        return;
    bool three_places = places[2] != places[0] && places[2] != places[1];
    int size = three_places && uniform(walk) < 0.3 ? 3 : 2;
    World world = walk->world;
    unsigned changed = 0;
    for (int i = 0; i < size; i++) {
        int arriving = cards[(i + 1) % size];
        if (!(walk->knowledge->possible[places[i]] & only(arriving)))
            return;
        world.at[places[i]] ^= only(cards[i]) | only(arriving);
        changed |= 1u << places[i];
    }
    if (consider(walk, &world, changed))
        for (int i = 0; i < size; i++)
            walk->place_of[cards[(i + 1) % size]] = (uint8_t)places[i];
}

static void wander(Walk *walk, int steps)
{
    while (walk->loose_count && steps--)
        step(walk);
}

/* The chance that the others would have played as they did. */
static double fit_to_play(const Knowledge *knowledge, const World *world)
{
    Deal deal = begin_deal(&knowledge->terms, world);
    double fit = fit_to_rules(knowledge, world);
    for (int i = 0; i < knowledge->history.size; i++) {
        int card = knowledge->history.cards[i];
        if (!(legal_now(&deal) & only(card)))
            return IMPOSSIBLE * IMPOSSIBLE;
        if (knowledge->reads_play && deal.trick.turn != knowledge->seat)
            fit *= chance_of_card(&knowledge->habits, &deal, card);
        play(&deal, card);
    }
    return fit;
}

static bool same_world(const World *a, const World *b) { return !memcmp(a, b, sizeof *a); }

bool draw_worlds(const Knowledge *knowledge, uint64_t seed, Sample *samples, int size)
{
    Walk walk = {.knowledge = knowledge, .random = seed};
    if (!begin_walk(&walk))
        return false;
    wander(&walk, WARM_UP_STEPS);
    double total = 0;
    for (int i = 0; i < size; i++) {
        wander(&walk, STEPS_BETWEEN_WORLDS);
        bool repeated = i > 0 && same_world(&walk.world, &samples[i - 1].world);
        samples[i].world = walk.world;
        samples[i].weight = repeated ? samples[i - 1].weight : fit_to_play(knowledge, &walk.world);
        total += samples[i].weight;
    }
    for (int i = 0; i < size; i++)
        samples[i].weight /= total;
    return true;
}

int thin_out(const Sample *samples, int size, Sample *picked, int picks)
{
    int distinct = 0, source = 0;
    double passed = samples[0].weight;
    for (int pick = 0; pick < picks; pick++) {
        while (passed < (pick + 0.5) / picks && source + 1 < size)
            passed += samples[++source].weight;
        int slot = 0;
        while (slot < distinct && !same_world(&picked[slot].world, &samples[source].world))
            slot++;
        if (slot == distinct)
            picked[distinct++] = (Sample){samples[source].world, 0};
        picked[slot].weight += 1.0 / picks;
    }
    return distinct;
}
