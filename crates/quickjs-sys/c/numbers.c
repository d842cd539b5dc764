/* Results whose last digits the standard leaves open, computed in V8's way. */

/* Scales by the largest argument, and adds the squares with Kahan's compensation. */
static JSValue et_hypot(JSContext *ctx, JSValueConst this_val, int argc, JSValueConst *argv)
{
    double few[8], *sizes = argc <= countof(few) ? few : js_malloc(ctx, argc * sizeof(double));
    double largest = 0, sum = 0, lost = 0;
    bool has_nan = false, has_failed = !sizes;

    for (int i = 0; i < argc && !has_failed; i++) {
        has_failed = JS_ToFloat64(ctx, &sizes[i], argv[i]);
        has_nan = has_nan || isnan(sizes[i]);
        largest = fmax(largest, fabs(sizes[i]));
    }
    for (int i = 0; i < argc && !has_failed && largest > 0; i++) {
        double scaled = sizes[i] / largest, square = scaled * scaled - lost, next = sum + square;
        lost = next - sum - square;
        sum = next;
    }
    if (sizes != few)
        js_free(ctx, sizes);
    return has_failed ? JS_EXCEPTION : js_number(isinf(largest) ? largest : has_nan ? NAN : sqrt(sum) * largest);
}

/* A double has at most this many binary digits on either side of its point. */
#define MOST_DIGITS 1100

/* Writes digits until they tell `size` from its neighbours. Gives their count, or -1 if it rounds up to a whole. */
static int fraction_digits(uint8_t *digits, double size, int radix)
{
    double fraction = size - floor(size), margin = fmax((nextafter(size, INFINITY) - size) / 2, nextafter(0, 1));
    int count = 0;

    while (fraction >= margin) {
        fraction *= radix;
        margin *= radix;
        int digit = digits[count++] = fraction;
        fraction -= digit;
        if ((fraction > 0.5 || (fraction == 0.5 && digit % 2)) && fraction + margin > 1) {
            while (count > 0 && ++digits[count - 1] == radix)
                count--;
            return count > 0 ? count : -1;
        }
    }
    return count;
}

static JSValue et_number_in_radix(JSContext *ctx, double number, int radix)
{
    static const char symbols[] = "0123456789abcdefghijklmnopqrstuvwxyz";
    uint8_t digits[MOST_DIGITS];
    char text[2 * MOST_DIGITS], *start = text + MOST_DIGITS, *end = start;
    int count = fraction_digits(digits, fabs(number), radix);
    double whole = floor(fabs(number)) + (count < 0);

    if (count > 0)
        *end++ = '.';
    for (int i = 0; i < count; i++)
        *end++ = symbols[digits[i]];
    /* Digits beyond a double's precision are zeros. */
    for (; whole / radix >= 0x1p53; whole /= radix)
        *--start = '0';
    do {
        double digit = fmod(whole, radix);
        *--start = symbols[(int)digit];
        whole = (whole - digit) / radix;
    } while (whole > 0);
    if (number < 0)
        *--start = '-';
    return js_new_string8_len(ctx, start, end - start);
}

void et_replace_math(JSContext *ctx, const char *name, int argument_count, const void *code)
{
    JSValue math = JS_GetProperty(ctx, ctx->global_obj, JS_ATOM_Math);
    JSValue function = JS_GetPropertyStr(ctx, math, name);
    if (JS_GetClassID(function) == JS_CLASS_C_FUNCTION &&
        JS_VALUE_GET_OBJ(function)->u.cfunc.cproto == (argument_count == 1 ? JS_CFUNC_f_f : JS_CFUNC_f_f_f))
        JS_VALUE_GET_OBJ(function)->u.cfunc.c_function.f_f = (double (*)(double))code;
    JS_FreeValue(ctx, function);
    JS_FreeValue(ctx, math);
}
