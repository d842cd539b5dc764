/* V8's CallSite: https://v8.dev/docs/stack-trace-api
   A site keeps its function and offset, so that lines and names are only worked out when someone asks. */

static JSCallSiteData *call_site_data(JSValueConst site)
{
    return JS_GetOpaque(site, JS_CLASS_CALL_SITE);
}

/* Takes `filename`, which is for a syntax error: that has a place but no function. */
static JSValue new_call_site(JSContext *ctx, const JSStackFrame *sf, JSValue filename)
{
    JSFunctionBytecode *b = sf ? JS_GetFunctionBytecode(sf->cur_func) : NULL;
    JSCallSiteData data = {
        .filename = filename,
        .func = sf ? js_dup(sf->cur_func) : JS_UNDEFINED,
        .func_name = JS_UNDEFINED,
        .receiver = sf ? js_dup(sf->this_val) : JS_UNDEFINED,
        .native = sf && !b,
        .constructor = sf && sf->is_constructor,
        .offset = b && sf->cur_pc ? max_int(sf->cur_pc - b->byte_code_buf - 1, 0) : 0,
    };
    JSValue site = js_new_callsite(ctx, &data);
    if (JS_IsException(site)) {
        JS_FreeValue(ctx, data.filename);
        JS_FreeValue(ctx, data.func);
        JS_FreeValue(ctx, data.receiver);
    }
    return site;
}

static int site_line(JSContext *ctx, JSCallSiteData *site, int *column)
{
    JSFunctionBytecode *b = JS_GetFunctionBytecode(site->func);
    *column = site->col_num;
    return b ? find_line_num(ctx, b, site->offset, column) : site->line_num;
}

static int shown_line(JSContext *ctx, JSCallSiteData *site, int *column)
{
    JSFunctionBytecode *b = JS_GetFunctionBytecode(site->func);
    int line = site_line(ctx, site, column);
    EtLocation location = { b ? b->script : 0, line, *column };
    et_shift_position(b, &line, column);
    if (location.script)
        ctx->rt->et.hooks->location_shown(ctx, location, line, *column);
    return line;
}

/* QuickJS gives this name to the code of `eval` and `new Function`. */
static bool is_eval_filename(const char *filename)
{
    return !strcmp(filename, "<input>");
}

static bool site_is_eval(JSContext *ctx, JSCallSiteData *site)
{
    char buffer[ATOM_GET_STR_BUF_SIZE];
    JSFunctionBytecode *b = JS_GetFunctionBytecode(site->func);
    return b && is_eval_filename(JS_AtomGetStr(ctx, buffer, sizeof(buffer), b->filename));
}

static bool site_is_toplevel(JSContext *ctx, JSCallSiteData *site)
{
    return JS_IsUndefined(site->receiver) || JS_IsNull(site->receiver) ||
           js_same_value(ctx, site->receiver, ctx->global_obj);
}

static bool site_is_method(JSContext *ctx, JSCallSiteData *site)
{
    return !site->constructor && !site_is_toplevel(ctx, site);
}

static JSValue site_file_name(JSContext *ctx, JSCallSiteData *site)
{
    JSFunctionBytecode *b = JS_GetFunctionBytecode(site->func);
    if (site->native)
        return JS_NULL;
    return b && !site_is_eval(ctx, site) ? JS_AtomToString(ctx, b->filename) : js_dup(site->filename);
}

static JSValue site_function_name(JSContext *ctx, JSCallSiteData *site)
{
    JSFunctionBytecode *b = JS_GetFunctionBytecode(site->func);
    JSValueConst name = b && b->func_name == JS_ATOM__eval_ ? JS_NULL : own_name(site->func, JS_ATOM_name);
    return JS_IsNull(name) && site_is_eval(ctx, site) ? JS_AtomToString(ctx, JS_ATOM_eval) : js_dup(name);
}

static JSValue site_type_name(JSContext *ctx, JSCallSiteData *site)
{
    if (!site_is_method(ctx, site))
        return JS_NULL;
    JSValueConst class_name = JS_IsFunction(ctx, site->receiver) ? own_name(site->receiver, JS_ATOM_name) : JS_NULL;
    return JS_IsNull(class_name) ? type_name(ctx, site->receiver) : js_dup(class_name);
}

