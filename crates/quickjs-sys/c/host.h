/* What the patches add to a runtime, and the functions that they call. All of it lives in the engine's heap, so a
   snapshot includes it. The exported functions are mirrored and documented in src/additions.rs. */

#include <stdbool.h>
#include <stdint.h>

#include "list.h"
#include "quickjs.h"

#define ET_EVAL_FLAG_OPEN_BODY (1 << 16)
/* For use in the interpreter. */
#define ET_IS_HIDDEN_ADDITION(value, key) (unlikely(rt->et.has_additions) && b->hidden && et_is_addition(ctx, value, key))

typedef enum {
    ET_SCRIPT,
    ET_MODULE,
    ET_OPEN_FUNCTION,
    ET_BUILTIN,
} EtGoal;

typedef enum {
    ET_JOB_THEN,
    ET_JOB_AWAIT,
    ET_JOB_THENABLE,
    ET_JOB_ADOPT,
    ET_JOB_PASS_ON,
    ET_JOB_CALLBACK,
    ET_JOB_INTERNAL,
} EtJobKind;

typedef enum {
    ET_ERROR,
    ET_TYPE_ERROR,
    ET_RANGE_ERROR,
} EtErrorClass;

typedef enum {
    ET_WAIT_OK,
    ET_WAIT_NOT_EQUAL,
    ET_WAIT_TIMED_OUT,
    ET_WAIT_THREW,
} EtWaitOutcome;

/* An element of a typed array in shared memory. */
typedef struct {
    const uint8_t *memory;
    size_t offset, size;
} EtCell;

typedef struct {
    uint32_t script; /* 0 for no place */
    int line, column;
} EtLocation;

typedef struct {
    double (*date_now)(JSContext *ctx);
    uint64_t (*random_bits)(JSContext *ctx, uint64_t drawn);
    int32_t (*local_offset)(JSContext *ctx, int64_t time, bool is_local);
    JSValue (*time_zone_suffix)(JSContext *ctx, int64_t time);
    uint32_t (*reaction_registered)(JSContext *ctx);
    void (*job_queued)(JSContext *ctx, EtJobKind kind, const uint32_t *token);
    void (*shared_access)(JSContext *ctx, size_t offset, uint64_t value);
    EtWaitOutcome (*wait)(JSContext *ctx, const EtCell *cell, int64_t expected, double timeout, JSValueConst resolve);
    uint32_t (*notify)(JSContext *ctx, const EtCell *cell, uint32_t count);
    void (*statement)(JSContext *ctx);
    void (*location_shown)(JSContext *ctx, EtLocation location, int line, int column);
} EtHooks;

typedef struct {
    uint32_t script;
    int line, column;
    bool is_top_level, is_in_module;
    JSValue name; /* borrowed */
} EtFrame;

/* Things outside the heap that are named by numbers, and that may refer to each other. */
typedef struct {
    void *opaque;
    void (*reach)(void *opaque, uint32_t number);
    uint32_t (*next_reached)(void *opaque);
    bool (*is_reached)(void *opaque, uint32_t number);
} EtNumbered;

/* What a promise reaction remembers of the moment when it was registered. */
typedef struct {
    JSValue context_data;
    bool observed;
    uint32_t token;
    EtLocation origin;
} EtRegistration;

/* What a context has as one realm among several. */
typedef struct {
    uint32_t number;
    JSValue dynamic_import;
    struct JSShape *function_shape; /* never freed */
    bool has_own_queue;
    struct list_head own_jobs; /* of JSJobEntry */
} EtRealm;

/* Where the last search in a long function's table of positions ended. */
typedef struct {
    const uint8_t *table, *next;
    uint32_t pc;
    int line, column;
} EtPositionSearch;

#define ET_SHORT_POSITION_TABLE 1024

typedef struct {
    uint32_t line, column;
    int32_t added_lines, added_columns;
} EtShift;

typedef struct {
    uint32_t line, column;
} EtPosition;

typedef struct {
    uint32_t id, referrer;
    bool is_package;
    const EtPosition *package_bounds;
    size_t package_bound_count;
    const EtShift *shifts;
    size_t shift_count;
} EtScript;

