/* What patches 60 and up add to a context, and the functions that they call. */

#include "quickjs.h"

typedef enum {
    ET_STACK_GETTER,
    ET_STACK_SETTER,
    ET_CALL_SITES_KEY, /* private symbol: an object's captured call sites */
    ET_STACK_KEY,      /* private symbol: its `stack`, once read or assigned */
    ET_THROWN_VALUE,
    ET_THROWING_FUNCTION,
    ET_MATCHED_STRING,
    ET_REGEXP_INPUT,
    ET_CONTEXT_VALUE_COUNT,
} EtContextValue;

/* Where the last successful match lies in its string. */
typedef struct {
    struct EtSpan { int start, end; } groups[10], last_group;
} EtLastMatch;

static int et_add_stack_traces(JSContext *ctx);
static void et_define_stack(JSContext *ctx, JSValueConst object);
static void build_backtrace(JSContext *ctx, JSValueConst object, JSValueConst skip_through, const char *filename,
                            int line, int column, int flags);
static void et_note_thrown_value(JSContext *ctx, JSValueConst value);
static void et_note_throwing_frame(JSContext *ctx, const uint8_t *pc, bool is_throw_statement);

static JSValue et_throw_about(JSContext *ctx, const char *format, JSValueConst value, JSAtom key);
static JSValue et_throw_as(JSContext *ctx, int class, const char *format, JSValueConst value, JSAtom key);
static JSValueConst et_running_function(JSContext *ctx);
static JSValue et_throw_wrong_receiver(JSContext *ctx, JSAtom class_name);
static int et_to_index(JSContext *ctx, uint64_t *index, JSValueConst value, const char *format);
static JSValue et_throw_bad_pattern(JSContext *ctx, JSValueConst pattern, JSValueConst flags, const char *problem);
static JSValue et_throw_not_callable(JSContext *ctx, JSValueConst value, const char *role);
static JSValue et_throw_not_iterable(JSContext *ctx, JSValueConst value, bool is_async);
static JSValue et_throw_not_destructurable(JSContext *ctx, JSValueConst value);
static void et_throw_circular_json(JSContext *ctx, JSValueConst ancestors, JSValueConst value);
static void et_reword_json_error(JSContext *ctx, const char *text, size_t size);

static JSValue et_date_parse(JSContext *ctx, JSValueConst value);
static bool et_is_being_joined(JSContext *ctx, JSValueConst array);
static JSValue et_hypot(JSContext *ctx, JSValueConst this_val, int argc, JSValueConst *argv);
static JSValue et_number_in_radix(JSContext *ctx, double number, int radix);

static int et_add_regexp_statics(JSContext *ctx);
static void et_note_match(JSContext *ctx, JSValueConst string, uint8_t **captures, int group_count);
