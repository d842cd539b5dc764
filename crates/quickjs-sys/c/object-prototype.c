/* What a program adds to Object.prototype is hidden from built-in JavaScript, which would otherwise take `get` for
   part of each descriptor and proxy handler, and `signal` or `value` for part of each of its own objects. */

static bool is_standard_member(JSContext *ctx, JSAtom key)
{
    char buffer[ATOM_GET_STR_BUF_SIZE];
    const char *name = JS_AtomGetStr(ctx, buffer, sizeof(buffer), key);
    for (size_t i = 0; i < countof(js_object_proto_funcs); i++) {
        if (!strcmp(name, js_object_proto_funcs[i].name))
            return true;
    }
    return key == JS_ATOM_constructor;
}

/* Whether `value` has `key` only because the program has added it to Object.prototype. */
static bool et_is_addition(JSContext *ctx, JSValueConst value, JSAtom key)
{
    JSObject *root = JS_VALUE_GET_OBJ(ctx->class_proto[JS_CLASS_OBJECT]);
    if (!ctx->rt->et.has_additions || !find_own_property1(root, key))
        return false;
    JSValueConst start = JS_IsObject(value) ? value : JS_GetPrototypePrimitive(ctx, value);
    JSObject *holder = JS_IsObject(start) ? JS_VALUE_GET_OBJ(start) : NULL;
    while (holder && !find_own_property1(holder, key))
        holder = holder->shape->proto;
    /* A string has its length without a property. */
    return holder == root && !(JS_IsString(value) && key == JS_ATOM_length) && !is_standard_member(ctx, key);
}

/* Whether the innermost JavaScript on the stack is built in. */
static bool et_runs_builtin(JSContext *ctx)
{
    for (JSStackFrame *sf = ctx->rt->current_stack_frame; sf; sf = sf->prev_frame) {
        JSFunctionBytecode *b = JS_GetFunctionBytecode(sf->cur_func);
        if (b)
            return b->hidden;
    }
    return false;
}

/* Built-in files load late, and assign `toString`, `constructor` and `name` as they could have at the start. */
static bool et_overrides_frozen(JSContext *ctx, const void *holder)
{
    return (holder == JS_VALUE_GET_OBJ(ctx->class_proto[JS_CLASS_OBJECT]) ||
            holder == JS_VALUE_GET_OBJ(ctx->class_proto[JS_CLASS_ERROR]) ||
            holder == JS_VALUE_GET_OBJ(ctx->function_proto)) &&
           !((const JSObject *)holder)->extensible && et_runs_builtin(ctx);
}

static int et_has_field(JSContext *ctx, JSValueConst descriptor, JSAtom key, bool is_builtin)
{
    return is_builtin && et_is_addition(ctx, descriptor, key) ? false : JS_HasProperty(ctx, descriptor, key);
}

/* Resolves a promise with what `function` has returned, now that its frame is gone. */
static JSValue et_resolve_with_result(JSContext *ctx, JSValueConst resolve, JSValueConst function, JSValueConst result)
{
    EtHost *host = &ctx->rt->et;
    JSFunctionBytecode *b = host->has_additions ? JS_GetFunctionBytecode(function) : NULL;
    host->resolves_for_builtin = b && b->hidden;
    JSValue outcome = JS_Call(ctx, resolve, JS_UNDEFINED, 1, &result);
    host->resolves_for_builtin = false;
    return outcome;
}

static JSValue et_get_then(JSContext *ctx, JSValueConst resolution)
{
    bool is_hidden = et_is_addition(ctx, resolution, JS_ATOM_then) &&
                     (ctx->rt->et.resolves_for_builtin || et_runs_builtin(ctx));
    return is_hidden ? JS_UNDEFINED : JS_GetProperty(ctx, resolution, JS_ATOM_then);
}
