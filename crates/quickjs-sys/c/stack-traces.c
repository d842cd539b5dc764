/* The `stack` of an error. As in V8 it is an own accessor: the frames are captured when the error is made, but the
   text, first line included, is made at the first read. An Error's own slot keeps the site where it was made. */

static JSAtom private_key(JSContext *ctx, EtContextValue key)
{
    return js_symbol_to_atom(ctx, ctx->et_values[key]);
}

/* Takes `value`. A frozen object is no obstacle. */
static void set_private(JSContext *ctx, JSValueConst object, EtContextValue key, JSValue value)
{
    JSProperty *property;

    if (find_own_property(&property, JS_VALUE_GET_OBJ(object), private_key(ctx, key)))
        set_value(ctx, &property->u.value, value);
    else if ((property = add_property(ctx, JS_VALUE_GET_OBJ(object), private_key(ctx, key), JS_PROP_C_W_E)))
        property->u.value = value;
    else
        JS_FreeValue(ctx, value);
}

static int define_stack(JSContext *ctx, JSValueConst object, int flags)
{
    flags |= JS_PROP_HAS_GET | JS_PROP_HAS_SET | JS_PROP_HAS_ENUMERABLE | JS_PROP_HAS_CONFIGURABLE | JS_PROP_CONFIGURABLE;
    return JS_DefineProperty(ctx, object, JS_ATOM_stack, JS_UNDEFINED, ctx->et_values[ET_STACK_GETTER],
                             ctx->et_values[ET_STACK_SETTER], flags);
}

static void et_define_stack(JSContext *ctx, JSValueConst object)
{
    define_stack(ctx, object, 0);
}

static bool only_forwards_a_call(JSObject *function)
{
    JSCFunctionType code = function->u.cfunc.c_function;
    return code.generic == js_function_call || code.generic_magic == js_function_apply ||
           code.generic == js_reflect_apply || code.generic == js_reflect_construct;
}

/* The program's own frames are shown, and the language's functions that it called itself. */
static bool is_shown(const JSStackFrame *sf)
{
    JSFunctionBytecode *b = JS_GetFunctionBytecode(sf->cur_func);
    if (b)
        return !b->hidden;
    JSFunctionBytecode *caller = sf->prev_frame ? JS_GetFunctionBytecode(sf->prev_frame->cur_func) : NULL;
    JSObject *function = JS_VALUE_GET_OBJ(sf->cur_func);
    return caller && !caller->hidden && function->class_id == JS_CLASS_C_FUNCTION && !only_forwards_a_call(function);
}

/* The suspended async function that alone waits for this one, directly or through a chain of `then`. */
static JSStackFrame *awaiting_frame(const JSStackFrame *sf)
{
    JSFunctionBytecode *b = JS_GetFunctionBytecode(sf->cur_func);
    if (!b || b->func_kind != JS_FUNC_ASYNC || !sf->cur_gc_obj)
        return NULL;
    JSAsyncFunctionData *callee = (JSAsyncFunctionData *)sf->cur_gc_obj;
    JSValueConst resolve = callee->resolving_funcs[0];
    /* Promises can wait for one another in a circle. */
    for (int links = 0; links < 1000; links++) {
        JSPromiseFunctionData *resolver = JS_GetOpaque(resolve, JS_CLASS_PROMISE_RESOLVE_FUNCTION);
        JSPromiseData *promise = resolver ? JS_GetOpaque(resolver->promise, JS_CLASS_PROMISE) : NULL;
        struct list_head *reactions = promise ? &promise->promise_reactions[0] : NULL;
        if (!reactions || list_empty(reactions) || reactions->next != reactions->prev)
            return NULL;
        JSPromiseReactionData *reaction = list_entry(reactions->next, JSPromiseReactionData, link);
        JSAsyncFunctionData *caller = JS_GetOpaque(reaction->handler, JS_CLASS_ASYNC_FUNCTION_RESOLVE);
        if (caller)
            return caller->is_active ? &caller->func_state.frame : NULL;
        bool forwards = JS_GetOpaque(reaction->handler, JS_CLASS_PROMISE_RESOLVE_FUNCTION);
        resolve = forwards ? reaction->handler : reaction->resolving_funcs[0];
    }
    return NULL;
}

static void append_site(JSContext *ctx, JSValueConst sites, JSValue site)
{
    if (!JS_IsException(site))
        add_fast_array_element(ctx, JS_VALUE_GET_OBJ(sites), site, 0);
}

