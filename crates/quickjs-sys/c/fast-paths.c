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

static inline bool et_is_interned(JSValueConst value)
{
    return JS_VALUE_GET_TAG(value) == JS_TAG_STRING && JS_VALUE_GET_STRING(value)->atom_type == JS_ATOM_TYPE_STRING;
}

static inline bool et_has_one_form(JSValueConst value)
{
    int tag = JS_VALUE_GET_TAG(value);
    return tag == JS_TAG_OBJECT || tag == JS_TAG_UNDEFINED || tag == JS_TAG_NULL || tag == JS_TAG_BOOL;
}

static ET_INLINE bool et_compares_by_bits(JSValueConst left, JSValueConst right)
{
    return JS_VALUE_IS_BOTH_INT(left, right) || et_has_one_form(right) || et_has_one_form(left) ||
           (et_is_interned(left) && et_is_interned(right));
}

static ET_INLINE bool et_has_same_bits(JSValueConst left, JSValueConst right)
{
    int tag = JS_VALUE_GET_TAG(left);
    if (tag != JS_VALUE_GET_TAG(right))
        return false;
    if (JS_VALUE_HAS_REF_COUNT(left))
        return JS_VALUE_GET_PTR(left) == JS_VALUE_GET_PTR(right);
    return tag == JS_TAG_UNDEFINED || tag == JS_TAG_NULL || JS_VALUE_GET_INT(left) == JS_VALUE_GET_INT(right);
}

/* Whole numbers past 32 bits are common in hashes, and fmod is slow. */
static ET_INLINE double et_remainder(double dividend, double divisor)
{
    bool is_in_range = dividend >= 1 && dividend < 0x1p63 && divisor >= 1 && divisor < 0x1p63;
    if (is_in_range && dividend == (int64_t)dividend && divisor == (int64_t)divisor)
        return (int64_t)dividend % (int64_t)divisor;
    return fmod(dividend, divisor);
}

/* Takes over `key`. A plain object stores no key that looks like an index under its text, so a hit is safe. */
static ET_INLINE JSValue et_get_by_key(JSContext *ctx, JSValueConst target, JSValue key)
{
    if (JS_GetClassID(target) == JS_CLASS_OBJECT && (et_is_interned(key) || JS_IsSymbol(key))) {
        JSProperty *property;
        JSAtom atom = js_get_atom_index(ctx->rt, JS_VALUE_GET_PTR(key));
        JSShapeProperty *own = find_own_property(&property, JS_VALUE_GET_OBJ(target), atom);
        if (own && !(own->flags & JS_PROP_TMASK)) {
            JS_FreeValue(ctx, key);
            return js_dup(property->u.value);
        }
    }
    return JS_GetPropertyValue(ctx, target, key);
}

/* An array treats only its indices in its own way. */
static ET_INLINE bool et_is_ordinary_for(JSObject *exotic, JSAtom key)
{
    return exotic->class_id == JS_CLASS_ARRAY && !__JS_AtomIsTaggedInt(key);
}

/* Whether the property is the built-in getter of `length`, and `target` is a typed array. */
static bool et_is_typed_array_length(JSShapeProperty *shape, JSProperty *property, JSValueConst target)
{
    JSObject *getter = (shape->flags & JS_PROP_TMASK) == JS_PROP_GETSET ? property->u.getset.getter : NULL;
    return getter && getter->class_id == JS_CLASS_C_FUNCTION && is_typed_array(JS_GetClassID(target))
        && getter->u.cfunc.c_function.getter == js_typed_array_get_length;
}
