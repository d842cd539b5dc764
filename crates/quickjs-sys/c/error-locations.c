/* Where the program threw a value or made an Error, for the host's own display. The first realm keeps the notes
   for all. */

/* Throwing the same value again, as `finally` and `await` do, keeps the place where it was thrown. */
static void et_note_thrown_value(JSContext *ctx, JSValueConst value)
{
    ctx = ctx->rt->et.realm_count ? ctx->rt->et.realms[0] : ctx;
    set_value(ctx, &ctx->rt->et.context_data_at_throw, js_dup(ctx->rt->et.context_data));
    if (JS_IsUninitialized(value) || js_same_value(ctx, value, ctx->et_values[ET_THROWN_VALUE]))
        return;
    set_value(ctx, &ctx->et_values[ET_THROWN_VALUE], js_dup(value));
    set_value(ctx, &ctx->et_values[ET_THROWING_FUNCTION], JS_UNDEFINED);
}

/* Called for each frame that an exception reaches. */
static void et_note_throwing_frame(JSContext *ctx, const uint8_t *pc, bool is_throw_statement)
{
    ctx = ctx->rt->et.realms[0];
    JSValueConst function = ctx->rt->current_stack_frame->cur_func;
    JSFunctionBytecode *b = JS_GetFunctionBytecode(function);

    if (b->script && (is_throw_statement || JS_IsUndefined(ctx->et_values[ET_THROWING_FUNCTION]))) {
        set_value(ctx, &ctx->et_values[ET_THROWING_FUNCTION], js_dup(function));
        ctx->et_throw_offset = max_int(pc - b->byte_code_buf - 1, 0);
    }
}

uint32_t et_throw_location(JSContext *ctx, int *line, int *column)
{
    ctx = ctx->rt->et.realms[0];
    JSFunctionBytecode *b = JS_GetFunctionBytecode(ctx->et_values[ET_THROWING_FUNCTION]);
    if (!b)
        return 0;
    *line = find_line_num(ctx, b, ctx->et_throw_offset, column);
    return b->script;
}

JSValue et_error_location(JSContext *ctx, JSValueConst error, int *line, int *column)
{
    JSCallSiteData *site = JS_IsError(error) ? call_site_data(JS_VALUE_GET_OBJ(error)->u.object_data) : NULL;
    if (!site)
        return JS_UNDEFINED;
    *line = site_line(ctx, site, column);
    return site_file_name(ctx, site);
}
