#include "simulate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "answers.h"
#include "habits.h"
#include "race.h"
#include "solve.h"

/* A bid's payments have long tails, so it is given longer before it drops out. */
enum { FEWEST_SOLVED = 12, FEWEST_FOR_A_MOVE = 100, LINES = 8 };

/* Only the cards that do best by habit are solved, so that the solver gets through more worlds. */
enum { MOST_SOLVED = 4 };

/* With so many worlds solved, and more left, the solver gets half its share. */
static const double FEW_WORLDS = 6;

/* A prime above any number of worlds. Neighbours in the walk are alike, so they are taken in
 * strides, and the first few are as varied as the whole. */
enum { STRIDE = 100003 };

typedef struct {
    const Knowledge *knowledge;
    Sample *samples, *picked;
    int drawn;
    Playout playout;
} Workspace;

/* Close it whatever this returns. */
static int open_workspace(Workspace *space, const Knowledge *knowledge, Draw draw, int most_picked)
{
    space->knowledge = knowledge;
    space->drawn = draw.worlds;
    space->samples = malloc((size_t)(draw.worlds + most_picked) * sizeof(Sample));
    if (!open_playout(&space->playout, knowledge->nets, knowledge->seat) || !space->samples)
        return NO_MEMORY;
    space->picked = space->samples + draw.worlds;
    return draw_worlds(knowledge, draw.seed, space->samples, draw.worlds) ? DONE : NO_WORLD;
}

static void close_workspace(Workspace *space)
{
    free(space->samples);
    close_playout(&space->playout);
}

static const Sample *in_strides(const Sample *samples, int size, int number)
{
    return &samples[(int64_t)number * STRIDE % size];
}

static void normalise(Outlook *outlook)
{
    double weight = outlook->weight;
    outlook->weight = 1;
    outlook->money /= weight;
    outlook->doubled /= weight;
    outlook->points /= weight;
    outlook->with_trumps /= weight;
    for (int part = 0; part < PARTS; part++) {
        outlook->named[part] /= weight;
        outlook->won[part] /= weight;
    }
}

/* Returns false if the history, or one of the `next` cards, could not be played in `world`. */
static bool catch_up(const Knowledge *knowledge, const World *world, Cards next, Deal *deal)
{
    *deal = begin_play(&knowledge->bidding, world);
    for (int i = 0; i < knowledge->history.size; i++) {
        if (!(deal->hands[deal->trick.turn] & only(knowledge->history.cards[i])))
            return false;
        play(deal, knowledge->history.cards[i]);
    }
    return !(next & ~deal->hands[deal->trick.turn]);
}

static int play_by_habit(Workspace *space, int worlds, Cards cards, Outlook outlooks[PACK])
{
    int size = thin_out(space->samples, space->drawn, space->picked, worlds);
    for (const Sample *sample = space->picked; sample < space->picked + size; sample++) {
        Deal deal;
        if (!catch_up(space->knowledge, &sample->world, cards, &deal))
            return NO_WORLD;
        FOR_EACH_CARD(card, cards) {
            Deal next = deal;
            play(&next, card);
            finish_play(&space->playout, &next);
            add_ending(&outlooks[card], next.terms, next.declarers, &next.tally,
                       space->knowledge->seat, sample->weight);
        }
    }
    FOR_EACH_CARD(card, cards)
        normalise(&outlooks[card]);
    return DONE;
}

static void solve_world(Memo *memo, const Deal *deal, Cards cards, double values[PACK])
{
    double net = NAN, share = share_of(deal->terms, deal->declarers, deal->trick.turn);
    FOR_EACH_CARD(card, cards) {
        Deal next = *deal;
        play(&next, card);
        net = isnan(net) ? solve(memo, &next) : solve_near(memo, &next, net);
        values[card] = net * share;
    }
}

/* Mix what the solver finds into the outlooks. */
static int solve_worlds(Workspace *space, Method method, int tricks, Cards cards,
                        Outlook outlooks[PACK])
{
    double values[PACK];
    Memo memo;
    if (!open_memo(&memo, tricks, method.open_worlds))
        return NO_MEMORY;
    int size = thin_out(space->samples, space->drawn, space->picked, method.open_worlds);
    /* Few distinct worlds are soon tried, and their weights are too uneven to stop halfway. */
    Race race = {.running = cards,
                 .fewest_worlds = size > method.open_worlds / 2 ? FEWEST_SOLVED : size};
    int status = DONE;
    for (int i = 0; i < size && memo.searched <= method.most_positions; i++) {
        const Sample *sample = in_strides(space->picked, size, i);
        Deal deal;
        if (!catch_up(space->knowledge, &sample->world, cards, &deal)) {
            status = NO_WORLD;
            break;
        }
        solve_world(&memo, &deal, race.running, values);
        add_world(&race, values, sample->weight);
        drop_stragglers(&race);
    }
    close_memo(&memo);
    finish_race(&race, values);
    double trust = race.worlds == size ? 1 : race.worlds / (race.worlds + FEW_WORLDS);
    FOR_EACH_CARD(card, cards)
        outlooks[card].money += trust * method.open_share * (values[card] - outlooks[card].money);
    return status;
}

