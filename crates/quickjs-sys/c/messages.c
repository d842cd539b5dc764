/* V8's wording for the errors whose message says which value or expression was wrong. */

/* Frees `message`. */
static JSValue throw_message(JSContext *ctx, JSErrorEnum class, DynBuf *message)
{
    /* The interpreter captures the stack of its own errors, once it has noted where it is. */
    JSStackFrame *sf = ctx->rt->current_stack_frame;
    bool captures_now = !sf || !JS_GetFunctionBytecode(sf->cur_func);

    dbuf_putc(message, 0);
    JSValue error = dbuf_error(message) ? JS_ThrowOutOfMemory(ctx)
                                        : JS_MakeError2(ctx, class, captures_now, (const char *)message->buf);
    dbuf_free(message);
    return JS_IsException(error) ? error : JS_Throw(ctx, error);
}

/* In `format`, %v is the value, %t its type, %n its name, and %k the key. */
static JSValue et_throw_as(JSContext *ctx, int class, const char *format, JSValueConst value, JSAtom key)
{
    DynBuf message;

    js_dbuf_init(ctx, &message);
    for (const char *c = format; *c; c++) {
        if (*c != '%')
            dbuf_putc(&message, *c);
        else if (*++c == 'v')
            put_value(ctx, &message, value);
        else if (*c != 'n')
            put_key(ctx, &message, *c == 't' ? js_operator_typeof(ctx, value) : key);
        else if (!JS_IsNull(own_name(value, JS_ATOM_name)))
            put_value(ctx, &message, own_name(value, JS_ATOM_name));
    }
    return throw_message(ctx, class, &message);
}

static JSValue et_throw_about(JSContext *ctx, const char *format, JSValueConst value, JSAtom key)
{
    return et_throw_as(ctx, JS_TYPE_ERROR, format, value, key);
}

static JSValueConst et_running_function(JSContext *ctx)
{
    return ctx->rt->current_stack_frame ? ctx->rt->current_stack_frame->cur_func : JS_UNDEFINED;
}

static JSValue et_throw_wrong_receiver(JSContext *ctx, JSAtom class_name)
{
    JSValueConst method = et_running_function(ctx), name = own_name(method, JS_ATOM_name);
    if (JS_GetClassID(method) != JS_CLASS_C_FUNCTION || JS_IsNull(name))
        return JS_ThrowTypeErrorAtom(ctx, "%s object expected", class_name);
    const char *text = JS_ToCString(ctx, name);
    if (!text)
        return JS_EXCEPTION;
    bool is_getter = !strncmp(text, "get ", 4);
    DynBuf message;

    js_dbuf_init(ctx, &message);
    dbuf_putstr(&message, is_getter ? "Method get " : "Method ");
    put_key(ctx, &message, class_name);
    dbuf_printf(&message, ".prototype.%s called on incompatible receiver ", text + (is_getter ? 4 : 0));
    put_value(ctx, &message, ctx->rt->current_stack_frame->this_val);
    JS_FreeCString(ctx, text);
    return throw_message(ctx, JS_TYPE_ERROR, &message);
}

/* As JS_ToIndex, with the message for a value that is out of range. */
static int et_to_index(JSContext *ctx, uint64_t *index, JSValueConst value, const char *format)
{
    if (JS_ToInt64Sat(ctx, (int64_t *)index, value))
        return -1;
    if (*index <= MAX_SAFE_INTEGER)
        return 0;
    et_throw_as(ctx, JS_RANGE_ERROR, format, value, JS_ATOM_NULL);
    return -1;
}

