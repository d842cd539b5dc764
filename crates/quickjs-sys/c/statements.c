/* Following the program statement by statement. */

static void emit_statement_mark(JSParseState *s)
{
    if (!s->ctx->rt->et.marks_statements || !js_is_live_code(s))
        return;
    emit_source_loc(s);
    emit_op(s, OP_special_object);
    emit_u8(s, OP_SPECIAL_OBJECT_STATEMENT);
    emit_op(s, OP_drop);
}

void et_mark_statements(JSContext *ctx, bool marks)
{
    ctx->rt->et.marks_statements = marks;
}

void et_want_statements(JSContext *ctx, bool wanted)
{
    ctx->rt->et.statements_wanted = wanted;
}

size_t et_user_frames(JSContext *ctx, EtFrame *frames, size_t most)
{
    size_t count = 0;
    for (JSStackFrame *sf = ctx->rt->current_stack_frame; sf && count < most; sf = sf->prev_frame) {
        JSFunctionBytecode *b = JS_GetFunctionBytecode(sf->cur_func);
        if (!b || !b->script)
            continue;
        EtFrame *frame = &frames[count++];
        bool has_run = sf->cur_pc && sf->cur_pc != b->byte_code_buf;
        frame->line = find_line_num(ctx, b, has_run ? sf->cur_pc - b->byte_code_buf - 1 : 0, &frame->column);
        frame->script = b->script;
        frame->is_top_level = b->func_name == JS_ATOM__eval_;
        frame->is_in_module = b->module != NULL;
        /* A getter must not run, so only a plain string counts as a name. */
        JSProperty *name;
        JSShapeProperty *shape = find_own_property(&name, JS_VALUE_GET_OBJ(sf->cur_func), JS_ATOM_name);
        bool is_named = shape && (shape->flags & JS_PROP_TMASK) == JS_PROP_NORMAL && JS_IsString(name->u.value);
        frame->name = is_named ? name->u.value : JS_UNDEFINED;
    }
    return count;
}