static Cards best_cards(const Outlook outlooks[PACK], Cards cards, int most)
{
    while (count(cards) > most) {
        int worst = lowest(cards);
        FOR_EACH_CARD(card, cards)
            if (outlooks[card].money < outlooks[worst].money)
                worst = (int)card;
        cards ^= only(worst);
    }
    return cards;
}

static int weigh_unlike_cards(Workspace *space, Method method, Cards cards, Outlook outlooks[PACK])
{
    Deal deal;
    if (!catch_up(space->knowledge, &space->samples[0].world, cards, &deal))
        return NO_WORLD;
    Cards unlike = unlike_cards(&deal, cards);
    int status = play_by_habit(space, method.blind_worlds, unlike, outlooks);
    if (status == DONE && unlike && method.open_share > 0) {
        Cards solved = best_cards(outlooks, unlike, MOST_SOLVED);
        double by_habit = outlooks[lowest(best_cards(outlooks, unlike, 1))].money;
        status = solve_worlds(space, method, deal.tricks_left, solved, outlooks);
        /* The others stay as far behind the best as they were. */
        double shift = outlooks[lowest(best_cards(outlooks, solved, 1))].money - by_habit;
        FOR_EACH_CARD(card, unlike & ~solved)
            outlooks[card].money += shift;
    }
    FOR_EACH_CARD(card, unlike)
        FOR_EACH_CARD(like, like_cards(cards, unlike, card) & ~only(card))
            outlooks[like] = outlooks[card];
    return status;
}

int weigh_cards(const Knowledge *knowledge, Draw draw, Method method, Cards cards,
                Outlook outlooks[PACK])
{
    Workspace space;
    int status = open_workspace(&space, knowledge, draw, method.blind_worlds + method.open_worlds);
    if (status == DONE)
        status = weigh_unlike_cards(&space, method, cards, outlooks);
    close_workspace(&space);
    return status;
}

static bool are_legal(const Bidding *bidding, const Moves *moves)
{
    Move legal[MOST_MOVES];
    int size = legal_moves(bidding, legal), found = 0;
    for (int i = 0; i < moves->size; i++)
        for (int j = 0; j < size; j++)
            found += !memcmp(&moves->moves[i], &legal[j], sizeof(Move));
    return found == moves->size;
}

/* All moves meet the same worlds and the same luck, so that their differences show soon. */
static int race_moves(Workspace *space, Random random, const Moves *moves, int most_playouts,
                      Outlook outlooks[PACK])
{
    Race race = {.running = ~(Cards)0 >> (PACK - moves->size), .fewest_worlds = FEWEST_FOR_A_MOVE};
    double values[PACK], swings[PACK] = {0};
    int beside_first[PACK] = {0};
    for (int i = 0, playouts = 0; i < space->drawn && playouts <= most_playouts; i++) {
        const World *world = &in_strides(space->samples, space->drawn, i)->world;
        Bidding bidding = bidding_in(space->knowledge, world, &random);
        if (i == 0 && !are_legal(&bidding, moves))
            return NO_WORLD;
        Random luck = random_bits(&random);
        FOR_EACH_CARD(at, race.running) {
            Bidding next = bidding;
            apply(&next, moves->moves[at]);
            space->playout.random = luck;
            values[at] = play_out(&space->playout, &next, LINES, &outlooks[at]);
        }
        FOR_EACH_CARD(at, race.running & 1 ? race.running : 0) {
            swings[at] += fabs(values[at] - values[0]);
            beside_first[at]++;
        }
        /* The last one left goes on for a while, since its value is wanted as well as its rank. */
        playouts += count(race.running) > 1 ? count(race.running) : 8;
        add_world(&race, values, 1);
        drop_stragglers(&race);
    }
    finish_race(&race, values);
    for (int at = 0; at < moves->size; at++) {
        normalise(&outlooks[at]);
        outlooks[at].money = values[at];
        outlooks[at].swing = swings[at] / beside_first[at];
    }
    return DONE;
}

int weigh_moves(const Knowledge *knowledge, Draw draw, const Moves *moves, int most_playouts,
                bool is_hindsight, Outlook outlooks[PACK])
{
    Workspace space;
    int status = open_workspace(&space, knowledge, draw, 0);
    space.playout.is_hindsight = is_hindsight;
    space.playout.is_forecast = !is_hindsight;
    if (status == DONE)
        status = race_moves(&space, ~draw.seed, moves, most_playouts, outlooks);
    close_workspace(&space);
    return status;
}

int rank_moves(const Knowledge *knowledge, Move moves[MOST_MOVES], float scores[MOST_MOVES])
{
    Bidding bidding = knowledge->bidding;
    bidding.world.at[knowledge->seat] = knowledge->hand;
    if (count(knowledge->possible[TALON]) == capacity(&bidding, TALON))
        bidding.world.at[TALON] = knowledge->possible[TALON];
    int size = usual_moves(&bidding, moves);
    score_moves(&knowledge->nets->of[net_for_move(&bidding)], &bidding, moves, size, scores);
    return size;
}