/* `role` is "function" or "constructor". */
static JSValue et_throw_not_callable(JSContext *ctx, JSValueConst value, const char *role)
{
    DynBuf message;
    Listing code;

    js_dbuf_init(ctx, &message);
    if (list_running_function(ctx, &code)) {
        int op = code.b->byte_code_buf[code.failed];
        if (is_call(op) || op == OP_call_constructor || op == OP_apply)
            put_operand(&code, &message, code.failed, callee_depth(&code, code.failed), 0);
        js_free(ctx, code.previous);
    }
    if (message.size == 0)
        put_typed_value(ctx, &message, value);
    dbuf_printf(&message, " is not a %s", role);
    return throw_message(ctx, JS_TYPE_ERROR, &message);
}

static JSValue et_throw_not_iterable(JSContext *ctx, JSValueConst value, bool is_async)
{
    const char *iterable = is_async ? "async iterable" : "iterable";
    DynBuf message;
    Listing code;

    js_dbuf_init(ctx, &message);
    if (list_running_function(ctx, &code)) {
        int op = code.b->byte_code_buf[code.failed];
        int producer = find_producer(&code, &(Operand){ code.failed, 0 });
        if (op == OP_for_of_start || op == OP_for_await_of_start || op == OP_append) {
            if (producer >= 0 && is_call(code.b->byte_code_buf[producer])) {
                put_operand(&code, &message, producer, callee_depth(&code, producer), 0);
                dbuf_printf(&message, " is not a function or its return value is not %s", iterable);
            } else if (producer >= 0) {
                put_operand(&code, &message, code.failed, 0, 0);
                dbuf_printf(&message, " is not %s", iterable);
            }
        }
        js_free(ctx, code.previous);
    }
    if (message.size == 0) {
        put_typed_value(ctx, &message, value);
        dbuf_putstr(&message, " is not iterable (cannot read property Symbol(Symbol.iterator))");
    }
    return throw_message(ctx, JS_TYPE_ERROR, &message);
}

/* The key that a pattern reads first. Before that it may only set up the list of keys for a rest element. */
static JSAtom first_pattern_key(const Listing *code)
{
    const uint8_t *bytes = code->b->byte_code_buf;

    for (int at = code->failed + 1; at < code->b->byte_code_len; at += opcode_at(code, at)->size) {
        if (bytes[at] == OP_get_field || bytes[at] == OP_get_field2 || bytes[at] == OP_define_field)
            return get_u32(bytes + at + 1);
        if (bytes[at] != OP_dup && bytes[at] != OP_object && bytes[at] != OP_swap && bytes[at] != OP_null)
            break;
    }
    return JS_ATOM_NULL;
}

static JSValue et_throw_not_destructurable(JSContext *ctx, JSValueConst value)
{
    DynBuf message;
    Listing code;

    if (!list_running_function(ctx, &code))
        return JS_ToObject(ctx, value);
    JSAtom key = first_pattern_key(&code);
    int producer = find_producer(&code, &(Operand){ code.failed, 0 });
    int op = producer < 0 ? OP_invalid : code.b->byte_code_buf[producer];
    bool is_parameter = op == OP_get_arg || (op >= OP_get_arg0 && op <= OP_get_arg3);

    js_dbuf_init(ctx, &message);
    dbuf_putstr(&message, key == JS_ATOM_NULL ? "Cannot destructure '" : "Cannot destructure property '");
    if (key != JS_ATOM_NULL) {
        put_key(ctx, &message, key);
        dbuf_putstr(&message, "' of '");
    }
    if (producer < 0 || (is_parameter && variable_name(&code, producer, 0) == JS_ATOM_NULL))
        put_typed_value(ctx, &message, value);
    else
        put_operand(&code, &message, code.failed, 0, 0);
    dbuf_printf(&message, "' as it is %s.", JS_IsNull(value) ? "null" : "undefined");
    js_free(ctx, code.previous);
    /* The outer pattern of a nested one leaves its object on the stack. */
    if (op == OP_get_field2 && key != JS_ATOM_NULL) {
        dbuf_free(&message);
        return et_throw_about(ctx, "Cannot read properties of %v (reading '%k')", value, key);
    }
    return throw_message(ctx, JS_TYPE_ERROR, &message);
}
