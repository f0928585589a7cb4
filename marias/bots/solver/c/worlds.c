#include "worlds.h"

#include <math.h>
#include <string.h>

#include "doubling.h"
#include "habits.h"

/* The worlds come from a random walk that exchanges cards and prefers the likelier result
 * (Metropolis). Unlike dealing afresh, it finds even the rare hand that bids a betl. */
enum { WARM_UP_STEPS = 600, STEPS_BETWEEN_WORLDS = 20 };

/* Not 0, so that the walk can find its way out of such a world. */
static const double IMPOSSIBLE = 1e-30;

/* Licitovaný lets a declarer announce a seven without having it, but hardly anybody does. */
static const double MISSING_SEVEN = 1e-4;

typedef struct {
    const Knowledge *knowledge;
    Random random;
    World world;
    uint8_t place_of[PACK];
    uint8_t loose[PACK]; /* the cards that could be in more than one place */
    int loose_count;
    unsigned speakers;        /* the other seats whose bids tell something */
    Layer tables[MOST_SEATS]; /* what the tell net makes of their bids */
    float tells[MOST_SEATS];  /* how well their cards fit those, as logarithms */
    double fit_to_rules;
} Walk;

/* Put `card` somewhere, moving other cards on if that makes room. */
static bool find_room(Walk *walk, int card, unsigned *visited)
{
    for (int place = 0; place < PLACES; place++) {
        if (*visited >> place & 1 || !(walk->knowledge->possible[place] & only(card)))
            continue;
        *visited |= 1u << place;
        Cards *there = &walk->world.at[place];
        bool has_room = count(*there) < capacity(&walk->knowledge->bidding, place);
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
    const Terms *terms = &knowledge->bidding.terms;
    if (knowledge->declarer_has_marriage && !marriages_in(world->at[terms->declarer]))
        return IMPOSSIBLE;
    if (knowledge->no_four_helpers && has_four_helpers(terms, world))
        return IMPOSSIBLE;
    double fit = 1;
    for (int seat = 0; seat < terms->players && knowledge->rules.must_flek; seat++)
        if (knowledge->bidding.records[seat].deeds >> LET_STAND & 1
            && owes_flek(&knowledge->bidding, world, seat))
            fit *= IMPOSSIBLE;
    Cards sevens = knowledge->rules.game == LICITOVANY ? announced_sevens(terms) : 0;
    int missing = count(sevens & ~world->at[terms->declarer]);
    return missing ? fit * pow(MISSING_SEVEN, missing) : fit;
}

static const Net *tell_net(const Knowledge *knowledge)
{
    return &knowledge->nets->of[TELL_NETS + bidding_kind(&knowledge->bidding)];
}

/* Raises beyond those that the net tells apart are taken to say the same, but louder. */
static float tell_of(const Walk *walk, int seat, const World *world)
{
    const Bidding *bidding = &walk->knowledge->bidding;
    return score_holding(tell_net(walk->knowledge), &walk->tables[seat], bidding, seat, world)
           * (1 + bidding->records[seat].late_raises / 4.0f);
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
    for (int seat = 0; seat < MOST_SEATS && knowledge->reads_bids; seat++) {
        if (seat == knowledge->seat || !has_spoken(&knowledge->bidding, seat))
            continue;
        Features features;
        describe_table(&knowledge->bidding, seat, &features);
        walk->speakers |= 1u << seat;
        walk->tables[seat] = excited(tell_net(knowledge), &features);
        walk->tells[seat] = tell_of(walk, seat, &walk->world);
    }
    walk->fit_to_rules = fit_to_rules(knowledge, &walk->world);
    return true;
}

/* Move to `world` with the chance that its likelihood earns. */
static bool consider(Walk *walk, const World *world)
{
    const Knowledge *knowledge = walk->knowledge;
    unsigned changed = walk->speakers & seats_changed(&knowledge->bidding, &walk->world, world);
    float tells[MOST_SEATS], gain = 0;
    FOR_EACH_CARD(seat, changed) {
        tells[seat] = tell_of(walk, seat, world);
        gain += tells[seat] - walk->tells[seat];
    }
    double fit = fit_to_rules(knowledge, world);
    if (!happens(&walk->random, fit / walk->fit_to_rules * expf(fminf(gain, 30))))
        return false;
    FOR_EACH_CARD(seat, changed)
        walk->tells[seat] = tells[seat];
    walk->fit_to_rules = fit;
    walk->world = *world;
    return true;
}

/* Try to exchange two cards, or to pass three round: some worlds are linked in no other way. */
static void step(Walk *walk)
{
    int cards[3], places[3];
    for (int i = 0; i < 3; i++) {
        cards[i] = walk->loose[random_below(&walk->random, walk->loose_count)];
        places[i] = walk->place_of[cards[i]];
    }
    if (places[0] == places[1])
        return;
    bool three_places = places[2] != places[0] && places[2] != places[1];
    int size = three_places && happens(&walk->random, 0.3) ? 3 : 2;
    World world = walk->world;
    for (int i = 0; i < size; i++) {
        int arriving = cards[(i + 1) % size];
        if (!(walk->knowledge->possible[places[i]] & only(arriving)))
            return;
        world.at[places[i]] ^= only(cards[i]) | only(arriving);
    }
    if (consider(walk, &world))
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
    Deal deal = begin_play(&knowledge->bidding, world);
    double fit = fit_to_rules(knowledge, world);
    for (int i = 0; i < knowledge->history.size; i++) {
        int card = knowledge->history.cards[i];
        if (!(legal_now(&deal) & only(card)))
            return IMPOSSIBLE * IMPOSSIBLE;
        if (knowledge->reads_play && deal.trick.turn != knowledge->seat)
            fit *= chance_of_card(knowledge->nets, &deal, card);
        play(&deal, card);
    }
    return fit;
}

static bool same_world(const World *a, const World *b) { return !memcmp(a, b, sizeof *a); }

bool draw_worlds(const Knowledge *knowledge, Random seed, Sample *samples, int size)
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

/* What the forhont would have picked, had some of these cards come first. */
static void guess_trumps(const Knowledge *knowledge, Bidding *bidding, Random *random)
{
    enum { ATTEMPTS = 4, VOLENY_SEEN = 7, KRIZOVY_SEEN = 4 };
    Bidding before = begin_bidding(&knowledge->rules);
    Cards hand = before.world.at[0] = bidding->world.at[0];
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        Cards seen = random_cards(random, hand, has_partners(bidding) ? KRIZOVY_SEEN : VOLENY_SEEN);
        before.packet = hand & ~seen;
        Move move = usual_move(knowledge->nets, &before);
        set_picked(bidding, move.verb == PICK ? move.a : random_card(random, before.packet));
        if (bidding->terms.called == NONE || !(seen & only(bidding->terms.called)))
            return;
    }
}

/* What the forhont has chosen in secret. A stosedma would have been announced. */
static void guess_contract(const Knowledge *knowledge, Bidding *bidding)
{
    Bidding before = *bidding;
    before.phase = NAMING;
    before.turn = before.terms.declarer;
    Move move = usual_move(knowledge->nets, &before);
    move.b &= !move.a;
    set_named(&bidding->terms, bidding->rules, move);
}

Bidding bidding_in(const Knowledge *knowledge, const World *world, Random *random)
{
    Bidding bidding = knowledge->bidding;
    bidding.world = *world;
    if (packet_size(&bidding)) {
        bidding.packet = world->at[0] & ~knowledge->hand;
        bidding.blind = random_card(random, bidding.packet);
    }
    if (bidding.phase == TAKING_OVER && bidding.terms.points.kind != NO_POINTS
        && bidding.picked == NONE) {
        guess_trumps(knowledge, &bidding, random);
        if (knowledge->rules.stosedma_at_once)
            guess_contract(knowledge, &bidding);
    }
    return bidding;
}
