/* Further realms: globals of their own, in the same heap and with the same queue of jobs. */

JSContext *et_realm(JSContext *ctx, uint32_t number)
{
    return number < (uint32_t)ctx->rt->et.realm_count ? ctx->rt->et.realms[number] : NULL;
}

int et_new_realm(JSContext *ctx)
{
    JSContext *realm = et_add_realm(ctx->rt);
    if (!realm)
        return -1;
    realm->random_state = xorshift64star(&ctx->random_state) | 1;
    /* Any realm can read or recapture the stack of another's error. */
    set_value(ctx, &realm->et_values[ET_CALL_SITES_KEY], js_dup(ctx->et_values[ET_CALL_SITES_KEY]));
    set_value(ctx, &realm->et_values[ET_STACK_KEY], js_dup(ctx->et_values[ET_STACK_KEY]));
    return realm->et_realm.number;
}

/* Unlike JS_GetFunctionRealm, this never throws. */
static JSContext *et_function_context(JSContext *ctx, JSValueConst function)
{
    while (JS_GetClassID(function) == JS_CLASS_BOUND_FUNCTION)
        function = JS_VALUE_GET_OBJ(function)->u.bound_function->func_obj;
    return JS_GetClassID(function) == JS_CLASS_PROXY ? ctx : JS_GetFunctionRealm(ctx, function);
}

uint32_t et_function_realm(JSContext *ctx, JSValueConst function)
{
    return et_function_context(ctx, function)->et_realm.number;
}

uint32_t et_user_realm(JSContext *ctx)
{
    for (JSStackFrame *sf = ctx->rt->current_stack_frame; sf; sf = sf->prev_frame) {
        JSFunctionBytecode *b = JS_GetFunctionBytecode(sf->cur_func);
        if (b && !b->hidden)
            return b->realm->et_realm.number;
    }
    return ctx->et_realm.number;
}

/* The global object */

static JSValueConst et_inner_global(JSContext *ctx)
{
    JSProxyData *proxy = JS_GetOpaque(ctx->global_obj, JS_CLASS_PROXY);
    return proxy ? proxy->target : ctx->global_obj;
}

static int et_rename_global_this(JSContext *ctx)
{
    return JS_DefineProperty(ctx, et_inner_global(ctx), JS_ATOM_globalThis, ctx->global_obj, JS_UNDEFINED, JS_UNDEFINED,
                             JS_PROP_HAS_VALUE);
}

int et_intercept_global(JSContext *ctx, JSValueConst handler)
{
    if (JS_GetClassID(ctx->global_obj) != JS_CLASS_OBJECT)
        return JS_ThrowTypeError(ctx, "the global object is intercepted already"), -1;
    JSValue proxy = js_proxy_constructor(ctx, JS_UNDEFINED, 2, (JSValueConst[]){ ctx->global_obj, handler });
    if (JS_IsException(proxy))
        return -1;
    set_value(ctx, &ctx->global_obj, proxy);
    return et_rename_global_this(ctx);
}

/* The two objects trade all that they hold, and the two realms trade objects. So each realm keeps its variables, while
   every reference to the old global now leads to the new one, as through a WindowProxy. */
int et_inherit_global(JSContext *ctx, JSContext *predecessor)
{
    JSValue ours = ctx->global_obj, theirs = predecessor->global_obj;
    if (JS_GetClassID(ours) != JS_CLASS_OBJECT || JS_GetClassID(theirs) != JS_CLASS_OBJECT)
        return JS_ThrowTypeError(ctx, "an intercepted global object cannot be handed on"), -1;
    JSObject *a = JS_VALUE_GET_OBJ(ours), *b = JS_VALUE_GET_OBJ(theirs);
    JSShape *shape = a->shape;
    JSProperty *properties = a->prop;
    bool extensible = a->extensible;
    a->shape = b->shape, a->prop = b->prop, a->extensible = b->extensible;
    b->shape = shape, b->prop = properties, b->extensible = extensible;
    ctx->global_obj = theirs;
    predecessor->global_obj = ours;
    return et_rename_global_this(ctx);
}