/* Undefined if Error.stackTraceLimit is not a number. `syntax_site` may be null. */
static JSValue capture_sites(JSContext *ctx, JSStackFrame *sf, JSValueConst syntax_site)
{
    JSAtom limit_key = JS_NewAtom(ctx, "stackTraceLimit");
    JSValueConst limit_value = own_data_property(ctx->error_ctor, limit_key);
    bool awaiting = false;
    int limit;

    JS_FreeAtom(ctx, limit_key);
    if (!JS_IsNumber(limit_value))
        return JS_UNDEFINED;
    JS_ToInt32Sat(ctx, &limit, limit_value);
    JSValue sites = JS_NewArray(ctx);
    if (JS_IsException(sites))
        return JS_UNDEFINED;
    if (!JS_IsNull(syntax_site) && limit-- > 0)
        append_site(ctx, sites, js_dup(syntax_site));
    while (sf && limit > 0) {
        if (is_shown(sf)) {
            JSValue site = new_call_site(ctx, sf, JS_UNDEFINED);
            if (!JS_IsException(site))
                call_site_data(site)->awaiting = awaiting;
            append_site(ctx, sites, site);
            limit--;
        }
        awaiting = awaiting || !sf->prev_frame;
        sf = awaiting ? awaiting_frame(sf) : sf->prev_frame;
    }
    return sites;
}

static JSStackFrame *frame_of(JSContext *ctx, JSValueConst function)
{
    JSStackFrame *sf = ctx->rt->current_stack_frame;
    while (sf && !js_same_value(ctx, sf->cur_func, function))
        sf = sf->prev_frame;
    return sf;
}

static void store_sites(JSContext *ctx, JSValueConst object, JSValue sites)
{
    set_private(ctx, object, ET_CALL_SITES_KEY, sites);
    if (!JS_IsUninitialized(own_data_property(object, private_key(ctx, ET_STACK_KEY))))
        delete_property(ctx, JS_VALUE_GET_OBJ(object), private_key(ctx, ET_STACK_KEY));
}

static JSValue new_syntax_site(JSContext *ctx, const char *filename, int line, int column)
{
    if (!filename || is_eval_filename(filename))
        return JS_NULL;
    JSValue site = new_call_site(ctx, NULL, JS_NewString(ctx, filename));
    if (JS_IsException(site))
        return JS_NULL;
    call_site_data(site)->line_num = line;
    call_site_data(site)->col_num = column;
    return site;
}

static JSValue new_user_site(JSContext *ctx, JSStackFrame *sf)
{
    for (; sf; sf = sf->prev_frame) {
        JSFunctionBytecode *b = JS_GetFunctionBytecode(sf->cur_func);
        if (b && b->script) {
            JSValue site = new_call_site(ctx, sf, JS_UNDEFINED);
            return JS_IsException(site) ? JS_NULL : site;
        }
    }
    return JS_NULL;
}

/* Captures the stack of a new Error, without the constructors up to `skip_through`. A syntax error has a `filename`. */
static void build_backtrace(JSContext *ctx, JSValueConst error, JSValueConst skip_through, const char *filename,
                            int line, int column, int flags)
{
    if (!JS_IsError(error) || ctx->rt->et.terminated)
        return;
    JSStackFrame *sf = JS_IsUndefined(skip_through) ? NULL : frame_of(ctx, skip_through);
    bool skips_one = sf || (flags & JS_BACKTRACE_FLAG_SKIP_FIRST_LEVEL);
    if (!sf)
        sf = ctx->rt->current_stack_frame;
    if (sf && skips_one)
        sf = sf->prev_frame;

    /* Running out of memory replaces the pending exception, which may be the only reference to the error. */
    JSValue held = js_dup(error), syntax_site = new_syntax_site(ctx, filename, line, column);
    if (!find_own_property1(JS_VALUE_GET_OBJ(held), JS_ATOM_stack))
        et_define_stack(ctx, held);
    store_sites(ctx, held, capture_sites(ctx, sf, syntax_site));
    set_value(ctx, &JS_VALUE_GET_OBJ(held)->u.object_data, JS_IsNull(syntax_site) ? new_user_site(ctx, sf) : syntax_site);
    JS_FreeValue(ctx, held);
}

static JSValue capture_stack_trace(JSContext *ctx, JSValueConst this_val, int argc, JSValueConst *argv)
{
    if (!JS_IsObject(argv[0]) || JS_IsProxy(argv[0]))
        return et_throw_about(ctx, "Invalid argument %v", argv[0], JS_ATOM_NULL);
    if (define_stack(ctx, argv[0], JS_PROP_THROW) < 0)
        return JS_EXCEPTION;
    JSStackFrame *skipped = JS_IsFunction(ctx, argv[1]) ? frame_of(ctx, argv[1]) : ctx->rt->current_stack_frame;
    store_sites(ctx, argv[0], capture_sites(ctx, skipped ? skipped->prev_frame : NULL, JS_NULL));
    return JS_UNDEFINED;
}

