/* Date.parse, for the texts that V8 accepts. It reads the standard's format as far as the text keeps to it, and the
   rest leniently. Only a whole date in the standard's format is in UTC without saying so. */

typedef enum {
    ET_DATE_END,
    ET_DATE_NUMBER,
    ET_DATE_SYMBOL,
    ET_DATE_SPACE,
    ET_DATE_MONTH,
    ET_DATE_HALF_DAY,
    ET_DATE_ZONE,
    ET_DATE_T,
    ET_DATE_WORD,
    ET_DATE_COMMENT,
} EtDateTokenKind;

typedef struct {
    EtDateTokenKind kind;
    int value, length;
} EtDateToken;

typedef struct {
    JSString *text;
    int position;
    EtDateToken next;

    int date[3], date_count, named_month;
    int time[4], time_count, half_day; /* -1 if there is neither AM nor PM */
    int zone_sign, zone_hour, zone_minute; /* 0, -1 and -1 until they are read */
    bool has_number, is_standard;
} EtDateParser;

static int et_date_char(const EtDateParser *p)
{
    return p->position < p->text->len ? string_get(p->text, p->position) : 0;
}

static EtDateToken et_date_word(EtDateParser *p)
{
    static const struct { char name[4]; EtDateTokenKind kind; int value; } keywords[] = {
        { "AM", ET_DATE_HALF_DAY, 0 }, { "PM", ET_DATE_HALF_DAY, 12 }, { "T", ET_DATE_T, 0 },
        { "Z", ET_DATE_ZONE, 0 }, { "UT", ET_DATE_ZONE, 0 }, { "UTC", ET_DATE_ZONE, 0 }, { "GMT", ET_DATE_ZONE, 0 },
        { "EDT", ET_DATE_ZONE, -4 }, { "EST", ET_DATE_ZONE, -5 }, { "CDT", ET_DATE_ZONE, -5 },
        { "CST", ET_DATE_ZONE, -6 }, { "MDT", ET_DATE_ZONE, -6 }, { "MST", ET_DATE_ZONE, -7 },
        { "PDT", ET_DATE_ZONE, -7 }, { "PST", ET_DATE_ZONE, -8 },
    };
    uint8_t start[4] = { 0 };
    int length = 0;
    for (int c; (c = et_date_char(p)) >= 'A' && (c == 0x2028 || c == 0x2029 || !lre_is_space(c)); p->position++) {
        if (length < 3)
            start[length] = c < 128 ? to_upper_ascii(c) : '?';
        length++;
    }
    int month = find_abbrev(start, 0, month_names, 12);
    if (month >= 0)
        return (EtDateToken){ ET_DATE_MONTH, month + 1, length };
    for (size_t i = 0; length <= 3 && i < countof(keywords); i++) {
        if (!strcmp((char *)start, keywords[i].name))
            return (EtDateToken){ keywords[i].kind, keywords[i].value, length };
    }
    return (EtDateToken){ ET_DATE_WORD, 0, length };
}

static EtDateToken et_date_scan(EtDateParser *p)
{
    int c = et_date_char(p), start = p->position, value = 0;
    if (!c)
        return (EtDateToken){ ET_DATE_END };
    if (is_digit(c)) {
        for (; is_digit(c = et_date_char(p)); p->position++)
            value = value < 100000000 ? value * 10 + c - '0' : value;
        return (EtDateToken){ ET_DATE_NUMBER, value, p->position - start };
    }
    if (c == '(') {
        do {
            value += (c == '(') - (c == ')');
            p->position++;
        } while (value && (c = et_date_char(p)));
        return (EtDateToken){ ET_DATE_COMMENT };
    }
    if (c >= 'A' && (c == 0x2028 || c == 0x2029 || !lre_is_space(c)))
        return et_date_word(p);
    p->position++;
    return (EtDateToken){ lre_is_space(c) ? ET_DATE_SPACE : ET_DATE_SYMBOL, c, 1 };
}

static EtDateToken et_date_take(EtDateParser *p)
{
    EtDateToken token = p->next;
    p->next = et_date_scan(p);
    return token;
}

static bool et_date_is(EtDateToken token, int symbol)
{
    return token.kind == ET_DATE_SYMBOL && token.value == symbol;
}

static int et_date_sign(EtDateToken token)
{
    return et_date_is(token, '+') - et_date_is(token, '-');
}

static bool et_date_is_z(EtDateToken token)
{
    return token.kind == ET_DATE_ZONE && token.length == 1;
}

