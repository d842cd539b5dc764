/* V8 joins an array that it is already joining as empty text, where the standard would recurse without end. */

static bool et_is_being_joined(JSContext *ctx, JSValueConst array)
{
    for (JSStackFrame *sf = ctx->rt->current_stack_frame->prev_frame; sf; sf = sf->prev_frame) {
        if (JS_GetClassID(sf->cur_func) == JS_CLASS_C_FUNCTION &&
            JS_VALUE_GET_OBJ(sf->cur_func)->u.cfunc.c_function.generic_magic == js_array_join &&
            js_same_value(ctx, sf->this_val, array))
            return true;
    }
    return false;
}
