/* QuickJS keeps its structures private to quickjs.c, so our additions are compiled in one unit with it. */

#include "host.h"
#include "quickjs.c"

#include "runtime.c"
#include "handles.c"
#include "jobs.c"
#include "weak.c"
#include "code.c"
#include "modules.c"
#include "values.c"

#include "native-await.c"
#include "array-from-async.c"
#include "async-disposal.c"