static JSValue site_method_name(JSContext *ctx, JSCallSiteData *site)
{
    JSValueConst holder = site_is_method(ctx, site) ? site->receiver : JS_NULL;
    for (; JS_IsObject(holder); holder = quiet_prototype(ctx, holder)) {
        JSAtom key = key_of(holder, site->func);
        if (key != JS_ATOM_NULL && JS_AtomGetKind(ctx, key) == JS_ATOM_KIND_STRING)
            return JS_AtomToString(ctx, key);
    }
    return JS_NULL;
}

/* `Type.name [as key]`; an accessor, whose name has a space, goes without its type. */
static void put_method(JSContext *ctx, DynBuf *out, JSCallSiteData *site, JSValueConst name)
{
    JSValue key = site_method_name(ctx, site);

    if (JS_IsNull(name) || string_indexof_char(JS_VALUE_GET_STRING(name), ' ', 0) < 0) {
        put_text(ctx, out, site_type_name(ctx, site));
        dbuf_putc(out, '.');
    }
    if (JS_IsNull(name) && JS_IsNull(key))
        dbuf_putstr(out, "<anonymous>");
    else
        put_text(ctx, out, js_dup(JS_IsNull(name) ? key : name));
    if (!JS_IsNull(name) && !JS_IsNull(key) && !js_same_value(ctx, name, key)) {
        dbuf_putstr(out, " [as ");
        put_text(ctx, out, js_dup(key));
        dbuf_putc(out, ']');
    }
    JS_FreeValue(ctx, key);
}

static void put_call_site(JSContext *ctx, DynBuf *out, JSCallSiteData *site)
{
    JSValue name = site_function_name(ctx, site), file = site_file_name(ctx, site);
    bool has_label = site_is_method(ctx, site) || site->constructor || !JS_IsNull(name);
    int column, line = shown_line(ctx, site, &column);

    dbuf_putstr(out, site->awaiting ? "async " : site->constructor ? "new " : "");
    if (site_is_method(ctx, site))
        put_method(ctx, out, site, JS_VALUE_GET_TAG(name) == JS_TAG_STRING ? name : JS_NULL);
    else if (!JS_IsNull(name))
        put_text(ctx, out, js_dup(name));
    else if (site->constructor)
        dbuf_putstr(out, "<anonymous>");
    dbuf_putstr(out, has_label ? " (" : "");
    if (JS_IsString(file))
        put_text(ctx, out, file);
    else
        dbuf_putstr(out, "<anonymous>");
    if (!site->native)
        dbuf_printf(out, ":%d:%d", line, column);
    dbuf_putstr(out, has_label ? ")" : "");
    JS_FreeValue(ctx, name);
}

typedef enum {
    SITE_COLUMN, SITE_LINE, SITE_ENCLOSING_COLUMN, SITE_ENCLOSING_LINE, SITE_POSITION, SITE_FILE_NAME, SITE_SCRIPT_HASH,
    SITE_EVAL_ORIGIN, SITE_FUNCTION, SITE_THIS, SITE_FUNCTION_NAME, SITE_METHOD_NAME, SITE_TYPE_NAME, SITE_PROMISE_INDEX,
    SITE_IS_ASYNC, SITE_IS_CONSTRUCTOR, SITE_IS_EVAL, SITE_IS_NATIVE, SITE_IS_PROMISE_ALL, SITE_IS_TOPLEVEL, SITE_TEXT,
} SiteQuestion;