static bool et_date_skip(EtDateParser *p, int symbol)
{
    return et_date_is(p->next, symbol) && et_date_take(p).kind == ET_DATE_SYMBOL;
}

/* Takes a number of just that many digits, within the range. */
static bool et_date_digits(EtDateParser *p, int length, int least, int most, int *number)
{
    if (p->next.kind != ET_DATE_NUMBER || p->next.length != length || p->next.value < least || p->next.value > most)
        return false;
    *number = et_date_take(p).value;
    return true;
}

static bool et_date_fraction(EtDateParser *p)
{
    if (p->next.kind != ET_DATE_NUMBER)
        return false;
    EtDateToken fraction = et_date_take(p);
    for (; fraction.length < 3; fraction.length++)
        fraction.value *= 10;
    for (int length = min_int(fraction.length, 9); length > 3; length--)
        fraction.value /= 10;
    if (p->time_count < 4)
        p->time[p->time_count] = fraction.value;
    p->time_count = 4;
    return true;
}

static void et_date_set_zone(EtDateParser *p, int hours)
{
    p->zone_sign = hours < 0 ? -1 : 1;
    p->zone_hour = abs(hours);
    p->zone_minute = 0;
}

/* What follows a T must keep to the standard, but for the colon of an offset. */
static bool et_date_standard_time(EtDateParser *p)
{
    if (!et_date_digits(p, 2, 0, 24, &p->time[0]) || !et_date_skip(p, ':') || !et_date_digits(p, 2, 0, 59, &p->time[1]))
        return false;
    p->time_count = 3;
    if (et_date_skip(p, ':')) {
        if (!et_date_digits(p, 2, 0, 59, &p->time[2]))
            return false;
        if (et_date_skip(p, '.') && ((p->time[0] == 24 && p->next.value) || !et_date_fraction(p)))
            return false;
    }
    if (et_date_is_z(p->next)) {
        et_date_set_zone(p, et_date_take(p).value);
    } else if (et_date_sign(p->next)) {
        int both;
        p->zone_sign = et_date_sign(et_date_take(p));
        if (et_date_digits(p, 4, 0, 2359, &both)) {
            p->zone_hour = both / 100;
            p->zone_minute = both % 100;
        } else if (!et_date_digits(p, 2, 0, 23, &p->zone_hour) || !et_date_skip(p, ':') ||
                   !et_date_digits(p, 2, 0, 59, &p->zone_minute)) {
            return false;
        }
    }
    return p->zone_minute < 60 && p->next.kind == ET_DATE_END;
}

/* Whether the date keeps to the standard up to its end or a T. If not, `*unread` is where leniency begins. */
static bool et_date_standard_date(EtDateParser *p, EtDateToken *unread)
{
    int sign = et_date_sign(p->next);
    if (sign) {
        *unread = et_date_take(p);
        if (!et_date_digits(p, 6, 0, 999999, &p->date[0]) || (sign < 0 && !p->date[0]))
            return false;
        p->date[0] *= sign;
    }
    bool fits = sign || et_date_digits(p, 4, 0, 9999, &p->date[0]);
    while (fits && ++p->date_count < 3 && et_date_skip(p, '-'))
        fits = et_date_digits(p, 2, 1, p->date_count == 1 ? 12 : 31, &p->date[p->date_count]);
    p->has_number = p->date_count > 0;
    *unread = et_date_take(p);
    return fits && (unread->kind == ET_DATE_END || unread->kind == ET_DATE_T);
}

static bool et_date_number(EtDateParser *p, int number)
{
    bool continues_time = p->time_count > 0 && p->time_count < 4 && number < (p->time_count == 3 ? 1000 : 60);
    p->has_number = true;
    if (et_date_skip(p, ':')) {
        bool skips_minutes = et_date_skip(p, ':');
        if (p->time_count >= (skips_minutes ? 1 : 4))
            return false;
        p->time[p->time_count++] = number;
        if (skips_minutes)
            p->time_count++;
        else
            et_date_skip(p, '.');
    } else if (et_date_skip(p, '.') && continues_time) {
        p->time[p->time_count++] = number;
        return et_date_fraction(p);
    } else if (p->zone_hour >= 0 && p->zone_minute < 0 && number < 60) {
        p->zone_minute = number;
    } else if (continues_time) {
        p->time[p->time_count] = number;
        p->time_count = 4;
        return p->next.kind == ET_DATE_END || p->next.kind == ET_DATE_SPACE || et_date_is_z(p->next) ||
               et_date_sign(p->next);
    } else {
        if (p->date_count == 3)
            return false;
        p->date[p->date_count++] = number;
        et_date_skip(p, '-');
    }
    return true;
}

