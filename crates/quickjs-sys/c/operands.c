/* Naming the expression at fault, as in "a.b is not a function". Nothing is recorded for this while all goes well:
   the bytecode is read backwards from the failed instruction, to the ones that pushed its operand. */

#define MAX_OPERAND_STEPS 10000

typedef struct {
    JSContext *ctx;
    JSFunctionBytecode *b;
    int *previous; /* for each instruction's offset, that of the one before it */
    int *source;   /* likewise, one more than the offset of a jump to it; 0 if there is none */
    int failed;    /* the offset of the instruction that is running */
    int steps;
} Listing;

/* The value that is `depth` below the top of the stack, just before the instruction at `offset` runs. */
typedef struct {
    int offset, depth;
    bool is_optional; /* it has passed the test of a `?.` */
} Operand;

static const JSOpCode *opcode_at(const Listing *code, int offset)
{
    return &short_opcode_info(code->b->byte_code_buf[offset]);
}

static int jump_target(const Listing *code, int offset)
{
    const uint8_t *argument = code->b->byte_code_buf + offset + 1;

    switch (opcode_at(code, offset)->fmt) {
    case OP_FMT_label8: return offset + 1 + get_i8(argument);
    case OP_FMT_label16: return offset + 1 + get_i16(argument);
    case OP_FMT_label: return offset + 1 + get_i32(argument);
    default: return -1;
    }
}

/* False unless the innermost frame is the program's. If true, the caller frees `previous`. */
static bool list_running_function(JSContext *ctx, Listing *code)
{
    JSStackFrame *sf = ctx->rt->current_stack_frame;
    JSFunctionBytecode *b = sf ? JS_GetFunctionBytecode(sf->cur_func) : NULL;
    int *tables = b && sf->cur_pc ? js_mallocz_rt(ctx->rt, 2 * (b->byte_code_len + 1) * sizeof(int)) : NULL;

    if (!tables)
        return false;
    *code = (Listing){ .ctx = ctx, .b = b, .previous = tables, .source = tables + b->byte_code_len + 1 };
    for (int offset = 0, next; offset < b->byte_code_len; offset = next) {
        int target = jump_target(code, offset);
        next = offset + opcode_at(code, offset)->size;
        code->previous[next] = offset;
        if (target >= 0)
            code->source[target] = offset + 1;
    }
    code->failed = code->previous[sf->cur_pc - b->byte_code_buf];
    return true;
}

static int pop_count(const Listing *code, int offset)
{
    const uint8_t *instruction = code->b->byte_code_buf + offset;
    const JSOpCode *info = opcode_at(code, offset);

    if (info->fmt == OP_FMT_npop || info->fmt == OP_FMT_npop_u16)
        return info->n_pop + get_u16(instruction + 1);
    return info->n_pop + (info->fmt == OP_FMT_npopx ? *instruction - OP_call0 : 0);
}

static bool is_goto(int op)
{
    return op == OP_goto || op == OP_goto8 || op == OP_goto16;
}

static bool falls_through(int op)
{
    return !is_goto(op) && op != OP_return && op != OP_return_undef && op != OP_return_async;
}

/* Moves `operand` back to just after the instruction that made it, and gives that one's offset; -1 if there are several. */
static int find_producer(Listing *code, Operand *operand)
{
    const uint8_t *bytes = code->b->byte_code_buf;

    while (operand->offset > 0 && code->steps++ < MAX_OPERAND_STEPS) {
        int at = code->previous[operand->offset], jump = code->source[operand->offset] - 1;

        /* A destructuring pattern is compiled before its source, which jumps back to it. */
        if (jump >= 0 && (!falls_through(bytes[at]) || (jump > at && is_goto(bytes[jump])))) {
            at = jump;
            operand->is_optional |= operand->depth == 0 && bytes[code->previous[jump]] == OP_is_undefined_or_null;
        } else if (jump >= 0 && operand->depth == 0) {
            return -1;
        }
        int op = bytes[at], pushed = opcode_at(code, at)->n_push, depth = operand->depth;
        if (depth >= pushed)
            operand->depth += pop_count(code, at) - pushed;
        else if (op == OP_dup || (op == OP_get_field2 && depth == 1))
            operand->depth = 0;
        else if (op == OP_swap)
            operand->depth = 1 - depth;
        else if (op == OP_perm3)
            operand->depth = depth ? 3 - depth : 0;
        else
            return at;
        operand->offset = at;
    }
    return -1;
}

