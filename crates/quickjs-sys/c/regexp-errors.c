/* V8's wording for a pattern that does not parse. */

static const char *reword_pattern_problem(const char *problem, JSString *pattern)
{
    static const char *const wordings[][2] = {
        { "expecting ')'", "Unterminated group" },
        { "extraneous characters at the end", "Unmatched ')'" },
        { "nothing to repeat", "Nothing to repeat" },
        { "invalid class range", "Range out of order in character class" },
        { "invalid repetition count", "numbers out of order in {} quantifier" },
        { "invalid group", "Invalid group" },
        { "invalid group name", "Invalid capture group name" },
        { "duplicate group name", "Duplicate capture group name" },
        { "group name not defined", "Invalid named capture referenced" },
        { "invalid escape sequence in regular expression", "Invalid escape" },
        { "unknown unicode property name", "Invalid property name" },
        { "unknown unicode script", "Invalid property name" },
        { "unknown unicode general category", "Invalid property name" },
        { "too many captures", "Too many captures (everytick allows 254)" },
    };
    for (size_t i = 0; i < countof(wordings); i++) {
        if (!strcmp(problem, wordings[i][0]))
            return wordings[i][1];
    }
    if (strcmp(problem, "unexpected end"))
        return problem;
    uint32_t backslashes = 0;
    while (backslashes < pattern->len && string_get(pattern, pattern->len - 1 - backslashes) == '\\')
        backslashes++;
    return backslashes % 2 ? "\\ at end of pattern" : "Unterminated character class";
}

static JSValue et_throw_bad_pattern(JSContext *ctx, JSValueConst pattern, JSValueConst flags, const char *problem)
{
    JSValue source = JS_ToString(ctx, pattern);
    DynBuf message;

    if (JS_IsException(source))
        return source;
    js_dbuf_init(ctx, &message);
    dbuf_putstr(&message, "Invalid regular expression: /");
    put_value(ctx, &message, source);
    dbuf_putc(&message, '/');
    if (JS_IsString(flags))
        put_value(ctx, &message, flags);
    dbuf_printf(&message, ": %s", reword_pattern_problem(problem, JS_VALUE_GET_STRING(source)));
    JS_FreeValue(ctx, source);
    return throw_message(ctx, JS_SYNTAX_ERROR, &message);
}
