#include "solve.h"

#include <math.h>

#include "moves.h"
#include "search.h"

/* What each ending would pay. Those that would need more points than there are stay out. */
typedef struct {
    Goal endings;
    double money[ENDINGS];
} Prices;

static Prices price_endings(const Deal *deal)
{
    const Terms *terms = deal->terms;
    int owner = terms->points.owner;
    Cards unscored = (~deal->played | deal->trick.cards) & scoring_cards(terms);
    int most = terms->trumps == NONE ? 0 : count(unscored) + 1;
    Prices prices = {0};
    for (int forty = 0; forty < 2; forty++)
        for (int fate = 0; fate < FATES; fate++)
            for (int points = 0; points <= most; points++) {
                Tally tally = deal->tally;
                tally.points += points;
                if (tally.fate == UNDECIDED)
                    tally.fate = fate;
                if (!tally.first_marriage[owner]) {
                    bool has_twenty = tally.marriages[owner] != tally.best_marriage[owner];
                    int best = tally.best_marriage[owner];
                    tally.first_marriage[owner] = has_twenty && !forty ? TWENTY : best;
                }
                int index = ending(points, fate, forty);
                prices.endings |= (Goal)1 << index;
                prices.money[index] = money(terms, &tally);
            }
    return prices;
}

/* Of the prices between `low` and `high`, the one nearest to `guess`, or `low` if there is none. */
static double nearest_price(const Prices *prices, double low, double high, double guess)
{
    double nearest = low;
    for (Goal left = prices->endings; left; left &= left - 1) {
        double price = prices->money[__builtin_ctzll(left)];
        if (low < price && price < high
            && (nearest == low || fabs(price - guess) < fabs(nearest - guess)))
            nearest = price;
    }
    return nearest;
}

static Goal paying_at_least(const Prices *prices, double amount)
{
    Goal goal = 0;
    for (int index = 0; index < ENDINGS; index++)
        goal |= (Goal)(prices->money[index] >= amount) << index;
    return goal & prices->endings;
}

double solve_near(Memo *memo, const Deal *deal, double guess)
{
    if (is_over(deal))
        return money(deal->terms, &deal->tally);
    Prices prices = price_endings(deal);
    double forced = -INFINITY, refuted = INFINITY, amount;
    while ((amount = nearest_price(&prices, forced, refuted, guess)) != forced) {
        if (can_force(memo, deal, paying_at_least(&prices, amount)))
            forced = amount;
        else
            refuted = amount;
    }
    return forced;
}

/* What the deal pays if everyone plays the card that looks best. */
static double first_guess(Deal deal)
{
    while (!is_over(&deal)) {
        Cards legal = legal_now(&deal);
        int best = lowest(legal);
        FOR_EACH_CARD(card, legal)
            if (promise(&deal, deal.trick, card) > promise(&deal, deal.trick, best))
                best = (int)card;
        play(&deal, best);
    }
    return money(deal.terms, &deal.tally);
}

double solve(Memo *memo, const Deal *deal)
{
    return solve_near(memo, deal, first_guess(*deal));
}

void solve_cards(Memo *memo, const Deal *deal, double values[PACK])
{
    double guess = first_guess(*deal);
    FOR_EACH_CARD(card, legal_now(deal)) {
        Deal next = *deal;
        play(&next, card);
        values[card] = guess = solve_near(memo, &next, guess);
    }
}

void play_open(Memo *memo, Deal *deal)
{
    double value = solve(memo, deal);
    while (!is_over(deal))
        FOR_EACH_CARD(card, legal_now(deal)) {
            Deal next = *deal;
            play(&next, card);
            if (solve_near(memo, &next, value) == value) {
                *deal = next;
                break;
            }
        }
}
