/* V8's wording for the errors of JSON.stringify and JSON.parse. Both are worked out only after the failure. */

static void put_link(JSContext *ctx, DynBuf *out, JSValueConst parent, JSValueConst child)
{
    JSAtom key = key_of(parent, child);

    if (key == JS_ATOM_NULL) { /* a getter, toJSON or the replacer gave the child */
        dbuf_putstr(out, "<anonymous>");
    } else if (__JS_AtomIsTaggedInt(key)) {
        dbuf_printf(out, "index %u", __JS_AtomToUInt32(key));
    } else {
        dbuf_putstr(out, "property '");
        put_key(ctx, out, key);
        dbuf_putc(out, '\'');
    }
}

static void put_constructor(JSContext *ctx, DynBuf *out, JSValueConst object)
{
    dbuf_putstr(out, "object with constructor '");
    put_text(ctx, out, type_name(ctx, object));
    dbuf_putc(out, '\'');
}

/* `value` is already among its `ancestors`. Of a long circle, only the first two links and the last are shown. */
static void et_throw_circular_json(JSContext *ctx, JSValueConst ancestors, JSValueConst value)
{
    JSValue *path;
    uint32_t length, start = 0;
    DynBuf message;

    js_dbuf_init(ctx, &message);
    dbuf_putstr(&message, "Converting circular structure to JSON");
    if (js_get_fast_array(ctx, ancestors, &path, &length)) {
        while (start < length - 1 && !js_same_value(ctx, path[start], value))
            start++;
        dbuf_putstr(&message, "\n    --> starting at ");
        put_constructor(ctx, &message, value);
        for (uint32_t i = start + 1; i < length; i++) {
            if (i > start + 2 && i < length - 1) {
                dbuf_putstr(&message, "\n    |     ...");
                i = length - 1;
            }
            dbuf_putstr(&message, "\n    |     ");
            put_link(ctx, &message, path[i - 1], path[i]);
            dbuf_putstr(&message, " -> ");
            put_constructor(ctx, &message, path[i]);
        }
        dbuf_putstr(&message, "\n    --- ");
        put_link(ctx, &message, path[length - 1], value);
        dbuf_putstr(&message, " closes the circle");
    }
    throw_message(ctx, JS_TYPE_ERROR, &message);
}

/* The checks give null, or the problem that they stopped at. */
typedef struct {
    JSRuntime *rt;
    JSString *text;
    int position;
} JsonCheck;

static const char json_unexpected[] = "", json_too_deep[] = "too deep";

static int json_peek(JsonCheck *json)
{
    return json->position < json->text->len ? string_get(json->text, json->position) : EOF;
}

static bool json_take(JsonCheck *json, const char *choices)
{
    int c = json_peek(json);
    bool matches = c > 0 && c < 128 && strchr(choices, c);
    json->position += matches;
    return matches;
}

static bool json_take_run(JsonCheck *json, const char *choices)
{
    int start = json->position;
    while (json_take(json, choices))
        continue;
    return json->position > start;
}

static bool json_take_token(JsonCheck *json, const char *token)
{
    json_take_run(json, " \t\r\n");
    return json_take(json, token);
}

static const char *check_json_string(JsonCheck *json)
{
    while (!json_take(json, "\"")) {
        if (json_peek(json) == EOF)
            return "Unterminated string in JSON";
        if (json_peek(json) < ' ')
            return "Bad control character in string literal in JSON";
        if (!json_take(json, "\\")) {
            json->position++;
        } else if (json_take(json, "u")) {
            for (int i = 0; i < 4; i++) {
                if (!json_take(json, "0123456789abcdefABCDEF"))
                    return "Bad Unicode escape in JSON";
            }
        } else if (!json_take(json, "\"\\/bfnrt")) {
            return json_peek(json) == EOF ? json_unexpected : "Bad escaped character in JSON";
        }
    }
    return NULL;
}

static const char *check_json_number(JsonCheck *json)
{
    static const char digits[] = "0123456789";
    bool is_negative = json_take(json, "-");

    if (json_take(json, "0")) {
        if (is_digit(json_peek(json)))
            return json_unexpected;
    } else if (!json_take_run(json, digits)) {
        return is_negative ? "No number after minus sign in JSON" : json_unexpected;
    }
    if (json_take(json, ".") && !json_take_run(json, digits))
        return "Unterminated fractional number in JSON";
    if (json_take(json, "eE")) {
        json_take(json, "+-");
        if (!json_take_run(json, digits))
            return "Exponent part is missing a number in JSON";
    }
    return NULL;
}

static const char *check_json_value(JsonCheck *json);

