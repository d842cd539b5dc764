/* Watching the job queue, and the value that follows continuations through it. */

void et_observe_jobs(JSContext *ctx, bool observe)
{
    ctx->rt->et.observe_jobs = observe;
}

JSValue et_replace_context_data(JSContext *ctx, JSValue data)
{
    JSValue previous = ctx->rt->et.context_data;
    ctx->rt->et.context_data = data;
    return previous;
}

JSValue et_context_data(JSContext *ctx)
{
    return js_dup(ctx->rt->et.context_data);
}

JSValue et_context_data_at_throw(JSContext *ctx)
{
    return js_dup(ctx->rt->et.context_data_at_throw);
}

int et_queue_microtask(JSContext *ctx, JSValueConst callback)
{
    if (likely(!JS_IsObject(ctx->rt->et.async_hook)))
        return JS_EnqueueJob(ctx, js_microtask_job, 1, &callback);
    JSValue wrapper = et_ask_async_hook(ctx, ET_MICROTASK_QUEUED, callback, JS_UNDEFINED);
    int status = JS_EnqueueJob(ctx, js_microtask_job, 1, JS_IsObject(wrapper) ? vc(&wrapper) : &callback);
    JS_FreeValue(ctx, wrapper);
    return status;
}

/* The suspended frame that a reaction's handler resumes, or NULL if the handler is not that of an `await`. */
static JSStackFrame *et_awaiting_frame(JSValueConst handler)
{
    JSClassID class_id = JS_GetClassID(handler);
    if (class_id == JS_CLASS_ASYNC_FUNCTION_RESOLVE || class_id == JS_CLASS_ASYNC_FUNCTION_REJECT)
        return &JS_VALUE_GET_OBJ(handler)->u.async_function_data->func_state.frame;

    JSCFunctionDataRecord *record = JS_GetOpaque(handler, JS_CLASS_C_FUNCTION_DATA);
    if (!record || record->func != js_async_generator_resolve_function)
        return NULL;
    JSAsyncGeneratorData *generator = JS_GetOpaque(record->data[0], JS_CLASS_ASYNC_GENERATOR);
    return generator->state == JS_ASYNC_GENERATOR_STATE_EXECUTING ? &generator->func_state.frame : NULL;
}

/* The result borrows its context data. */
static EtRegistration et_register_reaction(JSContext *ctx, JSValueConst on_value)
{
    JSRuntime *rt = ctx->rt;
    EtRegistration registration = { .observed = rt->et.observe_jobs, .origin = et_origin_of_reaction(ctx, on_value) };
    if (registration.observed) {
        /* An `await` registers after its function has left the stack. It is put back, for the host to find. */
        JSStackFrame *top = rt->current_stack_frame, *awaiting = et_awaiting_frame(on_value);
        if (awaiting && awaiting != top) {
            awaiting->prev_frame = top;
            rt->current_stack_frame = awaiting;
        }
        registration.token = rt->et.hooks->reaction_registered(ctx);
        rt->current_stack_frame = top;
    }
    registration.context_data = rt->et.context_data;
    return registration;
}

static EtJobKind et_job_kind(JSJobFunc *func, JSValueConst *argv)
{
    if (func == js_promise_resolve_thenable_job)
        return ET_JOB_THENABLE;
    if (func == js_microtask_job)
        return ET_JOB_CALLBACK;
    if (func != promise_reaction_job)
        return ET_JOB_INTERNAL;

    JSValueConst resolve_derived = argv[0], handler = argv[2];
    if (JS_IsUndefined(handler))
        return ET_JOB_PASS_ON;
    if (et_awaiting_frame(handler))
        return ET_JOB_AWAIT;
    JSClassID class_id = JS_GetClassID(handler);
    if (class_id == JS_CLASS_PROMISE_RESOLVE_FUNCTION || class_id == JS_CLASS_PROMISE_REJECT_FUNCTION)
        return ET_JOB_ADOPT;
    return JS_IsUndefined(resolve_derived) ? ET_JOB_INTERNAL : ET_JOB_THEN;
}

static void et_report_job(JSContext *ctx, JSJobFunc *func, JSValueConst *argv, const EtRegistration *from)
{
    ctx->rt->et.hooks->job_queued(ctx, et_job_kind(func, argv), from && from->observed ? &from->token : NULL);
}
