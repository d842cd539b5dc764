/* Setting up a context, and the limits on what runs in it. */

static int et_add_language(JSContext *ctx)
{
    if (JS_AddIntrinsicBaseObjects(ctx) || JS_AddIntrinsicDate(ctx) || JS_AddIntrinsicEval(ctx) ||
        JS_AddIntrinsicRegExp(ctx) || JS_AddIntrinsicJSON(ctx) || JS_AddIntrinsicProxy(ctx) ||
        JS_AddIntrinsicMapSet(ctx) || JS_AddIntrinsicTypedArrays(ctx) || JS_AddIntrinsicPromise(ctx) ||
        JS_AddIntrinsicWeakRef(ctx))
        return -1;

    static const char *const not_in_the_language[] = { "InternalError", "queueMicrotask" };
    for (size_t i = 0; i < countof(not_in_the_language); i++) {
        JSAtom name = JS_NewAtom(ctx, not_in_the_language[i]);
        JS_DeleteProperty(ctx, ctx->global_obj, name, 0);
        JS_FreeAtom(ctx, name);
    }
    JS_VALUE_GET_OBJ(ctx->class_proto[JS_CLASS_OBJECT])->is_prototype = true; /* so that additions are noticed */
    return 0;
}

static JSContext *et_add_realm(JSRuntime *rt)
{
    EtHost *host = &rt->et;
    JSContext *ctx = JS_NewContextRaw(rt);
    if (!ctx || js_resize_array(ctx, (void **)&host->realms, sizeof(ctx), &host->realm_capacity, host->realm_count + 1))
        return NULL;
    ctx->et_realm = (EtRealm){ .number = host->realm_count, .dynamic_import = JS_UNDEFINED };
    init_list_head(&ctx->et_realm.own_jobs);
    host->realms[host->realm_count++] = ctx;
    return et_add_language(ctx) ? NULL : ctx;
}

JSContext *et_new_context(JSRuntime *rt, const EtHooks *hooks)
{
    EtHost *host = &rt->et;
    *host = (EtHost){
        .hooks = hooks,
        .termination_error = JS_NULL,
        .context_data = JS_UNDEFINED,
        .async_hook = JS_UNDEFINED,
        .first_free_slot = -1,
        .kept_period = 1,
        .private_names = JS_UNDEFINED,
        .stack_filter = JS_UNDEFINED,
    };
    init_list_head(&host->finalizations);
    if (JS_NewClass(rt, JS_NewClassID(rt, &host->module_class), &(JSClassDef){ .class_name = "ModuleRecord" }))
        return NULL;

    JSContext *ctx = et_add_realm(rt);
    if (!ctx)
        return NULL;
    host->termination_error = JS_NewInternalError(ctx, "the run was terminated");
    ctx->rt->et.fuel = JS_INTERRUPT_COUNTER_INIT;
    return JS_IsException(host->termination_error) ? NULL : ctx;
}

void et_terminate(JSContext *ctx)
{
    ctx->rt->et.terminated = true;
    ctx->rt->et.fuel = 0;
}

void et_resume(JSContext *ctx)
{
    ctx->rt->et.terminated = false;
    ctx->rt->et.fuel = JS_INTERRUPT_COUNTER_INIT;
    JS_FreeValue(ctx, JS_GetException(ctx));
}

const bool *et_termination_flag(JSContext *ctx)
{
    return &ctx->rt->et.terminated;
}

void *et_session(JSContext *ctx)
{
    return JS_GetRuntimeOpaque(ctx->rt);
}

static JSValue et_fail_if_terminated(JSContext *ctx, JSValue result)
{
    if (likely(!ctx->rt->et.terminated))
        return result;
    JS_FreeValue(ctx, result);
    return JS_Throw(ctx, JS_UNDEFINED);
}

int et_replace_fuel(JSContext *ctx, int fuel)
{
    int previous = ctx->rt->et.fuel;
    ctx->rt->et.fuel = ctx->rt->et.terminated ? 0 : fuel;
    return previous;
}

void et_set_stack_limit(JSContext *ctx, uintptr_t lowest_address)
{
    ctx->rt->stack_limit = lowest_address;
}

void et_set_random_state(JSContext *ctx, uint64_t state)
{
    ctx->random_state = state ? state : 1; /* xorshift never leaves zero */
}

size_t et_live_bytes(JSContext *ctx)
{
    return ctx->rt->malloc_state.malloc_size;
}

/* Unlike JS_ThrowTypeError and its kin, this does not cut a long message short. */
void et_throw_error(JSContext *ctx, EtErrorClass class, const char *message)
{
    static const JSErrorEnum classes[] = { JS_PLAIN_ERROR, JS_TYPE_ERROR, JS_RANGE_ERROR };
    JSValue error = JS_MakeError2(ctx, classes[class], true, message);
    if (!JS_IsException(error))
        JS_Throw(ctx, error);
}
