/* `await` for built-ins written in C. Such a built-in keeps its variables in a struct made only of JSValues. */

#define VALUE_COUNT(state) (sizeof(state) / sizeof(JSValue))

/* Once `value` settles, calls `resume` with the outcome as its argument, whether it was a rejection as its magic, and a
   copy of `state` as its data. Takes `value`, which may be an exception. */
static int js_native_await(JSContext *ctx, JSValue value, JSCFunctionData *resume, const void *state, int count)
{
    JSValueConst no_capability[2] = { JS_UNDEFINED, JS_UNDEFINED };
    JSValue promise, handlers[2];
    int status = -1;

    if (JS_IsException(value))
        return -1;
    promise = js_promise_resolve(ctx, ctx->promise_ctor, 1, vc(&value), 0);
    JS_FreeValue(ctx, value);
    if (JS_IsException(promise))
        return -1;
    for (int rejected = 0; rejected < 2; rejected++)
        handlers[rejected] = JS_NewCFunctionData(ctx, resume, 1, rejected, count, (JSValueConst *)state);
    if (!JS_IsException(handlers[0]) && !JS_IsException(handlers[1]))
        status = perform_promise_then(ctx, promise, vc(handlers), no_capability);
    JS_FreeValue(ctx, handlers[0]);
    JS_FreeValue(ctx, handlers[1]);
    JS_FreeValue(ctx, promise);
    return status;
}

/* An interrupt is the one exception that must not become a rejection. */
static bool js_is_interrupted(JSContext *ctx)
{
    return JS_IsUncatchableError(ctx->rt->current_exception);
}

static JSValue js_reject_with_exception(JSContext *ctx)
{
    if (js_is_interrupted(ctx))
        return JS_EXCEPTION;
    JSValue error = JS_GetException(ctx);
    JSValue promise = js_promise_resolve(ctx, ctx->promise_ctor, 1, vc(&error), 1);
    JS_FreeValue(ctx, error);
    return promise;
}

/* Ends a built-in's synchronous part, whose `outcome` is undefined or an exception. */
static JSValue js_hand_out_promise(JSContext *ctx, JSValue promise, JSValue resolving_funcs[2], JSValue outcome)
{
    JS_FreeValue(ctx, resolving_funcs[0]);
    JS_FreeValue(ctx, resolving_funcs[1]);
    if (!JS_IsException(outcome))
        return promise;
    JS_FreeValue(ctx, promise);
    return JS_EXCEPTION;
}
