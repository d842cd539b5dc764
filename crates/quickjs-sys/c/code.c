/* Compiling to bytes, loading them again, and finding where the program is. */

uint8_t *et_compile(JSContext *ctx, size_t *size, const char *source, size_t source_size, const char *name, int line,
                    EtGoal goal)
{
    bool is_module = goal == ET_MODULE;
    int flags = JS_EVAL_FLAG_COMPILE_ONLY | (is_module ? JS_EVAL_TYPE_MODULE : JS_EVAL_TYPE_GLOBAL);
    if (goal == ET_OPEN_FUNCTION)
        flags |= ET_EVAL_FLAG_OPEN_BODY;
    JSValue code = JS_EvalInternal(ctx, ctx->global_obj, source, source_size, name, line, flags, -1);
    if (JS_IsException(code))
        return NULL;
    int strip = goal == ET_BUILTIN ? JS_WRITE_OBJ_STRIP_SOURCE : 0;
    uint8_t *bytes = JS_WriteObject(ctx, size, code, JS_WRITE_OBJ_BYTECODE | strip);
    if (is_module)
        js_free_module_def(ctx, JS_VALUE_GET_PTR(code));
    JS_FreeValue(ctx, code);
    return bytes;
}

/* The text of a function whose body was ended by the end of the input. */
static char *et_close_source(JSContext *ctx, const uint8_t *source, int *size)
{
    static const char closing[] = "\n}";
    char *text = js_malloc(ctx, *size + sizeof(closing));
    if (text) {
        memcpy(text, source, *size);
        memcpy(text + *size, closing, sizeof(closing));
        *size += strlen(closing);
    }
    return text;
}

static JSValue et_wrap_module(JSContext *ctx, JSModuleDef *m);

/* The bounds say, by turns, where the code of a package begins in a bundle and where it ends. */
static bool et_is_in_bundled_package(const EtScript *script, uint32_t line, uint32_t column)
{
    size_t low = 0, high = script->package_bound_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        EtPosition bound = script->package_bounds[middle];
        if (bound.line < line || (bound.line == line && bound.column <= column))
            low = middle + 1;
        else
            high = middle;
    }
    return low % 2;
}

static void et_set_script(JSFunctionBytecode *b, const EtScript *script, JSModuleDef *module, JSValueConst shifts)
{
    b->shifts = js_dup(shifts);
    b->script = script->id;
    b->referrer = script->referrer;
    b->is_package = script->is_package || et_is_in_bundled_package(script, b->line_num, b->col_num);
    b->module = module;
    for (int i = 0; i < b->cpool_count; i++) {
        if (JS_VALUE_GET_TAG(b->cpool[i]) == JS_TAG_FUNCTION_BYTECODE)
            et_set_script(JS_VALUE_GET_PTR(b->cpool[i]), script, module, shifts);
    }
}

JSValue et_load(JSContext *ctx, const uint8_t *bytes, size_t size, const EtScript *script)
{
    JSValue code = JS_ReadObject(ctx, bytes, size, JS_READ_OBJ_BYTECODE | (script->id ? JS_READ_OBJ_VISIBLE : 0));
    if (JS_IsException(code))
        return code;
    JSModuleDef *m = JS_IsModule(code) ? JS_VALUE_GET_PTR(code) : NULL;
    size_t table_size = script->shift_count * sizeof(EtShift);
    JSValue table = table_size ? js_new_string8_len(ctx, (const char *)script->shifts, table_size) : JS_UNDEFINED;
    ctx->rt->et.has_packages |= script->is_package || script->package_bound_count;
    JSFunctionBytecode *top_level = JS_VALUE_GET_PTR(m ? m->func_obj : code);
    et_set_script(top_level, script, m, table);
    top_level->is_package = script->is_package; /* in a bundle, it holds the user's top level too */
    JS_FreeValue(ctx, table);
    if (!m)
        return JS_EvalFunction(ctx, code);
    JS_FreeValue(ctx, code); /* the context's list of modules keeps it */
    return et_wrap_module(ctx, m);
}

/* Turns a position into the one that a program sees. The host's stays as it is, since saved schedules depend on it. */
static void et_shift_position(JSFunctionBytecode *b, int *line, int *column)
{
    if (!b || !JS_IsString(b->shifts))
        return;
    JSString *table = JS_VALUE_GET_STRING(b->shifts);
    const EtShift *shifts = (const EtShift *)str8(table);
    size_t low = 0, high = table->len / sizeof(*shifts);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (shifts[middle].line < *line || (shifts[middle].line == *line && shifts[middle].column <= *column))
            low = middle + 1;
        else
            high = middle;
    }
    if (low > 0) {
        const EtShift *last = &shifts[low - 1];
        *column = (uint32_t)*column + (last->line == *line ? last->added_columns : 0);
        *line = (uint32_t)*line + last->added_lines;
    }
}

/* Built-ins and the code made by `eval` belong to no script. */
static JSStackFrame *et_user_frame(JSContext *ctx)
{
    JSStackFrame *sf = ctx->rt->current_stack_frame;
    for (; sf; sf = sf->prev_frame) {
        JSFunctionBytecode *b = JS_GetFunctionBytecode(sf->cur_func);
        if (b && b->script)
            break;
    }
    return sf;
}

static EtLocation et_frame_location(JSContext *ctx, JSStackFrame *sf)
{
    JSFunctionBytecode *b = JS_GetFunctionBytecode(sf->cur_func);
    EtLocation location = { .script = b->script };
    bool has_run = sf->cur_pc && sf->cur_pc != b->byte_code_buf;
    location.line = find_line_num(ctx, b, has_run ? sf->cur_pc - b->byte_code_buf - 1 : 0, &location.column);
    return location;
}

EtLocation et_user_location(JSContext *ctx)
{
    JSStackFrame *sf = et_user_frame(ctx);
    return sf ? et_frame_location(ctx, sf) : (EtLocation){ 0 };
}
