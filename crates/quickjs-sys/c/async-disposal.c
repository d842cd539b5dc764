/* When `await using` and AsyncDisposableStack wait: https://tc39.es/proposal-explicit-resource-management/
   A disposal method that returns is awaited. Null resources share one await, and only if there is no other. */

enum { DISPOSAL_NEEDS_AWAIT = 1, DISPOSAL_HAS_AWAITED = 2 };

typedef enum { DISPOSE_ASYNC, BEFORE_SYNC_DISPOSE, AFTER_LAST_DISPOSE } DisposalStep;

/* OP_using_dispose_async: flags error catch_offset step -> flags error catch_offset operand should_await.
   `resource` points at the value, which its method follows. */
static int js_async_disposal_step(JSContext *ctx, JSValue *sp, JSValue *resource)
{
    DisposalStep step = JS_VALUE_GET_INT(sp[-1]);
    int flags = JS_VALUE_GET_INT(sp[-4]);
    JSValue operand = JS_UNDEFINED;
    bool should_await = false;

    if (step != DISPOSE_ASYNC) {
        should_await = flags == DISPOSAL_NEEDS_AWAIT && (step == AFTER_LAST_DISPOSE || JS_IsObject(resource[0]));
        if (should_await)
            flags = 0;
    } else if (JS_IsObject(resource[0])) {
        operand = JS_Call(ctx, resource[1], resource[0], 0, NULL);
        if (JS_IsException(operand))
            return -1;
        should_await = true;
        flags |= DISPOSAL_HAS_AWAITED;
    } else if (!JS_IsUninitialized(resource[0])) {
        flags |= DISPOSAL_NEEDS_AWAIT;
    }
    sp[-4] = js_int32(flags);
    sp[-1] = operand;
    sp[0] = js_bool(should_await);
    return 0;
}

static void put_jump(JSFunctionDef *s, DynBuf *bc, int op, int label)
{
    dbuf_putc(bc, op);
    dbuf_put_u32(bc, label);
    update_label(s, label, 1);
    s->jump_size++;
}

static void put_label(JSFunctionDef *s, DynBuf *bc, int label)
{
    dbuf_putc(bc, OP_label);
    dbuf_put_u32(bc, label);
    s->label_slots[label].pos2 = bc->size;
}

static void emit_disposal_step(JSFunctionDef *s, DynBuf *bc, DisposalStep step, int variable)
{
    int failed = new_label_fd(s), awaited = new_label_fd(s), end = new_label_fd(s);

    if (failed < 0 || awaited < 0 || end < 0) {
        dbuf_set_error(bc);
        return;
    }
    put_jump(s, bc, OP_catch, failed);
    dbuf_putc(bc, OP_push_i32);
    dbuf_put_u32(bc, step);
    dbuf_putc(bc, OP_using_dispose_async);
    dbuf_put_u16(bc, variable);
    put_jump(s, bc, OP_if_false, awaited);
    dbuf_putc(bc, OP_await);
    put_label(s, bc, awaited);
    dbuf_putc(bc, OP_drop);
    dbuf_putc(bc, OP_drop);
    put_jump(s, bc, OP_goto, end);
    put_label(s, bc, failed);
    dbuf_putc(bc, OP_using_dispose_merge);
    put_label(s, bc, end);
}

/* Leaves a scope that has an `await using`: error -> error. */
static void emit_async_disposal(JSFunctionDef *s, DynBuf *bc, int scope)
{
    dbuf_putc(bc, OP_push_i32);
    dbuf_put_u32(bc, 0);
    dbuf_putc(bc, OP_swap);
    for (int i = s->scopes[scope].first; i >= 0 && s->vars[i].scope_level == scope; i = s->vars[i].scope_next) {
        if (s->vars[i].var_kind != JS_VAR_USING)
            continue;
        if (s->vars[i + 1].awaits_disposal) {
            emit_disposal_step(s, bc, DISPOSE_ASYNC, i);
        } else {
            emit_disposal_step(s, bc, BEFORE_SYNC_DISPOSE, i);
            dbuf_putc(bc, OP_using_dispose);
            dbuf_put_u16(bc, i);
        }
    }
    emit_disposal_step(s, bc, AFTER_LAST_DISPOSE, 0);
    dbuf_putc(bc, OP_nip);
}

