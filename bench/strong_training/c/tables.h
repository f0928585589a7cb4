/* Random deals, under the rules that tables are likely to choose. */
#pragma once

#include "bidding.h"
#include "random.h"

/* So many deals in a row are of one game, which keeps its nets in the cache. */
enum { RUN_OF_DEALS = 16 };

Rules default_rules(int game);
Rules random_rules(int game, Random *random);

Bidding random_deal(const Rules *rules, Random *random);

/* Fair deals have too few hands for these. */
enum Leaning { TO_BETL, TO_DURCH, TO_STO, TO_DVE_SEDMY, LEANINGS };

/* One seat has a hand that leans to a contract, with `trumps` and `helper` if that needs any. */
Bidding slanted_deal(const Rules *rules, int seat, int leaning, int trumps, int helper,
                     Random *random);
