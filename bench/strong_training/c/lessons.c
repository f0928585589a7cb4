#include "lessons.h"

#include <math.h>

enum { NEAR_WORLDS = 3, MOST_EXCHANGED = 4, WALK_STEPS = 50 };

/* Only differences of scores matter. This pull keeps the scores themselves from drifting off. */
static const float CENTRING = 0.002f;

static float logistic(float log_odds) { return 1 / (1 + expf(fminf(-log_odds, 50))); }

int shortlist(const float *scores, int size, int listed[MOST_COMPARED], Random *random)
{
    const float clear_lead = 2, share_of_clear = 0.15f, first = 1e9f;
    float keys[MOST_MOVES], second = -first;
    int best = best_of(scores, size);
    for (int i = 0; i < size; i++)
        if (i != best)
            second = fmaxf(second, scores[i]);
    if (scores[best] - second > clear_lead && !happens(random, share_of_clear))
        return 0;
    for (int i = 0; i < size; i++) /* the top few of these are a sample without replacement */
        keys[i] =
            i == best ? first : 1.5f * scores[i] - logf(1e-6f - logf(uniform(random) + 1e-9f));
    for (int i = 0; i < least(size, MOST_COMPARED); i++)
        keys[listed[i] = best_of(keys, size)] = -first;
    return least(size, MOST_COMPARED);
}

double at_stake(const Terms *terms)
{
    double points = terms->points.price
                    * (terms->points.kind == STO ? 1.5 * terms->rates.sto : terms->rates.quiet_sto);
    return fmin(terms->limit, terms->red * (points + terms->feat.price));
}

static void end_lesson(Student *student, int net)
{
    end_example(&student->learners[net], student->rate, &student->nets.of[net]);
}

void learn_values(Student *student, int net, const Comparison *comparison, float largest_gap)
{
    Learner *learner = &student->learners[net];
    Trace traces[MOST_COMPARED];
    float pulls[MOST_COMPARED] = {0};
    const float *values = comparison->values;
    int size = comparison->size, equal = 1;
    while (equal < size && values[equal] == values[0])
        equal++;
    if (equal == size)
        return;
    for (int i = 0; i < size; i++)
        forward(learner, &comparison->shared, &comparison->own[i], &traces[i]);
    for (int better = 0; better < size; better++)
        for (int worse = 0; worse < size; worse++) {
            float gap = fminf(values[better] - values[worse], largest_gap);
            if (gap <= 0)
                continue;
            float weight = better == 0 || worse == 0 ? gap : gap / 2;
            float pull = weight * logistic(traces[worse].score - traces[better].score);
            pulls[better] += pull;
            pulls[worse] -= pull;
        }
    for (int i = 0; i < size; i++)
        backward(learner, &traces[i], pulls[i] - CENTRING * traces[0].score);
    end_lesson(student, net);
}

void learn_choice(Student *student, int net, const Bidding *bidding, const Move *moves, int size,
                  int chosen)
{
    Learner *learner = &student->learners[net];
    Trace traces[MOST_MOVES];
    float chances[MOST_MOVES];
    Features shared, own;
    describe_question(bidding, &shared);
    for (int i = 0; i < size; i++) {
        describe_move(bidding, moves[i], &own);
        forward(learner, &shared, &own, &traces[i]);
        chances[i] = traces[i].score;
    }
    soften(chances, size, BID_SHARPNESS);
    for (int i = 0; i < size; i++)
        backward(learner, &traces[i],
                 (float)(i == chosen) - chances[i] - CENTRING * traces[0].score);
    end_lesson(student, net);
}

/* Exchange cards between two places, but none that the rules have shown to lie where it does. */
static World exchanged(const Bidding *bidding, World world, int size, Random *random)
{
    const Terms *terms = &bidding->terms;
    Cards fixed = 0;
    if (bidding->is_public)
        fixed = announced_sevens(terms) | (bidding->picked == NONE ? 0 : only(bidding->picked));
    int one, other;
    do {
        one = random_below(random, terms->players);
        other = random_below(random, PLACES);
    } while (one == other || !world.at[other]);
    if (other == TALON && bidding->is_public)
        fixed |= scoring_cards(terms);
    Cards ones = world.at[one] & ~fixed, others = world.at[other] & ~fixed;
    size = least(size, least(count(ones), count(others)));
    Cards moved = random_cards(random, ones, size);
    moved |= random_cards(random, others, size);
    world.at[one] ^= moved;
    world.at[other] ^= moved;
    return world;
}

/* Where a walk like that of `worlds.c` gets to from the real world. If the net is right, that is
 * no different from a real one (contrastive divergence). */
static World imagined_world(const Net *net, const Bidding *bidding, unsigned speakers,
                            const Features tables[MOST_SEATS], Random *random)
{
    World world = bidding->world;
    Layer shared[MOST_SEATS];
    float tells[MOST_SEATS], next_tells[MOST_SEATS];
    FOR_EACH_CARD(seat, speakers) {
        shared[seat] = excited(net, &tables[seat]);
        tells[seat] = score_holding(net, &shared[seat], bidding, seat, &world);
    }
    for (int step = 0; step < WALK_STEPS; step++) {
        World next = exchanged(bidding, world, 1, random);
        unsigned changed = speakers & seats_changed(bidding, &world, &next);
        float gain = 0;
        FOR_EACH_CARD(seat, changed) {
            next_tells[seat] = score_holding(net, &shared[seat], bidding, seat, &next);
            gain += next_tells[seat] - tells[seat];
        }
        if (gain < 0 && !happens(random, expf(gain)))
            continue;
        world = next;
        FOR_EACH_CARD(seat, changed)
            tells[seat] = next_tells[seat];
    }
    return world;
}

void learn_tells(Student *student, const Bidding *bidding)
{
    int net = TELL_NETS + bidding_kind(bidding);
    Learner *learner = &student->learners[net];
    const World *real = &bidding->world;
    Features tables[MOST_SEATS], holding;
    Trace truths[MOST_SEATS], lies[MOST_SEATS];
    float pulls[MOST_SEATS] = {0};
    unsigned speakers = 0;
    for (int seat = 0; seat < bidding->terms.players; seat++)
        speakers |= (unsigned)has_spoken(bidding, seat) << seat;
    if (!speakers)
        return;
    FOR_EACH_CARD(seat, speakers) {
        describe_table(bidding, seat, &tables[seat]);
        describe_holding(bidding, seat, real, &holding);
        forward(learner, &tables[seat], &holding, &truths[seat]);
    }
    for (int i = 0; i <= NEAR_WORLDS; i++) {
        Random *random = &student->random;
        bool is_near = i < NEAR_WORLDS;
        World world =
            is_near ? exchanged(bidding, *real, 1 + random_below(random, MOST_EXCHANGED), random)
                    : imagined_world(&student->nets.of[net], bidding, speakers, tables, random);
        unsigned changed = speakers & seats_changed(bidding, real, &world);
        float lead = 0;
        FOR_EACH_CARD(seat, changed) {
            describe_holding(bidding, seat, &world, &holding);
            forward(learner, &tables[seat], &holding, &lies[seat]);
            lead += truths[seat].score - lies[seat].score;
        }
        float pull = is_near ? logistic(-lead) : 1;
        FOR_EACH_CARD(seat, changed) {
            pulls[seat] += pull;
            backward(learner, &lies[seat], -pull);
        }
    }
    FOR_EACH_CARD(seat, speakers)
        backward(learner, &truths[seat], pulls[seat] - CENTRING * truths[seat].score);
    end_lesson(student, net);
}