static bool et_date_offset(EtDateParser *p, int sign)
{
    EtDateToken number = p->next.kind == ET_DATE_NUMBER ? et_date_take(p) : (EtDateToken){ ET_DATE_NUMBER };
    bool has_colon = et_date_is(p->next, ':'), has_minutes = !has_colon && number.length > 2;
    p->has_number = true;
    p->zone_sign = sign;
    p->zone_hour = has_minutes ? number.value / 100 : number.value;
    p->zone_minute = has_colon ? -1 : has_minutes ? number.value % 100 : 0;
    return has_colon || (number.length >= 1 && number.length <= 4);
}

static bool et_date_lenient_token(EtDateParser *p, EtDateToken token)
{
    if (token.kind == ET_DATE_NUMBER)
        return et_date_number(p, token.value);
    if (et_date_sign(token) && (p->time_count || (!p->zone_hour && !p->zone_minute)))
        return et_date_offset(p, et_date_sign(token));
    if (et_date_sign(token) || et_date_is(token, ')'))
        return !p->has_number;
    if (token.kind == ET_DATE_MONTH) {
        p->named_month = token.value;
        et_date_skip(p, '-');
    } else if (token.kind == ET_DATE_HALF_DAY && p->time_count) {
        p->half_day = token.value;
    } else if (token.kind == ET_DATE_ZONE && p->has_number) {
        et_date_set_zone(p, token.value);
    } else if (token.kind >= ET_DATE_HALF_DAY && token.kind <= ET_DATE_WORD) {
        /* Any word may stand before the first number, such as the day of the week. */
        return !p->has_number && p->next.kind != ET_DATE_NUMBER;
    }
    return true;
}

static double et_date_compose(JSContext *ctx, EtDateParser *p)
{
    int *date = p->date, *time = p->time, year, month = p->named_month, day;
    bool starts_with_year = p->is_standard || date[0] < 1 || date[0] > 31;
    if (month) {
        year = date[!starts_with_year], day = date[starts_with_year];
    } else if (starts_with_year) {
        year = date[0], month = date[1], day = date[2];
    } else {
        month = date[0], day = date[1], year = date[2];
    }
    if (!p->is_standard && year >= 0 && year < 100)
        year += year < 50 ? 2000 : 1900;
    if (!p->date_count || month < 1 || month > 12 || day < 1 || day > 31 || (p->half_day >= 0 && time[0] > 12))
        return NAN;
    if (p->half_day >= 0)
        time[0] = time[0] % 12 + p->half_day;
    bool is_end_of_day = time[0] == 24 && !(time[1] | time[2] | time[3]);
    if (!is_end_of_day && (time[0] > 23 || time[1] > 59 || time[2] > 59 || time[3] > 999))
        return NAN;
    double offset = p->zone_sign * (p->zone_hour * 60.0 + max_int(p->zone_minute, 0));
    double fields[] = { year, month - 1, day, time[0], time[1] - offset, time[2], time[3] };
    return set_date_fields(ctx, fields, !p->zone_sign);
}

static double et_parse_date(JSContext *ctx, JSString *text)
{
    EtDateParser p = { .text = text, .date = { 1, 1, 1 }, .half_day = -1, .zone_hour = -1, .zone_minute = -1 };
    EtDateToken token;
    p.next = et_date_scan(&p);
    p.is_standard = et_date_standard_date(&p, &token);
    if (p.is_standard && token.kind == ET_DATE_END)
        et_date_set_zone(&p, 0);
    else if (p.is_standard && !et_date_standard_time(&p))
        return NAN;
    for (; !p.is_standard && token.kind != ET_DATE_END; token = et_date_take(&p)) {
        if (!et_date_lenient_token(&p, token))
            return NAN;
    }
    return et_date_compose(ctx, &p);
}

static JSValue et_date_parse(JSContext *ctx, JSValueConst value)
{
    JSValue text = JS_ToString(ctx, value);
    if (JS_IsException(text))
        return text;
    double time = et_parse_date(ctx, JS_VALUE_GET_STRING(text));
    JS_FreeValue(ctx, text);
    return js_float64(time);
}
