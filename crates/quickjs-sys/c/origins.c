/* The origin of what runs: the last place outside packages that led to it. Each job carries the origin of the code that
   asked for it. Until a package is loaded none is kept, since the innermost frame then says it all. */

static bool et_note_origin(JSContext *ctx, JSStackFrame *sf)
{
    EtHost *host = &ctx->rt->et;
    JSFunctionBytecode *b = host->has_packages ? JS_GetFunctionBytecode(sf->cur_func) : NULL;
    if (!b || !b->script || b->is_package)
        return false;
    host->origin = et_frame_location(ctx, sf);
    return true;
}

EtLocation et_origin(JSContext *ctx)
{
    JSStackFrame *sf = ctx->rt->et.has_packages ? ctx->rt->current_stack_frame : NULL;
    while (sf && !et_note_origin(ctx, sf))
        sf = sf->prev_frame;
    return ctx->rt->et.origin;
}

void et_set_origin(JSContext *ctx, EtLocation origin)
{
    ctx->rt->et.origin = origin;
}

bool et_take_has_run_program(JSContext *ctx)
{
    bool has_run = ctx->rt->et.scripts_entered != 0;
    ctx->rt->et.scripts_entered = 0;
    return has_run;
}

/* An `await` registers after its function has left the stack. */
static EtLocation et_origin_of_reaction(JSContext *ctx, JSValueConst on_value)
{
    JSStackFrame *awaiting = ctx->rt->et.has_packages ? et_awaiting_frame(on_value) : NULL;
    return awaiting && et_note_origin(ctx, awaiting) ? ctx->rt->et.origin : et_origin(ctx);
}

/* So does the job that calls the `then` of what is awaited. */
static void et_claim_last_job(JSContext *ctx, JSStackFrame *sf)
{
    if (!list_empty(&ctx->rt->job_list) && et_note_origin(ctx, sf))
        list_entry(ctx->rt->job_list.prev, JSJobEntry, link)->origin = ctx->rt->et.origin;
}
