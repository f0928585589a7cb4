#include "tells.h"

#include <math.h>

enum { CIRCUMSTANCES = 32 };

/* People bid in ways that no net has seen, so no bid is taken quite at its word. */
static const double WHIM = 0.005;
static const float TRUST = 0.85f, MOST_LOG_ODDS = 30;

void describe_hand(const Terms *terms, uint32_t circumstances, Cards hand, Cards talon,
                   Features *features)
{
    begin_features(features, 0);
    FOR_EACH_CARD(circumstance, circumstances)
        features->active[features->size++] = (uint16_t)circumstance;
    Cards kept = lengths(hand), gone = lengths(talon);
    for (int suit = 0; suit < SUITS; suit++) {
        int own = (int)holding(hand, suit), length = (int)holding(kept, suit);
        int kind = suit == terms->helper ? 2 : suit == terms->trumps, sharp = own >> TEN;
        features->next = CIRCUMSTANCES; /* the suits share their inputs */
        describe(features, (least(length, 6) * 4 + sharp) * 3 + kind, 84);
        describe(features, (own >> 4) * 3 + kind, 48);
        describe(features, (own & 15) * 3 + kind, 48);
        if (holding(talon, suit) == 0)
            continue;
        int discarded = (int)holding(gone, suit), top = highest(holding(talon, suit));
        describe(features, (least(length, 4) * 4 + sharp) * 2 + (discarded > 1), 40);
        describe(features, (top * 2 + (own >> top != 0)) * 2 + (kind > 0), 32);
    }
}

static float opinion(const Terms *terms, const Tell *tell, Cards hand, Cards talon)
{
    Features features;
    describe_hand(terms, tell->circumstances, hand, talon, &features);
    float odds = log_odds(tell->net, excited(tell->net, AT_REST, &features));
    return odds > MOST_LOG_ODDS ? MOST_LOG_ODDS : odds < -MOST_LOG_ODDS ? -MOST_LOG_ODDS : odds;
}

double chance_of_raise(const Terms *terms, const Tell *tell, const World *world)
{
    unsigned declarers = declarers_in(terms, world);
    double all_pass = 1;
    for (int seat = 0; seat < terms->players; seat++)
        if (tell->seats >> seat & 1 && side_of(declarers, seat) == tell->side)
            all_pass /= 1 + expf(opinion(terms, tell, world->at[seat], 0));
    return 1 - all_pass;
}

double likelihood(const Terms *terms, const Tell *tell, const World *world)
{
    if (tell->deed == DECLARED)
        return expf(TRUST * opinion(terms, tell, world->at[terms->declarer], world->at[TALON]));
    double chance = chance_of_raise(terms, tell, world);
    return WHIM + (tell->deed == RAISED ? chance : 1 - chance);
}

int rank_discards(const Terms *terms, const Tell *tell, Cards cards, Cards spare,
                  Discard discards[MOST_DISCARDS])
{
    int size = 0;
    FOR_EACH_CARD(high, cards & spare)
        FOR_EACH_CARD(low, cards & spare & (only(high) - 1)) {
            Cards pair = only(high) | only(low);
            Discard discard = {pair, opinion(terms, tell, cards & ~pair, pair)};
            int at = size++;
            for (; at > 0 && discards[at - 1].log_odds < discard.log_odds; at--)
                discards[at] = discards[at - 1];
            discards[at] = discard;
        }
    return size;
}
