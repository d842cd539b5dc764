/* QuickJS keeps its structures private to quickjs.c, so our additions are compiled in one unit with it. */

#include "quickjs.c"
