/* Learning to bid: at each choice, a few of the moves are played out in the real world. */
#include <math.h>

#include "doubling.h"
#include "playout.h"
#include "tables.h"
#include "training.h"

enum { LINES = 4 };

static const double RIVALS_SHARE = 0.35; /* of the seats */
static const double SLANTED_SHARE = 0.2; /* of the deals */
static const double WHIM = 0.03;         /* a move is chosen far less strictly than usual */
static const double DETOUR = 0.05;       /* the runner-up is followed as if it had been chosen */
static const float LARGEST_GAP = 40;     /* in units of what is at stake */

/* In a deal that is slanted or on a detour, only one seat learns, and only its own moves. Its own
 * cards and moves are all that is odd about such a deal, and it knows those. */
enum Kind { TYPICAL, SLANTED, ON_DETOUR };

typedef struct {
    Student *student;
    Playout *playout;
    unsigned learners;
    int kind;
} Practice;

static void study_deal(Practice practice, Bidding bidding);

static double scale_of(const Bidding *bidding)
{
    if (bidding->phase == DOUBLING)
        return at_stake(&bidding->terms);
    return 4 * fmax(1, sqrt(bidding->rules->betl / 5));
}

static void study_move(const Practice *practice, const Bidding *bidding, const Move *moves,
                       const float *scores, int size)
{
    Student *student = practice->student;
    Playout *playout = practice->playout;
    int listed[MOST_COMPARED];
    Comparison comparison;
    if (!(comparison.size = shortlist(scores, size, listed, &student->random)))
        return;
    Random seed = random_bits(&student->random);
    describe_question(bidding, &comparison.shared);
    for (int i = 0; i < comparison.size; i++) {
        describe_move(bidding, moves[listed[i]], &comparison.own[i]);
        Bidding next = *bidding;
        apply(&next, moves[listed[i]]);
        playout->seat = bidding->turn;
        playout->random = seed;
        double value = play_out(playout, &next, LINES, &(Outlook){0});
        comparison.values[i] = (float)(value / scale_of(bidding));
    }
    learn_values(student, net_for_move(bidding), &comparison, LARGEST_GAP);
    /* A move that is never made would stay poor, for want of practice at what follows it. */
    if (happens(&student->random, practice->kind == SLANTED ? 4 * DETOUR : DETOUR)) {
        Bidding next = *bidding;
        apply(&next, moves[listed[1]]);
        study_deal((Practice){student, playout, 1u << bidding->turn, ON_DETOUR}, next);
    }
}

static unsigned own_seats(const Student *student, const Playout *playout)
{
    unsigned seats = 0;
    for (int seat = 0; seat < MOST_SEATS; seat++)
        seats |= (unsigned)(playout->bids[seat] == &student->nets) << seat;
    return seats;
}

static int choose(const Practice *practice, const Bidding *bidding, const Move *moves, int size)
{
    Student *student = practice->student;
    float scores[MOST_MOVES];
    const Nets *nets = practice->playout->bids[bidding->turn];
    score_moves(&nets->of[net_for_move(bidding)], bidding, moves, size, scores);
    /* A slanted packet is not among the cards that the seat knows. */
    if (practice->learners >> bidding->turn & 1 && !(practice->kind == SLANTED && bidding->packet))
        study_move(practice, bidding, moves, scores, size);
    soften(scores, size, happens(&student->random, WHIM) ? 1.5f : BID_SHARPNESS);
    int chosen = index_at(scores, size, uniform(&student->random));
    bool doubles = bidding->phase == DOUBLING;
    if (doubles)
        learn_choice(student, EXPECTING_NETS + bidding_kind(bidding), bidding, moves, size, chosen);
    bool is_common = bidding->terms.points.kind == HRA && bidding->fleks[POINTS] < 2;
    if (practice->kind == TYPICAL && happens(&student->random, doubles && !is_common ? 0.6 : 0.12))
        learn_tells(student, bidding);
    return chosen;
}

/* Only a slanted hand declares these, so a slanted deal that comes to one is typical of it. */
static bool is_rarest(const Bidding *bidding)
{
    int feat = bidding->terms.feat.kind;
    return bidding->phase == DOUBLING && (feat == DURCH || feat == DVE_SEDMY);
}

static void study_deal(Practice practice, Bidding bidding)
{
    while (is_bidding(&bidding)) {
        if (practice.kind == SLANTED && is_rarest(&bidding)) {
            practice.kind = TYPICAL;
            practice.learners = own_seats(practice.student, practice.playout);
        }
        Move moves[MOST_MOVES];
        int size = usual_moves(&bidding, moves);
        apply(&bidding, moves[size > 1 ? choose(&practice, &bidding, moves, size) : 0]);
    }
    if (practice.kind == TYPICAL && is_played(&bidding))
        learn_tells(practice.student, &bidding);
}

static void study_slanted_deal(Student *student, Playout *playout, const Rules *rules)
{
    Random *random = &student->random;
    int leaning = random_below(random, rules->game == LICITOVANY ? LEANINGS : TO_DVE_SEDMY);
    int seat = random_below(random, rules->game == KRIZOVY ? 4 : 3);
    int trumps = random_below(random, SUITS);
    int helper = (trumps + 1 + random_below(random, SUITS - 1)) % SUITS;
    if (rules->game == VOLENY && leaning == TO_STO)
        seat = 0;
    playout->bids[seat] = &student->nets;
    study_deal((Practice){student, playout, 1u << seat, SLANTED},
               slanted_deal(rules, seat, leaning, trumps, helper, random));
}

bool practise_bids(Student *student, const Nets *const *rivals, int rival_count, int deals,
                   float rate)
{
    const int games[] = {VOLENY, LICITOVANY, VOLENY, KRIZOVY};
    Random *random = &student->random;
    Playout playout;
    bool opened = open_playout(&playout, &student->nets, 0);
    student->rate = rate;
    for (int number = 0; number < deals && opened; number++) {
        Rules rules = random_rules(games[number / RUN_OF_DEALS % 4], random);
        for (int seat = 0; seat < MOST_SEATS; seat++) {
            bool is_rival = rival_count && happens(random, RIVALS_SHARE);
            playout.bids[seat] =
                is_rival ? rivals[random_below(random, rival_count)] : &student->nets;
        }
        if (happens(random, SLANTED_SHARE))
            study_slanted_deal(student, &playout, &rules);
        else
            study_deal((Practice){student, &playout, own_seats(student, &playout), TYPICAL},
                       random_deal(&rules, random));
    }
    close_playout(&playout);
    return opened;
}
