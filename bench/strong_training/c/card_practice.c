/* Learning to play cards: at each choice, a few of them are played out in the real world. */
#include "doubling.h"
#include "habits.h"
#include "playout.h"
#include "tables.h"
#include "training.h"

static const float SHARPNESS = 12;
static const float LARGEST_GAP = 8; /* in units of what is at stake */
static const double SLANTED_SHARE = 0.35;

static void study_card(Student *student, Playout *playout, const Deal *deal, const int *cards,
                       const float *scores, int size)
{
    int listed[MOST_COMPARED], side = side_of(deal->declarers, deal->trick.turn);
    Comparison comparison;
    if (!(comparison.size = shortlist(scores, size, listed, &student->random)))
        return;
    describe_turn(deal, &comparison.shared);
    for (int i = 0; i < comparison.size; i++) {
        Deal next = *deal;
        describe_card(deal, cards[listed[i]], &comparison.own[i]);
        play(&next, cards[listed[i]]);
        finish_play(playout, &next);
        double net = money(deal->terms, &next.tally) / at_stake(deal->terms);
        comparison.values[i] = (float)(side == DECLARERS ? net : -net);
    }
    learn_values(student, net_for_card(deal), &comparison, LARGEST_GAP);
}

static void study_play(Student *student, Playout *playout, Deal deal)
{
    int blind_until = is_open_betl(deal.terms) ? hand_size(deal.terms) - 1 : 0;
    while (!is_over(&deal) && deal.tricks_left > blind_until) {
        Cards legal = legal_now(&deal), unlike = unlike_cards(&deal, legal);
        int card = lowest(unlike), cards[LARGEST_HAND];
        if (count(unlike) > 1) {
            float scores[LARGEST_HAND];
            int size = score_cards(&student->nets, &deal, unlike, cards, scores);
            study_card(student, playout, &deal, cards, scores, size);
            soften(scores, size, SHARPNESS);
            card = cards[index_at(scores, size, uniform(&student->random))];
        }
        play(&deal, random_card(&student->random, like_cards(legal, unlike, card)));
    }
}

/* One seat wins an auction, and announces the contract that its slanted hand suits. */
static Bidding rare_contract(const Nets *nets, const Rules *rules, Random *random)
{
    const int leanings[] = {TO_BETL, TO_BETL, TO_BETL, TO_DURCH, TO_STO, TO_STO, TO_DVE_SEDMY};
    const int8_t rungs[] = {[TO_BETL] = 7, [TO_DURCH] = 8, [TO_STO] = 3, [TO_DVE_SEDMY] = 9};
    int leaning = leanings[random_below(random, 7)], seat = random_below(random, 3);
    int8_t trumps = 1, helper = 2;
    Bidding bidding = slanted_deal(rules, seat, leaning, trumps, helper, random);
    while (bidding.phase == AUCTION)
        apply(&bidding, bidding.turn == seat ? (Move){BID, 1, 0, 0} : (Move){.verb = PASS});
    Move announcement = {ANNOUNCE, rungs[leaning], NONE, NONE};
    if (leaning >= TO_STO) {
        bool has_seven = bidding.world.at[seat] & seven_of(trumps);
        announcement.a += has_seven && happens(random, 0.5);
        announcement.b = trumps;
        announcement.c = leaning == TO_DVE_SEDMY ? helper : NONE;
    }
    apply(&bidding, announcement);
    apply(&bidding, usual_move(nets, &bidding));
    return bidding;
}

static Bidding usual_contract(const Nets *nets, const Rules *rules, Random *random)
{
    Bidding bidding = random_deal(rules, random);
    while (is_bidding(&bidding))
        apply(&bidding, usual_move(nets, &bidding));
    return bidding;
}

bool practise_cards(Student *student, int deals, float rate)
{
    const int games[] = {VOLENY, LICITOVANY, VOLENY, KRIZOVY};
    Random *random = &student->random;
    Playout playout;
    bool opened = open_playout(&playout, &student->nets, 0);
    student->rate = rate;
    for (int number = 0; number < deals && opened; number++) {
        bool rare = happens(random, SLANTED_SHARE);
        Rules rules = random_rules(rare ? LICITOVANY : games[number / RUN_OF_DEALS % 4], random);
        Bidding bidding = (rare ? rare_contract : usual_contract)(&student->nets, &rules, random);
        if (bidding.phase != FOLDED)
            study_play(student, &playout, begin_play(&bidding, &bidding.world));
    }
    close_playout(&playout);
    return opened;
}
