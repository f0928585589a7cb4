#include "simulate.h"

#include <math.h>
#include <stdlib.h>

#include "race.h"
#include "solve.h"

typedef struct {
    Sample *samples;
    Memo memo;
} Workspace;

/* The samples drawn are followed by room for `spare` more. Close it whatever this returns. */
static int open_workspace(Workspace *space, const Knowledge *knowledge, Draw draw, int spare,
                          int open_tricks)
{
    space->samples = malloc((size_t)(draw.candidates + spare) * sizeof(Sample));
    if (!open_memo(&space->memo, open_tricks, draw.candidates) || !space->samples)
        return NO_MEMORY;
    return draw_worlds(knowledge, draw.seed, space->samples, draw.candidates) ? DONE : NO_WORLD;
}

static void close_workspace(Workspace *space)
{
    free(space->samples);
    close_memo(&space->memo);
}

/* Returns false if the history, or one of the `next` cards, could not be played in `world`. */
static bool catch_up(const Knowledge *knowledge, const World *world, Cards next, Deal *deal)
{
    *deal = begin_deal(&knowledge->terms, world);
    for (int i = 0; i < knowledge->history.size; i++) {
        if (!(deal->hands[deal->trick.turn] & only(knowledge->history.cards[i])))
            return false;
        play(deal, knowledge->history.cards[i]);
    }
    return !(next & ~deal->hands[deal->trick.turn]);
}

static void try_cards(const Knowledge *knowledge, Memo *memo, const Deal *deal, int open_tricks,
                      Cards cards, double values[PACK])
{
    double net = NAN;
    FOR_EACH_CARD(card, cards) {
        Deal next = *deal;
        play(&next, card);
        play_blind(&knowledge->habits, &next, open_tricks);
        net = isnan(net) ? solve(memo, &next) : solve_near(memo, &next, net);
        values[card] = net * share_of(deal, knowledge->seat);
    }
}

static int run_trial(const Knowledge *knowledge, Workspace *space, int drawn, Trial trial,
                     Cards cards, double totals[PACK])
{
    Sample *picked = space->samples + drawn;
    int size = thin_out(space->samples, drawn, picked, trial.worlds);
    /* Few distinct worlds are soon tried, and their weights are too uneven to stop halfway. */
    bool may_drop = size > trial.worlds / 2;
    Race race = {.running = cards};
    double values[PACK];
    space->memo.searched = 0;
    for (int i = 0; i < size && space->memo.searched <= trial.most_positions; i++) {
        Deal deal;
        if (!catch_up(knowledge, &picked[i].world, cards, &deal))
            return NO_WORLD;
        try_cards(knowledge, &space->memo, &deal, trial.open_tricks, race.running, values);
        add_world(&race, values, picked[i].weight);
        if (may_drop)
            drop_stragglers(&race);
    }
    finish_race(&race, values);
    FOR_EACH_CARD(card, cards)
        totals[card] += trial.weight * values[card];
    return DONE;
}

int weigh_cards(const Knowledge *knowledge, Draw draw, const Trial *trials, int trial_count,
                Cards cards, double values[PACK])
{
    const Terms *terms = &knowledge->terms;
    int most_worlds = 0, tricks = hand_size(terms) - knowledge->history.size / terms->players;
    for (int i = 0; i < trial_count; i++)
        if (trials[i].worlds > most_worlds)
            most_worlds = trials[i].worlds;
    Workspace space;
    int status = open_workspace(&space, knowledge, draw, most_worlds, tricks);
    for (int i = 0; i < trial_count && status == DONE; i++)
        status = run_trial(knowledge, &space, draw.candidates, trials[i], cards, values);
    close_workspace(&space);
    return status;
}

static void add_ending(Bet *bet, const Sample *sample, const Deal *deal, int seat)
{
    const Terms *terms = deal->terms;
    double on_points = chance_of_raise(terms, &bet->on_points, &sample->world);
    double on_feat = chance_of_raise(terms, &bet->on_feat, &sample->world);
    double share = share_of(deal, seat);
    double points = points_money(terms, bet->points, &deal->tally);
    double feat = feat_money(terms->feat, &deal->tally);
    for (int reply = 0; reply < REPLIES; reply++) {
        double chance = sample->weight * (reply & RAISES_POINTS ? on_points : 1 - on_points)
                        * (reply & RAISES_FEAT ? on_feat : 1 - on_feat);
        Branch *branch = &bet->branches[reply];
        branch->chance += chance;
        branch->share += chance * share;
        branch->points += chance * share * points;
        branch->feat += chance * share * feat;
    }
}

int weigh_bets(const Knowledge *knowledge, Draw draw, int open_tricks, Bet *bets, int bet_count)
{
    Workspace space;
    int status = open_workspace(&space, knowledge, draw, 0, open_tricks);
    for (int i = 0; i < draw.candidates && status == DONE; i++) {
        Deal deal = begin_deal(&knowledge->terms, &space.samples[i].world);
        play_blind(&knowledge->habits, &deal, open_tricks);
        play_open(&space.memo, &deal);
        for (int bet = 0; bet < bet_count; bet++)
            add_ending(&bets[bet], &space.samples[i], &deal, knowledge->seat);
    }
    close_workspace(&space);
    return status;
}