typedef struct {
    JSValue resolve, reject, stack, flags;
    JSValue error; /* uninitialized while there is none */
} StackDisposal;

static JSValue call_disposer(JSContext *ctx, JSDisposableResource resource)
{
    JSValue result = JS_Call(ctx, resource.method, resource.hint == JS_DISPOSE_HINT_SYNC ? resource.value : JS_UNDEFINED,
                             resource.hint == JS_DISPOSE_HINT_ADOPT, vc(&resource.value));
    JS_FreeValue(ctx, resource.value);
    JS_FreeValue(ctx, resource.method);
    return result;
}

/* Takes both errors. */
static JSValue suppress_error(JSContext *ctx, JSValue error, JSValue earlier)
{
    if (JS_IsUninitialized(earlier))
        return error;
    JSValue both = js_new_suppressed_error(ctx, error, earlier);
    JS_FreeValue(ctx, error);
    JS_FreeValue(ctx, earlier);
    return JS_IsException(both) ? JS_GetException(ctx) : both;
}

static JSValue continue_stack_disposal(JSContext *ctx, JSValueConst this_val, int argc, JSValueConst *argv,
                                       int rejected, JSValueConst *data)
{
    StackDisposal s = *(StackDisposal *)data;
    JSDisposableStack *stack = JS_GetOpaque(s.stack, JS_CLASS_ASYNC_DISPOSABLE_STACK);
    int flags = JS_VALUE_GET_INT(s.flags);
    JSValue outcome = JS_UNDEFINED;

    s.flags = js_int32(DISPOSAL_HAS_AWAITED);
    s.error = rejected ? suppress_error(ctx, js_dup(argv[0]), js_dup(s.error)) : js_dup(s.error);
    while (stack->resource_count > 0) {
        JSDisposableResource resource = stack->resources[--stack->resource_count];
        if (JS_IsUndefined(resource.method)) {
            flags |= DISPOSAL_NEEDS_AWAIT;
            continue;
        }
        if (!js_native_await(ctx, call_disposer(ctx, resource), continue_stack_disposal, &s, VALUE_COUNT(s)))
            goto done;
        if (js_is_interrupted(ctx)) {
            outcome = JS_EXCEPTION;
            goto done;
        }
        s.error = suppress_error(ctx, JS_GetException(ctx), s.error);
    }
    if (flags == DISPOSAL_NEEDS_AWAIT) {
        if (js_native_await(ctx, JS_UNDEFINED, continue_stack_disposal, &s, VALUE_COUNT(s)))
            outcome = JS_EXCEPTION;
    } else if (JS_IsUninitialized(s.error)) {
        outcome = JS_Call(ctx, s.resolve, JS_UNDEFINED, 0, NULL);
    } else {
        outcome = JS_Call(ctx, s.reject, JS_UNDEFINED, 1, vc(&s.error));
    }
done:
    JS_FreeValue(ctx, s.error);
    return outcome;
}

static JSValue js_dispose_stack_async(JSContext *ctx, JSValueConst stack)
{
    JSValue resolving_funcs[2];
    JSValue promise = JS_NewPromiseCapability(ctx, resolving_funcs);

    if (JS_IsException(promise))
        return promise;
    ((JSDisposableStack *)JS_GetOpaque(stack, JS_CLASS_ASYNC_DISPOSABLE_STACK))->disposed = true;
    StackDisposal s = { resolving_funcs[0], resolving_funcs[1], stack, js_int32(0), JS_UNINITIALIZED };
    JSValue outcome = continue_stack_disposal(ctx, JS_UNDEFINED, 0, NULL, false, (JSValueConst *)&s);
    return js_hand_out_promise(ctx, promise, resolving_funcs, outcome);
}
