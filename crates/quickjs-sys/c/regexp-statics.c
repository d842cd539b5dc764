/* RegExp.$1 and its kin: https://github.com/tc39/proposal-regexp-legacy-features
   A match only notes where its groups lie; the strings are cut when they are asked for. */

enum { LAST_PAREN = 10, LEFT_CONTEXT, RIGHT_CONTEXT };

static struct EtSpan span_of_group(JSString *string, uint8_t **captures, int group)
{
    uint8_t *start = captures[2 * group], *end = captures[2 * group + 1];
    if (!start || !end)
        return (struct EtSpan){ 0, 0 };
    return (struct EtSpan){ (start - str8(string)) >> string->is_wide_char, (end - str8(string)) >> string->is_wide_char };
}

static void et_note_match(JSContext *ctx, JSValueConst string, uint8_t **captures, int group_count)
{
    EtLastMatch *match = &ctx->et_last_match;

    /* Built-in JavaScript stands for native code, which leaves the program's last match alone. */
    if (et_runs_builtin(ctx))
        return;
    set_value(ctx, &ctx->et_values[ET_MATCHED_STRING], js_dup(string));
    set_value(ctx, &ctx->et_values[ET_REGEXP_INPUT], js_dup(string));
    *match = (EtLastMatch){ 0 };
    for (int group = 0; group < min_int(group_count, countof(match->groups)); group++)
        match->groups[group] = span_of_group(JS_VALUE_GET_STRING(string), captures, group);
    if (group_count > 1)
        match->last_group = span_of_group(JS_VALUE_GET_STRING(string), captures, group_count - 1);
}

static JSValue get_match_part(JSContext *ctx, JSValueConst this_val, int part)
{
    EtLastMatch *match = &ctx->et_last_match;
    JSString *string = JS_VALUE_GET_STRING(ctx->et_values[ET_MATCHED_STRING]);

    switch (part) {
    case LAST_PAREN: return js_sub_string(ctx, string, match->last_group.start, match->last_group.end);
    case LEFT_CONTEXT: return js_sub_string(ctx, string, 0, match->groups[0].start);
    case RIGHT_CONTEXT: return js_sub_string(ctx, string, match->groups[0].end, string->len);
    default: return js_sub_string(ctx, string, match->groups[part].start, match->groups[part].end);
    }
}

static JSValue ignore_assignment(JSContext *ctx, JSValueConst this_val, JSValueConst value, int part)
{
    return JS_UNDEFINED;
}

static JSValue get_regexp_input(JSContext *ctx, JSValueConst this_val)
{
    return js_dup(ctx->et_values[ET_REGEXP_INPUT]);
}

static JSValue set_regexp_input(JSContext *ctx, JSValueConst this_val, JSValueConst value)
{
    JSValue input = JS_ToString(ctx, value);
    if (JS_IsException(input))
        return input;
    set_value(ctx, &ctx->et_values[ET_REGEXP_INPUT], input);
    return JS_UNDEFINED;
}

static int et_add_regexp_statics(JSContext *ctx)
{
#define PART(name, part) JS_CGETSET_MAGIC_DEF(name, get_match_part, ignore_assignment, part)
    static const JSCFunctionListEntry statics[] = {
        JS_CGETSET_DEF("input", get_regexp_input, set_regexp_input),
        JS_CGETSET_DEF("$_", get_regexp_input, set_regexp_input),
        PART("lastMatch", 0), PART("$&", 0),
        PART("lastParen", LAST_PAREN), PART("$+", LAST_PAREN),
        PART("leftContext", LEFT_CONTEXT), PART("$`", LEFT_CONTEXT),
        PART("rightContext", RIGHT_CONTEXT), PART("$'", RIGHT_CONTEXT),
        PART("$1", 1), PART("$2", 2), PART("$3", 3), PART("$4", 4), PART("$5", 5),
        PART("$6", 6), PART("$7", 7), PART("$8", 8), PART("$9", 9),
    };
#undef PART

    ctx->et_values[ET_MATCHED_STRING] = js_empty_string(ctx->rt);
    ctx->et_values[ET_REGEXP_INPUT] = js_empty_string(ctx->rt);
    return JS_SetPropertyFunctionList(ctx, ctx->regexp_ctor, statics, countof(statics));
}