static JSValue default_stack_text(JSContext *ctx, JSValueConst holder, JSValueConst sites)
{
    JSValue heading = js_error_toString(ctx, holder, 0, NULL);
    JSObject *array = JS_VALUE_GET_OBJ(sites);
    DynBuf text;

    if (JS_IsException(heading))
        return heading;
    js_dbuf_init(ctx, &text);
    put_text(ctx, &text, heading);
    for (uint32_t i = 0; i < array->u.array.count; i++) {
        dbuf_putstr(&text, "\n    at ");
        put_call_site(ctx, &text, call_site_data(array->u.array.u.values[i]));
    }
    JSValue stack = finish_text(ctx, &text);
    if (JS_IsException(stack) || !JS_IsObject(ctx->rt->et.stack_filter))
        return stack;
    JSValue filtered = JS_CallFree(ctx, js_dup(ctx->rt->et.stack_filter), JS_UNDEFINED, 1, vc(&stack));
    JS_FreeValue(ctx, stack);
    return filtered;
}

void et_set_stack_filter(JSContext *ctx, JSValueConst filter)
{
    set_value(ctx, &ctx->rt->et.stack_filter, js_dup(filter));
}

static JSValue format_stack(JSContext *ctx, JSValueConst holder, JSValueConst sites)
{
    JSRuntime *rt = ctx->rt;
    JSValue prepare = rt->in_build_stack_trace ? JS_UNDEFINED : JS_GetPropertyStr(ctx, ctx->error_ctor, "prepareStackTrace");

    if (!JS_IsFunction(ctx, prepare)) {
        JS_FreeValue(ctx, prepare);
        return JS_IsException(prepare) ? prepare : default_stack_text(ctx, holder, sites);
    }
    /* The program gets a copy, since it may change the array and then read `stack` again. */
    JSObject *array = JS_VALUE_GET_OBJ(sites);
    JSValue args[] = { holder, js_create_array(ctx, array->u.array.count, vc(array->u.array.u.values)) };
    rt->in_build_stack_trace = true;
    JSValue stack = JS_IsException(args[1]) ? JS_EXCEPTION : JS_Call(ctx, prepare, ctx->error_ctor, 2, vc(args));
    rt->in_build_stack_trace = false;
    JS_FreeValue(ctx, args[1]);
    JS_FreeValue(ctx, prepare);
    return stack;
}

static JSValue get_stack(JSContext *ctx, JSValueConst holder, int argc, JSValueConst *argv)
{
    for (; JS_IsObject(holder); holder = quiet_prototype(ctx, holder)) {
        JSValueConst known = own_data_property(holder, private_key(ctx, ET_STACK_KEY));
        JSValueConst sites = own_data_property(holder, private_key(ctx, ET_CALL_SITES_KEY));
        if (!JS_IsUninitialized(known))
            return js_dup(known);
        if (JS_IsUndefined(sites))
            break;
        if (JS_IsUninitialized(sites))
            continue;
        /* Formatting runs the program's code, which could drop either. */
        JSValue held[] = { js_dup(holder), js_dup(sites) };
        JSValue stack = format_stack(ctx, holder, sites);
        if (!JS_IsException(stack))
            set_private(ctx, holder, ET_STACK_KEY, js_dup(stack));
        JS_FreeValue(ctx, held[0]);
        JS_FreeValue(ctx, held[1]);
        return stack;
    }
    return JS_UNDEFINED;
}

static JSValue set_stack(JSContext *ctx, JSValueConst object, int argc, JSValueConst *argv)
{
    if (JS_IsObject(object))
        set_private(ctx, object, ET_STACK_KEY, js_dup(argc > 0 ? argv[0] : JS_UNDEFINED));
    return JS_UNDEFINED;
}

static int et_add_stack_traces(JSContext *ctx)
{
    static const JSCFunctionListEntry statics[] = {
        JS_CFUNC_DEF("captureStackTrace", 2, capture_stack_trace),
        JS_PROP_INT32_DEF("stackTraceLimit", 10, JS_PROP_C_W_E),
    };

    ctx->et_values[ET_STACK_GETTER] = JS_NewCFunction(ctx, get_stack, "", 0);
    ctx->et_values[ET_STACK_SETTER] = JS_NewCFunction(ctx, set_stack, "", 1);
    ctx->et_values[ET_CALL_SITES_KEY] = JS_NewPrivateSymbol(ctx, "callSites");
    ctx->et_values[ET_STACK_KEY] = JS_NewPrivateSymbol(ctx, "stack");
    if (JS_HasException(ctx) || JS_SetPropertyFunctionList(ctx, ctx->error_ctor, statics, countof(statics)))
        return -1;
    JSValue constructor = JS_NewCFunction2(ctx, refuse_call_site, "CallSite", 0, JS_CFUNC_constructor_or_func, 0);
    if (JS_IsException(constructor))
        return -1;
    JS_SetConstructor(ctx, constructor, ctx->class_proto[JS_CLASS_CALL_SITE]);
    JS_FreeValue(ctx, constructor);
    return JS_SetPropertyFunctionList(ctx, ctx->class_proto[JS_CLASS_CALL_SITE], call_site_methods,
                                      countof(call_site_methods));
}