/* The variable that an instruction reads, or assigns and leaves on the stack. */
static JSAtom variable_name(const Listing *code, int offset, int depth)
{
    JSFunctionBytecode *b = code->b;
    const uint8_t *argument = b->byte_code_buf + offset + 1;
    int op = argument[-1];

    if (op == OP_get_var)
        return get_u32(argument);
    switch (opcode_at(code, offset)->fmt) {
    case OP_FMT_var_ref: return b->closure_var[get_u16(argument)].var_name;
    case OP_FMT_none_var_ref: return b->closure_var[(op - OP_get_var_ref0) % 4].var_name;
    }
    if (!b->vardefs)
        return JS_ATOM_NULL;
    if (op == OP_get_loc0_loc1)
        return b->vardefs[b->arg_count + 1 - depth].var_name;
    switch (opcode_at(code, offset)->fmt) {
    case OP_FMT_arg: return b->vardefs[get_u16(argument)].var_name;
    case OP_FMT_none_arg: return b->vardefs[(op - OP_get_arg0) % 4].var_name;
    case OP_FMT_loc: return b->vardefs[b->arg_count + get_u16(argument)].var_name;
    case OP_FMT_loc8: return b->vardefs[b->arg_count + *argument].var_name;
    case OP_FMT_none_loc: return b->vardefs[b->arg_count + (op - OP_get_loc0) % 4].var_name;
    default: return JS_ATOM_NULL;
    }
}

static bool is_call(int op)
{
    return op == OP_call || op == OP_tail_call || op == OP_call_method || op == OP_tail_call_method ||
           (op >= OP_call0 && op <= OP_call3);
}

static int callee_depth(const Listing *code, int offset)
{
    int op = code->b->byte_code_buf[offset];
    return pop_count(code, offset) - (op == OP_call_method || op == OP_tail_call_method ? 2 : 1);
}

static bool put_operand(Listing *code, DynBuf *out, int offset, int depth, int nesting);

static void put_member(Listing *code, DynBuf *out, int offset, int depth, JSAtom key, int nesting)
{
    dbuf_putstr(out, put_operand(code, out, offset, depth, nesting) ? "?." : ".");
    put_key(code->ctx, out, key);
}

static void put_element(Listing *code, DynBuf *out, int offset, int nesting)
{
    int key = find_producer(code, &(Operand){ offset, 0 });

    if (key >= 0 && code->b->byte_code_buf[key] == OP_push_atom_value) {
        put_member(code, out, offset, 1, get_u32(code->b->byte_code_buf + key + 1), nesting);
        return;
    }
    dbuf_putstr(out, put_operand(code, out, offset, 1, nesting) ? "?.[" : "[");
    put_operand(code, out, offset, 0, nesting);
    dbuf_putc(out, ']');
}

static void put_array(Listing *code, DynBuf *out, int offset, int nesting)
{
    dbuf_putc(out, '[');
    for (int depth = pop_count(code, offset) - 1; depth >= 0; depth--) {
        put_operand(code, out, offset, depth, nesting);
        dbuf_putstr(out, depth ? "," : "");
    }
    dbuf_putc(out, ']');
}

static bool put_literal(Listing *code, DynBuf *out, const uint8_t *instruction)
{
    switch (*instruction) {
    case OP_undefined: dbuf_putstr(out, "undefined"); break;
    case OP_null: dbuf_putstr(out, "null"); break;
    case OP_push_true: dbuf_putstr(out, "true"); break;
    case OP_push_false: dbuf_putstr(out, "false"); break;
    case OP_object: dbuf_putstr(out, "{}"); break;
    case OP_push_empty_string: dbuf_putstr(out, "\"\""); break;
    case OP_push_i8: dbuf_printf(out, "%d", get_i8(instruction + 1)); break;
    case OP_push_i16: dbuf_printf(out, "%d", get_i16(instruction + 1)); break;
    case OP_push_i32: dbuf_printf(out, "%d", get_i32(instruction + 1)); break;
    case OP_push_atom_value:
        dbuf_putc(out, '"');
        put_key(code->ctx, out, get_u32(instruction + 1));
        dbuf_putc(out, '"');
        break;
    default:
        if (*instruction < OP_push_minus1 || *instruction > OP_push_7)
            return false;
        dbuf_printf(out, "%d", *instruction - OP_push_0);
    }
    return true;
}

/* True if a `?.` follows the operand. */
static bool put_operand(Listing *code, DynBuf *out, int offset, int depth, int nesting)
{
    Operand operand = { offset, depth };
    int at = nesting++ < 50 ? find_producer(code, &operand) : -1;
    const uint8_t *instruction = code->b->byte_code_buf + max_int(at, 0);
    int op = at < 0 ? OP_invalid : *instruction;
    JSAtom variable = at < 0 ? JS_ATOM_NULL : variable_name(code, at, operand.depth);

    if (variable != JS_ATOM_NULL) {
        put_key(code->ctx, out, variable);
    } else if (op == OP_get_field || op == OP_get_field2 || op == OP_get_length) {
        put_member(code, out, at, 0, op == OP_get_length ? JS_ATOM_length : get_u32(instruction + 1), nesting);
    } else if (op == OP_get_array_el || op == OP_get_array_el2 || op == OP_get_private_field) {
        put_element(code, out, at, nesting);
    } else if (op == OP_array_from) {
        put_array(code, out, at, nesting);
    } else if (is_call(op)) {
        put_operand(code, out, at, callee_depth(code, at), nesting);
        dbuf_putstr(out, "(...)");
    } else if (at < 0 || !put_literal(code, out, instruction)) {
        dbuf_putstr(out, "(intermediate value)");
    }
    return operand.is_optional;
}