static const char *check_json_object(JsonCheck *json)
{
    const char *problem, *without_name = "Expected property name or '}' in JSON";

    if (json_take_token(json, "}"))
        return NULL;
    do {
        if (!json_take_token(json, "\""))
            return without_name;
        without_name = "Expected double-quoted property name in JSON";
        if ((problem = check_json_string(json)))
            return problem;
        if (!json_take_token(json, ":"))
            return "Expected ':' after property name in JSON";
        if ((problem = check_json_value(json)))
            return problem;
    } while (json_take_token(json, ","));
    return json_take(json, "}") ? NULL : "Expected ',' or '}' after property value in JSON";
}

static const char *check_json_array(JsonCheck *json)
{
    if (json_take_token(json, "]"))
        return NULL;
    do {
        const char *problem = check_json_value(json);
        if (problem)
            return problem;
    } while (json_take_token(json, ","));
    return json_take(json, "]") ? NULL : "Expected ',' or ']' after array element in JSON";
}

static const char *check_json_value(JsonCheck *json)
{
    if (js_check_stack_overflow(json->rt, 0))
        return json_too_deep;
    if (json_take_token(json, "\""))
        return check_json_string(json);
    if (json_take(json, "{"))
        return check_json_object(json);
    if (json_take(json, "["))
        return check_json_array(json);
    int first = json_peek(json);
    const char *word = first == 't' ? "true" : first == 'f' ? "false" : first == 'n' ? "null" : NULL;
    if (!word)
        return check_json_number(json);
    for (; *word && json_peek(json) == *word; word++)
        json->position++;
    return *word ? json_unexpected : NULL;
}

static void put_json_position(DynBuf *out, const char *problem, JsonCheck *json)
{
    int line = 1, line_start = 0;

    for (int i = 0; i < json->position; i++) {
        int c = string_get(json->text, i);
        bool follows_return = i > 0 && string_get(json->text, i - 1) == '\r';
        line += c == '\r' || (c == '\n' && !follows_return);
        if (c == '\r' || c == '\n')
            line_start = i + 1;
    }
    dbuf_printf(out, "%s at position %d (line %d column %d)", problem, json->position, line,
                json->position - line_start + 1);
}

/* A long text is cut to ten characters on either side of the token. */
static void put_json_token(JSContext *ctx, DynBuf *out, JsonCheck *json)
{
    int at = json->position, length = json->text->len, margin = 10;
    bool cuts_start = length > 2 * margin && at >= margin, cuts_end = length > 2 * margin && at < length - margin;

    dbuf_putstr(out, "Unexpected token '");
    put_text(ctx, out, js_sub_string(ctx, json->text, at, at + 1));
    dbuf_putstr(out, cuts_start ? "', ...\"" : "', \"");
    put_text(ctx, out, js_sub_string(ctx, json->text, cuts_start ? at - margin : 0, cuts_end ? at + margin : length));
    dbuf_putstr(out, cuts_end ? "\"... is not valid JSON" : "\" is not valid JSON");
}

static bool is_stringified_by_mistake(const char *text)
{
    return !strcmp(text, "undefined") || !strcmp(text, "[object Object]") || !strcmp(text, "NaN") ||
           !strcmp(text, "Infinity");
}

/* Replaces the pending exception. `text` ends in a zero byte. */
static void et_reword_json_error(JSContext *ctx, const char *text, size_t size)
{
    JSValue string = JS_NewStringLen(ctx, text, size);
    if (JS_IsException(string))
        return;
    JsonCheck json = { ctx->rt, JS_VALUE_GET_STRING(string), 0 };
    const char *problem = check_json_value(&json);
    DynBuf message;

    if (!problem) {
        json_take_token(&json, "");
        problem = json_peek(&json) == EOF ? json_too_deep : "Unexpected non-whitespace character after JSON";
    }
    if (problem != json_too_deep) {
        int c = json_peek(&json);
        js_dbuf_init(ctx, &message);
        if (problem != json_unexpected)
            put_json_position(&message, problem, &json);
        else if (c == EOF)
            dbuf_putstr(&message, "Unexpected end of JSON input");
        else if (c == '"' || c == '-' || is_digit(c))
            put_json_position(&message, c == '"' ? "Unexpected string in JSON" : "Unexpected number in JSON", &json);
        else if (is_stringified_by_mistake(text))
            dbuf_printf(&message, "\"%s\" is not valid JSON", text);
        else
            put_json_token(ctx, &message, &json);
        throw_message(ctx, JS_SYNTAX_ERROR, &message);
    }
    JS_FreeValue(ctx, string);
}
