#include "tables.h"

#include <math.h>

#include "net.h"

Rules default_rules(int game)
{
    const double betls[] = {[VOLENY] = 5, [LICITOVANY] = 15, [KRIZOVY] = 10};
    return (Rules){
        .game = game,
        .play = game == VOLENY ? PLAYED_AT_FLEK : PLAYED_AT_RE,
        .max_flek = game == LICITOVANY ? 4 : 12,
        .rates = {.hra = 1, .sto = 4, .quiet_sto = 2, .lost_sto_marriages = true},
        .sedma = 2,
        .quiet_sedma = 1,
        .betl = betls[game],
        .durch = 2 * betls[game],
        .limit = 500,
        .red_doubles = true,
        .limit_rises = game == LICITOVANY,
        .blind_trump = true,
    };
}

/* The nets see prices beside that of the hra, which can therefore stay 1. */
static void change_prices(Rules *rules, Random *random)
{
    double *prices[] = {&rules->sedma, &rules->quiet_sedma, &rules->rates.sto,
                        &rules->rates.quiet_sto};
    for (int i = 0; i < 4; i++)
        if (happens(random, 0.5))
            *prices[i] *= exp2((random_below(random, 6) - 2) / 2.0);
}

static void add_house_rules(Rules *rules, Random *random)
{
    rules->play = random_below(random, 3);
    rules->svrsek_first = happens(random, 0.2);
    rules->sitters = rules->game != KRIZOVY && happens(random, 0.25);
    if (happens(random, 0.3))
        rules->limit = happens(random, 0.3) ? 1e6 : floor(exp2(2 + 7 * uniform(random)));
    if (happens(random, 0.3))
        change_prices(rules, random);
    rules->red_doubles = rules->game == LICITOVANY || happens(random, 0.85);
    rules->rates.lost_sto_marriages = happens(random, 0.8);
    rules->must_flek = happens(random, 0.2);
    if (rules->game != VOLENY)
        return;
    rules->blind_trump = happens(random, 0.9);
    rules->stosedma_at_once = happens(random, 0.2);
    if (happens(random, 0.6)) {
        rules->betl = floor(exp2(6.6 * uniform(random)));
        rules->durch = ceil(rules->betl * exp2(2 * uniform(random)));
    }
    rules->rates.hundreds_double = happens(random, 0.25);
    rules->first_marriage_counts = happens(random, 0.3);
    if (happens(random, 0.2))
        rules->max_flek = 1 + random_below(random, 4);
}

Rules random_rules(int game, Random *random)
{
    Rules rules = default_rules(game);
    if (happens(random, 0.3)) {
        add_house_rules(&rules, random);
    } else if (game == VOLENY && happens(random, 0.2)) { /* the preset `club` */
        rules.betl = 15;
        rules.durch = 30;
        rules.play = PLAYED_AT_RE;
        rules.first_marriage_counts = true;
    }
    return rules;
}

static void deal_the_rest(Bidding *bidding, Cards left, Random *random)
{
    for (int place = 0; place < PLACES; place++)
        if (!bidding->world.at[place])
            left ^= bidding->world.at[place] = random_cards(random, left, capacity(bidding, place));
    bidding->packet = random_cards(random, bidding->world.at[0], packet_size(bidding));
    bidding->blind = bidding->packet ? random_card(random, bidding->packet) : NONE;
}

Bidding random_deal(const Rules *rules, Random *random)
{
    Bidding bidding = begin_bidding(rules);
    deal_the_rest(&bidding, ~(Cards)0, random);
    return bidding;
}

static double appeal(int card, int leaning, int trumps, int helper)
{
    int plain_rank = rank_of(lowest(without_trumps(only(card))));
    bool is_trump = suit_of(card) == trumps, is_helper = suit_of(card) == helper;
    switch (leaning) {
    case TO_BETL:
        return -0.11 * plain_rank;
    case TO_DURCH:
        return 0.14 * plain_rank + 0.4 * (plain_rank == ESO) + 0.3 * is_trump;
    case TO_STO:
        return 0.05 * rank_of(card) + 0.35 * is_trump + 0.3 * (is_trump && rank_of(card) / 2 == 2);
    default:
        return 0.03 * rank_of(card) + (is_trump || is_helper) * (rank_of(card) == SEVEN ? 9 : 0.45);
    }
}

Bidding slanted_deal(const Rules *rules, int seat, int leaning, int trumps, int helper,
                     Random *random)
{
    Bidding bidding = begin_bidding(rules);
    float keys[PACK];
    for (int card = 0; card < PACK; card++)
        keys[card] = (float)(uniform(random) + appeal(card, leaning, trumps, helper));
    for (int left = capacity(&bidding, seat); left; left--) {
        int card = best_of(keys, PACK);
        bidding.world.at[seat] |= only(card);
        keys[card] = -9;
    }
    deal_the_rest(&bidding, ~bidding.world.at[seat], random);
    return bidding;
}
