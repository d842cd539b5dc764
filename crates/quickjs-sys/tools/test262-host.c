/* The patched engine with just enough of a host for QuickJS's test262 runner, which knows only the stock interface. */

#define JS_NewContext new_further_realm
#define JS_Eval eval_without_linking
#include "../c/unit.c"
#undef JS_Eval
#undef JS_NewContext

static double stopped_clock(JSContext *ctx)
{
    return 0;
}

static int32_t no_offset(JSContext *ctx, int64_t time, bool is_local)
{
    return 0;
}

static JSValue no_suffix(JSContext *ctx, int64_t time)
{
    return JS_NewString(ctx, "");
}

JSContext *JS_NewContext(JSRuntime *rt)
{
    static const EtHooks hooks = { .date_now = stopped_clock, .local_offset = no_offset, .time_zone_suffix = no_suffix };
    return rt->et.hooks ? new_further_realm(rt) : et_new_context(rt, &hooks);
}

/* The patches leave it to the host to load what a module imports. */
JSValue JS_Eval(JSContext *ctx, const char *source, size_t size, const char *name, int flags)
{
    if ((flags & JS_EVAL_TYPE_MASK) != JS_EVAL_TYPE_MODULE)
        return eval_without_linking(ctx, source, size, name, flags);
    JSValue module = eval_without_linking(ctx, source, size, name, flags | JS_EVAL_FLAG_COMPILE_ONLY);
    if (JS_IsException(module) || JS_ResolveModule(ctx, module))
        return JS_EXCEPTION;
    return flags & JS_EVAL_FLAG_COMPILE_ONLY ? module : JS_EvalFunction(ctx, module);
}
