/* Making properties without the general algorithm, where none of its cases can arise. */

static inline bool et_can_add_plainly(JSValueConst target, JSAtom key)
{
    if (JS_VALUE_GET_TAG(target) != JS_TAG_OBJECT)
        return false;
    JSObject *object = JS_VALUE_GET_OBJ(target);
    return !object->is_exotic && object->extensible && !find_own_property1(object, key);
}

/* Takes over `value`. */
static inline int et_add_plainly(JSContext *ctx, JSObject *target, JSAtom key, JSValue value, int flags)
{
    JSProperty *property = add_property(ctx, target, key, flags & JS_PROP_C_W_E);
    if (!property) {
        JS_FreeValue(ctx, value);
        return -1;
    }
    property->u.value = value;
    return true;
}

/* Nearly every function starts with the same prototype and the same two properties, so the realm keeps that shape. */
static bool et_name_new_function(JSContext *ctx, JSObject *function, JSAtom name, int length)
{
    JSShape *blank = function->shape;
    EtRealm *realm = &ctx->et_realm;
    if (blank->prop_count != 0 || blank->prop_size != 2 || blank->proto != JS_VALUE_GET_OBJ(ctx->function_proto))
        return false;
    if (!realm->function_shape) {
        JSShape *named = js_new_shape2(ctx, blank->proto, JS_PROP_INITIAL_HASH_SIZE, 2);
        if (!named || add_shape_property(ctx, &named, NULL, JS_ATOM_length, JS_PROP_CONFIGURABLE) ||
            add_shape_property(ctx, &named, NULL, JS_ATOM_name, JS_PROP_CONFIGURABLE))
            return false;
        realm->function_shape = named;
        js_dup_shape(blank); /* so that the next function finds it, and need not make it again */
    }
    JSValue text = JS_AtomToString(ctx, name);
    if (JS_IsException(text))
        return false;
    function->shape = js_dup_shape(realm->function_shape);
    js_free_shape(ctx->rt, blank);
    function->prop[0].u.value = js_int32(length);
    function->prop[1].u.value = text;
    return true;
}

/* Queues the job that a reaction to `Promise.resolve(value)` would be. Takes over `value`. */
static int et_await_primitive(JSContext *ctx, JSAsyncFunctionData *waiting, JSValue value)
{
    int status = -1;
    JSValue resume = JS_NewObjectProtoClass(ctx, ctx->function_proto, JS_CLASS_ASYNC_FUNCTION_RESOLVE);
    if (!JS_IsException(resume)) {
        JS_REF_COUNT(waiting)++;
        JS_VALUE_GET_OBJ(resume)->u.async_function_data = waiting;
        EtRegistration registration = et_register_reaction(ctx, resume);
        JSValueConst reaction[] = { JS_UNDEFINED, JS_UNDEFINED, resume, JS_FALSE, value };
        status = et_enqueue_job(ctx, promise_reaction_job, countof(reaction), reaction, &registration);
    }
    JS_FreeValue(ctx, resume);
    JS_FreeValue(ctx, value);
    return status;
}

/* The heap's size at which to collect next, given its sizes around this collection. */
static size_t et_next_collection(size_t before, size_t after)
{
    bool was_in_vain = after > before - before / 16, is_small = after < 256 << 20;
    return was_in_vain && is_small ? after * 3 : after + after / 2;
}