static JSValue ask_call_site(JSContext *ctx, JSValueConst this_val, int argc, JSValueConst *argv, int question)
{
    JSCallSiteData *site = JS_GetOpaque2(ctx, this_val, JS_CLASS_CALL_SITE);
    if (!site)
        return JS_EXCEPTION;
    JSFunctionBytecode *b = JS_GetFunctionBytecode(site->func);
    bool is_sloppy = b && !b->is_strict_mode;
    int column, line = shown_line(ctx, site, &column);
    DynBuf text;

    switch ((SiteQuestion)question) {
    case SITE_COLUMN: return site->native ? JS_NULL : js_int32(column);
    case SITE_LINE: return site->native ? JS_NULL : js_int32(line);
    case SITE_ENCLOSING_COLUMN: return b ? js_int32(b->col_num) : JS_NULL;
    case SITE_ENCLOSING_LINE: return b ? js_int32(max_int(b->line_num, 1)) : JS_NULL;
    case SITE_FILE_NAME: return site_file_name(ctx, site);
    case SITE_FUNCTION: return is_sloppy && b->func_name != JS_ATOM__eval_ ? js_dup(site->func) : JS_UNDEFINED;
    case SITE_THIS: return is_sloppy ? js_dup(site_is_toplevel(ctx, site) ? ctx->global_obj : site->receiver) : JS_UNDEFINED;
    case SITE_FUNCTION_NAME: return site_function_name(ctx, site);
    case SITE_METHOD_NAME: return site_method_name(ctx, site);
    case SITE_TYPE_NAME: return site_type_name(ctx, site);
    case SITE_IS_ASYNC: return js_bool(site->awaiting);
    case SITE_IS_CONSTRUCTOR: return js_bool(site->constructor);
    case SITE_IS_EVAL: return js_bool(site_is_eval(ctx, site));
    case SITE_IS_TOPLEVEL: return js_bool(site_is_toplevel(ctx, site));
    /* V8 says false even of its own built-ins, and no site of ours stands for a Promise.all. */
    case SITE_IS_NATIVE: case SITE_IS_PROMISE_ALL: return JS_FALSE;
    case SITE_PROMISE_INDEX: return JS_NULL;
    /* QuickJS keeps none of these three, so they get what V8 says of a frame without a script. */
    case SITE_EVAL_ORIGIN: return JS_UNDEFINED;
    case SITE_POSITION: return js_int32(0);
    case SITE_SCRIPT_HASH: return js_empty_string(ctx->rt);
    case SITE_TEXT: break;
    }
    js_dbuf_init(ctx, &text);
    put_call_site(ctx, &text, site);
    return finish_text(ctx, &text);
}

/* Packages tell a call site by the name of its constructor, which nobody may call. */
static JSValue refuse_call_site(JSContext *ctx, JSValueConst this_val, int argc, JSValueConst *argv)
{
    return JS_ThrowPlainError(ctx, "Not supported");
}

static const JSCFunctionListEntry call_site_methods[] = {
    JS_CFUNC_MAGIC_DEF("getColumnNumber", 0, ask_call_site, SITE_COLUMN),
    JS_CFUNC_MAGIC_DEF("getEnclosingColumnNumber", 0, ask_call_site, SITE_ENCLOSING_COLUMN),
    JS_CFUNC_MAGIC_DEF("getEnclosingLineNumber", 0, ask_call_site, SITE_ENCLOSING_LINE),
    JS_CFUNC_MAGIC_DEF("getEvalOrigin", 0, ask_call_site, SITE_EVAL_ORIGIN),
    JS_CFUNC_MAGIC_DEF("getFileName", 0, ask_call_site, SITE_FILE_NAME),
    JS_CFUNC_MAGIC_DEF("getFunction", 0, ask_call_site, SITE_FUNCTION),
    JS_CFUNC_MAGIC_DEF("getFunctionName", 0, ask_call_site, SITE_FUNCTION_NAME),
    JS_CFUNC_MAGIC_DEF("getLineNumber", 0, ask_call_site, SITE_LINE),
    JS_CFUNC_MAGIC_DEF("getMethodName", 0, ask_call_site, SITE_METHOD_NAME),
    JS_CFUNC_MAGIC_DEF("getPosition", 0, ask_call_site, SITE_POSITION),
    JS_CFUNC_MAGIC_DEF("getPromiseIndex", 0, ask_call_site, SITE_PROMISE_INDEX),
    JS_CFUNC_MAGIC_DEF("getScriptNameOrSourceURL", 0, ask_call_site, SITE_FILE_NAME),
    JS_CFUNC_MAGIC_DEF("getScriptHash", 0, ask_call_site, SITE_SCRIPT_HASH),
    JS_CFUNC_MAGIC_DEF("getThis", 0, ask_call_site, SITE_THIS),
    JS_CFUNC_MAGIC_DEF("getTypeName", 0, ask_call_site, SITE_TYPE_NAME),
    JS_CFUNC_MAGIC_DEF("isAsync", 0, ask_call_site, SITE_IS_ASYNC),
    JS_CFUNC_MAGIC_DEF("isConstructor", 0, ask_call_site, SITE_IS_CONSTRUCTOR),
    JS_CFUNC_MAGIC_DEF("isEval", 0, ask_call_site, SITE_IS_EVAL),
    JS_CFUNC_MAGIC_DEF("isNative", 0, ask_call_site, SITE_IS_NATIVE),
    JS_CFUNC_MAGIC_DEF("isPromiseAll", 0, ask_call_site, SITE_IS_PROMISE_ALL),
    JS_CFUNC_MAGIC_DEF("isToplevel", 0, ask_call_site, SITE_IS_TOPLEVEL),
    JS_CFUNC_MAGIC_DEF("toString", 0, ask_call_site, SITE_TEXT),
};
