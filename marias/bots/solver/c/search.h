/* Whether the declarers can force a goal when every hand is open. */
#pragma once

#include "memo.h"

bool can_force(Memo *memo, const Deal *deal, Goal goal);
