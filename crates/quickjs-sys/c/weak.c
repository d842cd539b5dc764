/* The host's part in WeakRef and FinalizationRegistry: https://tc39.es/ecma262/#sec-weakref-host-hooks */

typedef struct {
    struct list_head link;
    JSValue call[2]; /* the callback and its argument */
} EtFinalization;

/* `last_period` belongs to the WeakRef. It stops a loop of deref() calls from growing the list. */
static void et_keep_target(JSContext *ctx, JSValueConst target, uint64_t *last_period)
{
    EtHost *host = &ctx->rt->et;
    if (*last_period == host->kept_period ||
        js_resize_array(ctx, (void **)&host->kept_objects, sizeof(JSValue), &host->kept_capacity, host->kept_count + 1))
        return;
    host->kept_objects[host->kept_count++] = js_dup(target);
    *last_period = host->kept_period;
}

size_t et_weak_references(JSContext *ctx)
{
    return ctx->rt->et.kept_count + !list_empty(&ctx->rt->et.finalizations);
}

void et_clear_kept_objects(JSContext *ctx)
{
    EtHost *host = &ctx->rt->et;
    for (int i = 0; i < host->kept_count; i++)
        JS_FreeValue(ctx, host->kept_objects[i]);
    host->kept_count = 0;
    host->kept_period++;
}

/* Called while objects are being freed, when no new one may be made. */
static void et_queue_finalization(JSContext *ctx, JSValueConst callback, JSValueConst held)
{
    EtFinalization *finalization = js_malloc_rt(ctx->rt, sizeof(*finalization));
    if (!finalization)
        return;
    finalization->call[0] = js_dup(callback);
    finalization->call[1] = js_dup(held);
    list_add_tail(&finalization->link, &ctx->rt->et.finalizations);
}

static JSValue et_run_finalization(JSContext *ctx, JSValueConst this_val, int argc, JSValueConst *argv, int magic,
                                   JSValueConst *call)
{
    return js_finrec_job(ctx, 2, call);
}

JSValue et_take_finalization(JSContext *ctx)
{
    struct list_head *queue = &ctx->rt->et.finalizations;
    if (list_empty(queue))
        return JS_UNDEFINED;
    EtFinalization *finalization = list_entry(queue->next, EtFinalization, link);
    list_del(&finalization->link);
    JSValue callable = JS_NewCFunctionData(ctx, et_run_finalization, 0, 0, 2, vc(finalization->call));
    JS_FreeValue(ctx, finalization->call[0]);
    JS_FreeValue(ctx, finalization->call[1]);
    js_free(ctx, finalization);
    return callable;
}
