/* Array.fromAsync: https://tc39.es/proposal-array-from-async/
   Like V8, and unlike the standard, it also closes an iterator whose own `next()` failed. */

typedef enum { AWAITING_RESULT, AWAITING_ELEMENT, AWAITING_MAPPED, AWAITING_CLOSE } FromAsyncWait;

/* Every value is borrowed. */
typedef struct {
    JSValue resolve, reject, mapper, this_arg, array;
    JSValue source;       /* the iterator or the array-like */
    JSValue next;         /* uninitialized without an iterator */
    JSValue index, length;
    JSValue wait;         /* a FromAsyncWait */
    JSValue error;        /* to reject with once the iterator is closed */
} FromAsync;

static JSCFunctionData from_async_resume;

static int from_async_await(JSContext *ctx, FromAsync *s, FromAsyncWait wait, JSValue value)
{
    s->wait = js_int32(wait);
    return js_native_await(ctx, value, from_async_resume, s, VALUE_COUNT(*s));
}

static int64_t from_async_integer(JSContext *ctx, JSValueConst number)
{
    int64_t integer;
    JS_ToInt64(ctx, &integer, number);
    return integer;
}

static int from_async_finish(JSContext *ctx, FromAsync *s)
{
    if (JS_SetProperty(ctx, s->array, JS_ATOM_length, s->index) < 0) {
        s->next = JS_UNINITIALIZED;
        return -1;
    }
    return JS_IsException(JS_Call(ctx, s->resolve, JS_UNDEFINED, 1, vc(&s->array))) ? -1 : 0;
}

static int from_async_request(JSContext *ctx, FromAsync *s)
{
    int64_t index = from_async_integer(ctx, s->index);

    if (!JS_IsUninitialized(s->next))
        return from_async_await(ctx, s, AWAITING_RESULT, JS_Call(ctx, s->next, s->source, 0, NULL));
    if (index < from_async_integer(ctx, s->length))
        return from_async_await(ctx, s, AWAITING_ELEMENT, JS_GetPropertyInt64(ctx, s->source, index));
    return from_async_finish(ctx, s);
}

static int from_async_append(JSContext *ctx, FromAsync *s, JSValueConst element)
{
    int64_t index = from_async_integer(ctx, s->index);

    if (JS_DefinePropertyValueInt64(ctx, s->array, index, js_dup(element), JS_PROP_C_W_E | JS_PROP_THROW) < 0)
        return -1;
    s->index = js_int64(index + 1);
    return from_async_request(ctx, s);
}

static int from_async_map(JSContext *ctx, FromAsync *s, JSValueConst element)
{
    JSValueConst args[] = { element, s->index };

    if (JS_IsUndefined(s->mapper))
        return from_async_append(ctx, s, element);
    return from_async_await(ctx, s, AWAITING_MAPPED, JS_Call(ctx, s->mapper, s->this_arg, 2, args));
}

static int from_async_unwrap(JSContext *ctx, FromAsync *s, JSValueConst result)
{
    if (!JS_IsObject(result)) {
        et_throw_about(ctx, "Iterator result %v is not an object", result, JS_ATOM_NULL);
        return -1;
    }
    JSValue done = JS_GetProperty(ctx, result, JS_ATOM_done);
    if (JS_IsException(done))
        return -1;
    if (JS_ToBoolFree(ctx, done))
        return from_async_finish(ctx, s);
    JSValue element = JS_GetProperty(ctx, result, JS_ATOM_value);
    int status = JS_IsException(element) ? -1 : from_async_map(ctx, s, element);
    JS_FreeValue(ctx, element);
    return status;
}

/* Rejects with the pending exception, after closing the iterator. A failure to close is ignored. */
static JSValue from_async_fail(JSContext *ctx, FromAsync *s)
{
    JSValue outcome = JS_UNDEFINED;

    if (js_is_interrupted(ctx))
        return JS_EXCEPTION;
    s->error = JS_GetException(ctx);
    if (JS_IsUninitialized(s->next) ||
        from_async_await(ctx, s, AWAITING_CLOSE, JS_Invoke(ctx, s->source, JS_ATOM_return, 0, NULL))) {
        if (js_is_interrupted(ctx)) {
            outcome = JS_EXCEPTION;
        } else {
            JS_FreeValue(ctx, JS_GetException(ctx));
            outcome = JS_Call(ctx, s->reject, JS_UNDEFINED, 1, vc(&s->error));
        }
    }
    JS_FreeValue(ctx, s->error);
    return outcome;
}

