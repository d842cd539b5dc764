/* Hash indexes beside the compiler's arrays of names, which QuickJS searches from end to end. */

#include "quickjs.h"

/* Finds an item by its key, in an array that only grows. It starts zeroed, and catches up at each search. */
typedef struct {
    int *slots; /* an item's position plus one, or 0 */
    int slot_count, indexed_count;
} EtIndex;

typedef struct {
    EtIndex variables, globals, closure_names, closure_sources;
} EtFunctionIndexes;

struct JSFunctionDef;

static void et_free_function_indexes(JSContext *ctx, struct JSFunctionDef *fd);
static int et_find_variable(struct JSFunctionDef *fd, JSAtom name, int scope_level);
static int et_skip_to_variable(struct JSFunctionDef *fd, int index, JSAtom name);
static int et_find_global(struct JSFunctionDef *fd, JSAtom name);
static int et_skip_to_closure_variable(struct JSFunctionDef *fd, JSAtom name);
static int et_find_closure_source(struct JSFunctionDef *fd, int closure_type, int var_idx);
static int et_find_export(JSContext *ctx, JSModuleDef *m, JSAtom name);
static int et_find_exported_name(JSContext *ctx, EtIndex *index, const void *names, int count, JSAtom name);