static JSValue et_refuse_eval(JSContext *ctx, JSValueConst this_obj, const char *input, size_t size, const char *name,
                              int line, int flags, int scope)
{
    if (flags & JS_EVAL_FLAG_COMPILE_ONLY)
        return __JS_EvalInternal(ctx, this_obj, input, size, name, line, flags, scope);
    JSValue error = JS_MakeError2(ctx, JS_EVAL_ERROR, true, "Code generation from strings disallowed for this context");
    return JS_IsException(error) ? error : JS_Throw(ctx, error);
}

void et_forbid_eval(JSContext *ctx)
{
    ctx->eval_internal = et_refuse_eval;
}

/* Jobs */

/* A job belongs to the realm of the function that it will call or resume. */
static JSContext *et_job_context(JSJobEntry *job)
{
    if (job->job_func == js_microtask_job)
        return et_function_context(job->ctx, job->argv[0]);
    if (job->job_func != promise_reaction_job && job->job_func != js_promise_resolve_thenable_job)
        return job->ctx;
    JSStackFrame *awaiting = et_awaiting_frame(job->argv[2]);
    return et_function_context(job->ctx, awaiting ? awaiting->cur_func : job->argv[2]);
}

uint32_t et_next_job_realm(JSContext *ctx)
{
    struct list_head *queue = &ctx->rt->job_list;
    return (ctx->rt->et.realm_count == 1 || list_empty(queue) ? ctx : et_job_context(list_entry(queue->next, JSJobEntry, link)))->et_realm.number;
}

void et_use_own_queue(JSContext *ctx)
{
    ctx->rt->et.has_own_queues = ctx->et_realm.has_own_queue = true;
}

static bool et_divert_job(JSContext *ctx, struct list_head *job)
{
    EtRealm *realm = &et_job_context(list_entry(job, JSJobEntry, link))->et_realm;
    if (realm->has_own_queue)
        list_add_tail(job, &realm->own_jobs);
    return realm->has_own_queue;
}

int et_run_own_jobs(JSContext *ctx)
{
    struct list_head *queue = &ctx->et_realm.own_jobs;
    while (!list_empty(queue)) {
        struct list_head *job = queue->next;
        JSContext *job_context;
        list_del(job);
        list_add(job, &ctx->rt->job_list);
        if (JS_ExecutePendingJob(ctx->rt, &job_context) < 0 || ctx->rt->et.terminated)
            return -1;
    }
    return 0;
}

/* Private names */

static JSValue et_shared_private_name(JSContext *ctx, JSAtom description, const uint8_t *pc)
{
    JSValue *names = &ctx->rt->et.private_names;
    if (!JS_IsObject(*names) && JS_IsException(*names = JS_NewObjectProto(ctx, JS_NULL)))
        return JS_EXCEPTION;
    JSFunctionBytecode *b = JS_GetFunctionBytecode(ctx->rt->current_stack_frame->cur_func);
    char place[64];
    snprintf(place, sizeof(place), "%x:%x:%x:%x:%x", b->filename, b->line_num, b->col_num, (int)(pc - b->byte_code_buf),
             description);
    JSValue name = JS_GetPropertyStr(ctx, *names, place);
    if (!JS_IsUndefined(name))
        return name;
    name = JS_NewSymbolFromAtom(ctx, description, JS_ATOM_TYPE_PRIVATE);
    if (!JS_IsException(name))
        JS_SetPropertyStr(ctx, *names, place, js_dup(name));
    return name;
}

/* Private methods are guarded by a brand, which JS_AddBrand makes anew unless the class has one. */
static int et_share_brand(JSContext *ctx, JSValueConst home, const uint8_t *pc)
{
    if (!JS_IsObject(home) || find_own_property1(JS_VALUE_GET_OBJ(home), JS_ATOM_Private_brand))
        return 0;
    JSValue brand = et_shared_private_name(ctx, JS_ATOM_brand, pc);
    if (JS_IsException(brand))
        return -1;
    return JS_DefinePropertyValue(ctx, home, JS_ATOM_Private_brand, brand, JS_PROP_C_W_E);
}