static JSValue from_async_resume(JSContext *ctx, JSValueConst this_val, int argc, JSValueConst *argv, int rejected,
                                 JSValueConst *data)
{
    FromAsync s = *(FromAsync *)data;
    FromAsyncWait wait = JS_VALUE_GET_INT(s.wait);
    int status = -1;

    if (wait == AWAITING_CLOSE)
        return JS_Call(ctx, s.reject, JS_UNDEFINED, 1, vc(&s.error));
    if (rejected)
        JS_Throw(ctx, js_dup(argv[0]));
    else if (wait == AWAITING_RESULT)
        status = from_async_unwrap(ctx, &s, argv[0]);
    else if (wait == AWAITING_ELEMENT)
        status = from_async_map(ctx, &s, argv[0]);
    else
        status = from_async_append(ctx, &s, argv[0]);
    return status ? from_async_fail(ctx, &s) : JS_UNDEFINED;
}

/* Fills in `array`, `source` and either `next` or `length`; the caller frees them. */
static int from_async_open(JSContext *ctx, FromAsync *s, JSValueConst constructor, JSValueConst items)
{
    int64_t length;

    if (!JS_IsUndefined(s->mapper) && check_function(ctx, s->mapper))
        return -1;
    JSValue method = JS_GetProperty(ctx, items, JS_ATOM_Symbol_asyncIterator);
    bool is_sync = JS_IsUndefined(method) || JS_IsNull(method);
    if (is_sync)
        method = JS_GetProperty(ctx, items, JS_ATOM_Symbol_iterator);
    if (JS_IsException(method))
        return -1;
    if (!JS_IsConstructor(ctx, constructor))
        constructor = ctx->array_ctor;

    if (JS_IsUndefined(method) || JS_IsNull(method)) {
        s->source = JS_ToObject(ctx, items);
        if (JS_IsException(s->source) || js_get_length64(ctx, &length, s->source))
            return -1;
        s->length = js_int64(length);
        s->array = JS_CallConstructor(ctx, constructor, 1, vc(&s->length));
        return JS_IsException(s->array) ? -1 : 0;
    }

    s->array = check_function(ctx, method) ? JS_EXCEPTION : JS_CallConstructor(ctx, constructor, 0, NULL);
    s->source = JS_IsException(s->array) ? JS_EXCEPTION : JS_GetIterator2(ctx, items, method);
    JS_FreeValue(ctx, method);
    if (is_sync && !JS_IsException(s->source)) {
        JSValue iterator = s->source;
        s->source = JS_CreateAsyncFromSyncIterator(ctx, iterator);
        JS_FreeValue(ctx, iterator);
    }
    JSValue next = JS_IsException(s->source) ? JS_EXCEPTION : JS_GetProperty(ctx, s->source, JS_ATOM_next);
    if (JS_IsException(next))
        return -1;
    s->next = next;
    return 0;
}

static JSValue js_array_from_async(JSContext *ctx, JSValueConst this_val, int argc, JSValueConst *argv)
{
    JSValue resolving_funcs[2], outcome = JS_UNDEFINED;
    JSValue promise = JS_NewPromiseCapability(ctx, resolving_funcs);

    if (JS_IsException(promise))
        return promise;
    FromAsync s = {
        .resolve = resolving_funcs[0], .reject = resolving_funcs[1],
        .mapper = argc > 1 ? argv[1] : JS_UNDEFINED, .this_arg = argc > 2 ? argv[2] : JS_UNDEFINED,
        .array = JS_UNDEFINED, .source = JS_UNDEFINED, .next = JS_UNINITIALIZED,
        .index = js_int32(0), .length = js_int32(0), .wait = JS_UNDEFINED, .error = JS_UNDEFINED,
    };
    if (from_async_open(ctx, &s, this_val, argv[0]) || from_async_request(ctx, &s))
        outcome = from_async_fail(ctx, &s);
    JS_FreeValue(ctx, s.array);
    JS_FreeValue(ctx, s.source);
    JS_FreeValue(ctx, s.next);
    return js_hand_out_promise(ctx, promise, resolving_funcs, outcome);
}