typedef struct {
    const EtHooks *hooks;
    int fuel; /* the host is polled when this reaches zero */
    bool has_additions; /* to the Object.prototype of some realm */
    bool resolves_for_builtin;

    JSContext **realms; /* never freed */
    int realm_count, realm_capacity;
    bool has_own_queues;
    bool sorts_short_arrays_by_runs;
    JSValue private_names; /* of built-in classes, by the place of their declaration */

    bool terminated;
    JSValue termination_error; /* made in advance, since memory may have run out */

    bool marks_statements, statements_wanted;
    bool observe_jobs;
    JSValue context_data, context_data_at_throw;
    JSValue async_hook; /* if it is an object: a function that hears of callbacks, and perhaps of promises */
    int callbacks_running;

    uint32_t scripts_entered; /* not 0 once a function of the program has begun or resumed */
    bool has_packages;
    EtLocation origin;
    JSValue stack_filter; /* if it is an object: a function that rewrites the text of each stack */

    struct EtSlot *slots;
    int slot_count, slot_capacity;
    int first_free_slot; /* -1 if none */

    JSValue *kept_objects;
    int kept_count, kept_capacity;
    uint64_t kept_period;
    struct list_head finalizations; /* of EtFinalization */

    const EtNumbered *numbered; /* only while et_collect_numbered marks */

    JSClassID module_class;
    EtPositionSearch position_search;
} EtHost;

struct JSStackFrame;

EtLocation et_origin(JSContext *ctx);
static bool et_note_origin(JSContext *ctx, struct JSStackFrame *sf);
static void et_claim_last_job(JSContext *ctx, struct JSStackFrame *sf);
static EtLocation et_origin_of_reaction(JSContext *ctx, JSValueConst on_value);
static JSValue et_import_meta(JSContext *ctx, JSModuleDef *m);
static JSValue et_fail_if_terminated(JSContext *ctx, JSValue result);
static EtRegistration et_register_reaction(JSContext *ctx, JSValueConst on_value);
static int et_enqueue_job(JSContext *ctx, JSJobFunc *func, int argc, JSValueConst *argv, const EtRegistration *from);
static void et_report_job(JSContext *ctx, JSJobFunc *func, JSValueConst *argv, const EtRegistration *from);
static void et_report_reaction(JSContext *ctx, JSPromiseHookType type, JSValueConst resolve_derived);
static int et_then_with_throwaway(JSContext *ctx, JSValueConst promise, JSValueConst *handlers);
static void et_keep_target(JSContext *ctx, JSValueConst target, uint64_t *last_period);
static void et_queue_finalization(JSContext *ctx, JSValueConst callback, JSValueConst held);
static void et_reach_number(JSRuntime *rt, JSValueConst value);
static bool et_divert_job(JSContext *ctx, struct list_head *job);
static JSValue et_shared_private_name(JSContext *ctx, JSAtom description, const uint8_t *pc);
static int et_share_brand(JSContext *ctx, JSValueConst home, const uint8_t *pc);
static JSValueConst et_inner_global(JSContext *ctx);
static int et_announce_shared_access(JSContext *ctx, JSValueConst array, uint64_t index);
static void et_refuse_atomics_array(JSContext *ctx, JSValueConst value, const char *wanted);
static JSValue et_atomics_wait(JSContext *ctx, JSValueConst this_val, int argc, JSValueConst *argv, int is_async);
static JSValue et_atomics_notify(JSContext *ctx, JSValueConst this_val, int argc, JSValueConst *argv);
static char *et_close_source(JSContext *ctx, const uint8_t *source, int *size);
static bool et_is_addition(JSContext *ctx, JSValueConst value, JSAtom key);
static bool et_runs_builtin(JSContext *ctx);
static bool et_overrides_frozen(JSContext *ctx, const void *holder);
static int et_has_field(JSContext *ctx, JSValueConst descriptor, JSAtom key, bool is_builtin);
static JSValue et_resolve_with_result(JSContext *ctx, JSValueConst resolve, JSValueConst function, JSValueConst result);
static JSValue et_get_then(JSContext *ctx, JSValueConst resolution);
static JSValue et_dynamic_import(JSContext *ctx, JSValueConst specifier, JSValueConst attributes);
