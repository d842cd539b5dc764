/* Shortcuts for what every program does most. None of them changes a result. */

static inline bool et_can_add_plainly(JSValueConst target, JSAtom key);
static inline int et_add_plainly(JSContext *ctx, JSObject *target, JSAtom key, JSValue value, int flags);
static bool et_name_new_function(JSContext *ctx, JSObject *function, JSAtom name, int length);
struct JSAsyncFunctionData;
static int et_await_primitive(JSContext *ctx, struct JSAsyncFunctionData *waiting, JSValue value);
static size_t et_next_collection(size_t before, size_t after);

/* The interpreter is so long that a compiler stops inlining into it. */
#define ET_INLINE inline __attribute__((always_inline))
struct JSProperty;
static ET_INLINE struct JSShapeProperty *find_own_property(struct JSProperty **, JSObject *, JSAtom);
static ET_INLINE uintptr_t hash_atom(JSAtom, uintptr_t, uint32_t);
static ET_INLINE void set_value(JSContext *, JSValue *, JSValue);
static ET_INLINE JSValue js_dup(JSValueConst);
ET_INLINE void JS_FreeValue(JSContext *, JSValue);
ET_INLINE void JS_FreeValueRT(JSRuntime *, JSValue);

static ET_INLINE int arena_get_size_index(size_t);
static ET_INLINE void *js_arena_malloc(JSRuntime *, size_t);
static ET_INLINE void js_arena_free(JSRuntime *, void *);
static ET_INLINE size_t js_arena_usable_size(JSRuntime *, const void *);

static ET_INLINE bool et_compares_by_bits(JSValueConst left, JSValueConst right);
static ET_INLINE bool et_has_same_bits(JSValueConst left, JSValueConst right);
static ET_INLINE double et_remainder(double dividend, double divisor);
static ET_INLINE JSValue et_get_by_key(JSContext *ctx, JSValueConst target, JSValue key);
static ET_INLINE JSValue JS_GetPrivateField(JSContext *, JSValueConst, JSValueConst);

struct JSShapeProperty;
static ET_INLINE bool et_is_ordinary_for(JSObject *exotic, JSAtom key);
static bool et_is_typed_array_length(struct JSShapeProperty *shape, struct JSProperty *property, JSValueConst target);
