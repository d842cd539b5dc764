/* Shared memory. The host allocates it, decides whose turn it is, and keeps the lists of waiters. */

static EtCell et_cell_of(JSValueConst array, uint64_t index)
{
    JSObject *p = JS_VALUE_GET_OBJ(array);
    int size_log2 = typed_array_size_log2(p->class_id);
    JSTypedArray *view = p->u.typed_array;
    return (EtCell){ view->buffer->u.array_buffer->data, view->offset + (index << size_log2), 1 << size_log2 };
}

static int et_announce_shared_access(JSContext *ctx, JSValueConst array, uint64_t index)
{
    EtCell cell = et_cell_of(array, index);
    const uint8_t *address = cell.memory + cell.offset;
    uint64_t value = cell.size == 8   ? atomic_load((_Atomic uint64_t *)address)
                     : cell.size == 4 ? atomic_load((_Atomic uint32_t *)address)
                     : cell.size == 2 ? atomic_load((_Atomic uint16_t *)address)
                                      : atomic_load((_Atomic uint8_t *)address);
    ctx->rt->et.hooks->shared_access(ctx, cell.offset, value);
    return JS_IsException(et_fail_if_terminated(ctx, JS_UNDEFINED)) ? -1 : 0;
}

static void et_refuse_atomics_array(JSContext *ctx, JSValueConst value, const char *wanted)
{
    bool is_object = JS_IsObject(value);
    JSValue shown = is_object ? et_class_name(ctx, value) : JS_IsSymbol(value) ? js_new_string8(ctx, "Symbol()") : js_dup(value);
    const char *text = JS_ToCString(ctx, shown);
    if (text)
        JS_ThrowTypeError(ctx, is_object ? "[object %s] is not %s typed array." : "%s is not %s typed array.", text, wanted);
    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, shown);
}

static JSValue et_wait_outcome_name(JSContext *ctx, EtWaitOutcome outcome)
{
    static const JSAtom names[] = { JS_ATOM_ok, JS_ATOM_not_equal, JS_ATOM_timed_out };
    return outcome == ET_WAIT_THREW ? JS_EXCEPTION : JS_AtomToString(ctx, names[outcome]);
}

static JSValue et_wait_without_blocking(JSContext *ctx, const EtCell *cell, int64_t expected, double timeout)
{
    JSValue settle[2];
    JSValue promise = JS_NewPromiseCapability(ctx, settle);
    if (JS_IsException(promise))
        return promise;
    EtWaitOutcome outcome = ctx->rt->et.hooks->wait(ctx, cell, expected, timeout, settle[0]);
    JSValue result = outcome == ET_WAIT_THREW ? JS_EXCEPTION : JS_NewObject(ctx);
    if (!JS_IsException(result)) {
        bool is_waiting = outcome == ET_WAIT_OK;
        JSValue value = is_waiting ? js_dup(promise) : et_wait_outcome_name(ctx, outcome);
        JS_DefinePropertyValue(ctx, result, JS_ATOM_async, js_bool(is_waiting), JS_PROP_C_W_E);
        JS_DefinePropertyValue(ctx, result, JS_ATOM_value, value, JS_PROP_C_W_E);
    }
    JS_FreeValue(ctx, settle[0]);
    JS_FreeValue(ctx, settle[1]);
    JS_FreeValue(ctx, promise);
    return result;
}

/* A shared buffer can neither shrink nor be detached, so the index stays valid while the arguments are converted. */
static JSValue et_atomics_wait(JSContext *ctx, JSValueConst this_val, int argc, JSValueConst *argv, int is_async)
{
    uint64_t index;
    if (!js_atomics_get_buf(ctx, argv[0], argv[1], NULL, &index, 2))
        return JS_EXCEPTION;
    EtCell cell = et_cell_of(argv[0], index);
    int64_t wide;
    int32_t narrow;
    double timeout;
    if (cell.size == 8 ? JS_ToBigInt64(ctx, &wide, argv[2]) : JS_ToInt32(ctx, &narrow, argv[2]))
        return JS_EXCEPTION;
    if (JS_ToFloat64(ctx, &timeout, argv[3]))
        return JS_EXCEPTION;
    int64_t expected = cell.size == 8 ? wide : narrow;
    timeout = isnan(timeout) ? INFINITY : fmax(timeout, 0);
    JSValue result = is_async ? et_wait_without_blocking(ctx, &cell, expected, timeout)
                              : et_wait_outcome_name(ctx, ctx->rt->et.hooks->wait(ctx, &cell, expected, timeout, JS_UNDEFINED));
    return et_fail_if_terminated(ctx, result);
}

static JSValue et_atomics_notify(JSContext *ctx, JSValueConst this_val, int argc, JSValueConst *argv)
{
    JSArrayBuffer *buffer;
    uint64_t index;
    int count = INT32_MAX;
    if (!js_atomics_get_buf(ctx, argv[0], argv[1], &buffer, &index, 1))
        return JS_EXCEPTION;
    if (!JS_IsUndefined(argv[2]) && JS_ToInt32Clamp(ctx, &count, argv[2], 0, INT32_MAX, 0))
        return JS_EXCEPTION;
    if (!buffer->shared)
        return js_int32(0);
    EtCell cell = et_cell_of(argv[0], index);
    return et_fail_if_terminated(ctx, js_uint32(ctx->rt->et.hooks->notify(ctx, &cell, count)));
}

uint8_t *et_shared_buffer_details(JSValueConst value, size_t *length, size_t *max_length)
{
    JSArrayBuffer *buffer = JS_GetOpaque(value, JS_CLASS_SHARED_ARRAY_BUFFER);
    if (!buffer)
        return NULL;
    *length = buffer->byte_length;
    *max_length = array_buffer_is_resizable(buffer) ? buffer->max_byte_length : 0;
    return buffer->data;
}
