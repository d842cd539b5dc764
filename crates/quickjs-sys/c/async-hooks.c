/* Tells one built-in function of each callback that the host keeps, and of each promise. */

/* The events before these are those of JSPromiseHookType. */
enum {
    ET_CALLBACK_KEPT = JS_PROMISE_HOOK_RESOLVE + 1,
    ET_CALLBACK_BEFORE,
    ET_CALLBACK_AFTER,
    ET_CALLBACK_RELEASED,
    ET_MICROTASK_QUEUED,
};

/* The hook catches what a program throws. Only a full stack or the end of the run makes it fail, and both show again. */
static no_inline JSValue et_ask_async_hook(JSContext *ctx, int event, JSValueConst first, JSValueConst second)
{
    JSRuntime *rt = ctx->rt;
    JSValue pending = rt->current_exception;
    rt->current_exception = JS_UNINITIALIZED;
    JSValueConst arguments[] = { js_int32(event), first, second };
    JSValue answer = JS_Call(ctx, rt->et.async_hook, JS_UNDEFINED, countof(arguments), arguments);
    set_value(ctx, &rt->current_exception, pending);
    return JS_IsException(answer) ? JS_UNDEFINED : answer;
}

static inline void et_tell_async_hook(JSContext *ctx, int event, JSValueConst first, JSValueConst second)
{
    if (unlikely(JS_IsObject(ctx->rt->et.async_hook)))
        JS_FreeValue(ctx, et_ask_async_hook(ctx, event, first, second));
}

/* The context data to keep with a callback. The hook sees which native keeps it. */
static inline JSValue et_context_data_for(JSContext *ctx, JSValueConst callback)
{
    JSRuntime *rt = ctx->rt;
    if (likely(!JS_IsObject(rt->et.async_hook)))
        return js_dup(rt->et.context_data);
    JSStackFrame *frame = rt->current_stack_frame;
    return et_ask_async_hook(ctx, ET_CALLBACK_KEPT, callback, frame ? frame->cur_func : JS_UNDEFINED);
}

static void et_report_promise(JSContext *ctx, JSPromiseHookType type, JSValueConst promise, JSValueConst parent,
                              void *opaque)
{
    JSValueLink *parents = ctx->rt->parent_promise;
    ctx->rt->parent_promise = NULL;
    et_tell_async_hook(ctx, type, promise, parent);
    ctx->rt->parent_promise = parents;
}

static void et_report_reaction(JSContext *ctx, JSPromiseHookType type, JSValueConst resolve_derived)
{
    JSPromiseFunctionData *data = JS_GetOpaque(resolve_derived, JS_CLASS_PROMISE_RESOLVE_FUNCTION);
    if (data)
        et_report_promise(ctx, type, data->promise, JS_UNDEFINED, NULL);
}

/* An `await` derives no promise. As in V8, it gets one for the hook's sake. */
static int et_then_with_throwaway(JSContext *ctx, JSValueConst promise, JSValueConst *handlers)
{
    JSRuntime *rt = ctx->rt;
    JSValue resolving_funcs[2];
    JSValueLink link = { rt->parent_promise, promise };
    rt->parent_promise = &link;
    JSValue throwaway = JS_NewPromiseCapability(ctx, resolving_funcs);
    rt->parent_promise = link.next;
    if (JS_IsException(throwaway))
        return -1;
    ((JSPromiseData *)JS_GetOpaque(throwaway, JS_CLASS_PROMISE))->is_handled = true;
    int status = perform_promise_then(ctx, promise, handlers, vc(resolving_funcs));
    JS_FreeValue(ctx, resolving_funcs[0]);
    JS_FreeValue(ctx, resolving_funcs[1]);
    JS_FreeValue(ctx, throwaway);
    return status;
}

bool et_set_async_hook(JSContext *ctx, JSValueConst hook, bool watches_promises)
{
    set_value(ctx, &ctx->rt->et.async_hook, js_dup(hook));
    JS_SetPromiseHook(ctx->rt, watches_promises ? et_report_promise : NULL, NULL);
    return ctx->rt->et.callbacks_running > 0;
}
