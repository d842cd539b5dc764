/* Finding a name among the thousands that a bundle declares in one scope. */

#define FEWEST_INDEXED 32

typedef uint64_t EtKeyOf(const void *items, int position);
typedef enum { FIRST_MATCH, LAST_MATCH } EtMatch;

static uint64_t pair(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

static inline int *slot_for(EtIndex *index, const void *items, EtKeyOf *key_of, uint64_t key)
{
    uint32_t mask = index->slot_count - 1, at = (key * 0x9e3779b97f4a7c15) >> 32 & mask;
    while (index->slots[at] && key_of(items, index->slots[at] - 1) != key)
        at = (at + 1) & mask;
    return &index->slots[at];
}

static bool make_room(JSRuntime *rt, EtIndex *index, int count)
{
    if (count * 2 > index->slot_count) {
        js_free_rt(rt, index->slots);
        int slot_count = 4 << (31 - clz32(count));
        int *slots = js_calloc_rt(rt, slot_count, sizeof(*slots));
        *index = (EtIndex){ slots, slots ? slot_count : 0 };
    }
    return index->slots;
}

/* -1 if no item has the key. */
static inline int search(JSContext *ctx, EtIndex *index, const void *items, int count, EtKeyOf *key_of, uint64_t key,
                         EtMatch match)
{
    if (count < FEWEST_INDEXED || !make_room(ctx->rt, index, count)) {
        for (int i = 0; i < count; i++) {
            int position = match == FIRST_MATCH ? i : count - 1 - i;
            if (key_of(items, position) == key)
                return position;
        }
        return -1;
    }
    for (; index->indexed_count < count; index->indexed_count++) {
        int *slot = slot_for(index, items, key_of, key_of(items, index->indexed_count));
        if (!*slot || match == LAST_MATCH)
            *slot = index->indexed_count + 1;
    }
    return *slot_for(index, items, key_of, key) - 1;
}

static void et_free_function_indexes(JSContext *ctx, JSFunctionDef *fd)
{
    js_free(ctx, fd->indexes.variables.slots);
    js_free(ctx, fd->indexes.globals.slots);
    js_free(ctx, fd->indexes.closure_names.slots);
    js_free(ctx, fd->indexes.closure_sources.slots);
}

static uint64_t variable_key(const void *items, int position)
{
    const JSVarDef *variable = (const JSVarDef *)items + position;
    return pair(variable->scope_level, variable->var_name);
}

static int et_find_variable(JSFunctionDef *fd, JSAtom name, int scope_level)
{
    uint64_t key = pair(scope_level, name);
    return search(fd->ctx, &fd->indexes.variables, fd->vars, fd->var_count, variable_key, key, LAST_MATCH);
}

/* Follows `scope_next` from `index`, a scope at a time, past variables that are neither `name` nor the object of a
   `with`, which has a scope to itself. Within a scope, that chain leads from later variables to earlier ones. */
static int et_skip_to_variable(JSFunctionDef *fd, int index, JSAtom name)
{
    while (fd->var_count >= FEWEST_INDEXED && index >= 0 && fd->vars[index].var_name != JS_ATOM__with_) {
        int scope_level = fd->vars[index].scope_level, found = et_find_variable(fd, name, scope_level);
        if (found >= 0)
            return min_int(found, index);
        /* Scope 0 is the end of its chain. */
        index = scope_level == 0 ? -1 : fd->vars[fd->scopes[scope_level].earliest].scope_next;
    }
    return index;
}

static uint64_t global_key(const void *items, int position)
{
    return ((const JSGlobalVar *)items)[position].var_name;
}

static int et_find_global(JSFunctionDef *fd, JSAtom name)
{
    return search(fd->ctx, &fd->indexes.globals, fd->global_vars, fd->global_var_count, global_key, name, FIRST_MATCH);
}

static uint64_t closure_name_key(const void *items, int position)
{
    return ((const JSClosureVar *)items)[position].var_name;
}

/* Where a search for `name` may start. Only the closure of `eval` code holds objects that must be asked on the way. */
static int et_skip_to_closure_variable(JSFunctionDef *fd, JSAtom name)
{
    if (!fd->module)
        return 0;
    int count = fd->closure_var_count;
    int found = search(fd->ctx, &fd->indexes.closure_names, fd->closure_var, count, closure_name_key, name, FIRST_MATCH);
    return found < 0 ? count : found;
}

static uint64_t closure_source_key(const void *items, int position)
{
    const JSClosureVar *variable = (const JSClosureVar *)items + position;
    return pair(variable->closure_type, variable->var_idx);
}

static int et_find_closure_source(JSFunctionDef *fd, int closure_type, int var_idx)
{
    return search(fd->ctx, &fd->indexes.closure_sources, fd->closure_var, fd->closure_var_count, closure_source_key,
                  pair(closure_type, var_idx), FIRST_MATCH);
}

static uint64_t export_key(const void *items, int position)
{
    return ((const JSExportEntry *)items)[position].export_name;
}

static int et_find_export(JSContext *ctx, JSModuleDef *m, JSAtom name)
{
    return search(ctx, &m->export_index, m->export_entries, m->export_entries_count, export_key, name, FIRST_MATCH);
}

static uint64_t exported_name_key(const void *items, int position)
{
    return ((const ExportedNameEntry *)items)[position].export_name;
}

static int et_find_exported_name(JSContext *ctx, EtIndex *index, const void *names, int count, JSAtom name)
{
    return search(ctx, index, names, count, exported_name_key, name, FIRST_MATCH);
}
