/* Finding out which of the host's numbered things the heap can still reach. Any number in a reachable value counts.

   Marking moves each object that it reaches to rt->tmp_obj_list, which so is also the list of work. */

static void et_reach_number(JSRuntime *rt, JSValueConst value)
{
    int tag = JS_VALUE_GET_NORM_TAG(value);
    double number = tag == JS_TAG_INT ? JS_VALUE_GET_INT(value) : tag == JS_TAG_FLOAT64 ? JS_VALUE_GET_FLOAT64(value) : 0;
    if (number >= 1 && number <= UINT32_MAX)
        rt->et.numbered->reach(rt->et.numbered->opaque, number);
}

static void et_reach_object(JSRuntime *rt, JSGCObjectHeader *object)
{
    if (JS_GC_MARK(object))
        return;
    JS_GC_MARK(object) = 1;
    list_del(&object->link);
    list_add_tail(&object->link, &rt->tmp_obj_list);
}

static void et_discount_reference(JSRuntime *rt, JSGCObjectHeader *object)
{
    JS_REF_COUNT(object)--;
}

/* As in the cycle collector, an object is a root if it has more references than other objects account for. */
static void et_reach_root_objects(JSRuntime *rt)
{
    struct list_head *link, *next;
    list_for_each(link, &rt->gc_obj_list)
        mark_children(rt, list_entry(link, JSGCObjectHeader, link), et_discount_reference);
    list_for_each_safe(link, next, &rt->gc_obj_list) {
        JSGCObjectHeader *object = list_entry(link, JSGCObjectHeader, link);
        if (JS_REF_COUNT(object) > 0)
            et_reach_object(rt, object);
    }
    list_for_each(link, &rt->gc_obj_list)
        mark_children(rt, list_entry(link, JSGCObjectHeader, link), gc_scan_incref_child2);
    list_for_each(link, &rt->tmp_obj_list)
        mark_children(rt, list_entry(link, JSGCObjectHeader, link), gc_scan_incref_child2);
}

static void et_reach_numbers(JSRuntime *rt, JSValueConst *values, int count)
{
    for (int i = 0; i < count; i++)
        et_reach_number(rt, values[i]);
}

static void et_reach_numbers_of_jobs(JSRuntime *rt, struct list_head *jobs)
{
    struct list_head *link;
    list_for_each(link, jobs) {
        JSJobEntry *job = list_entry(link, JSJobEntry, link);
        et_reach_numbers(rt, vc(job->argv), job->argc);
    }
}

/* A number has no count of references, so those outside objects must be looked for. */
static void et_reach_root_numbers(JSRuntime *rt)
{
    for (JSStackFrame *sf = rt->current_stack_frame; sf; sf = sf->prev_frame) {
        JSFunctionBytecode *b = JS_GetFunctionBytecode(sf->cur_func);
        if (!b)
            continue;
        et_reach_numbers(rt, vc(sf->arg_buf), sf->arg_count);
        /* The top of a running function's stack is unknown. What lies beyond it can only keep too much. */
        et_reach_numbers(rt, vc(sf->var_buf), b->var_count + b->stack_size);
    }
    et_reach_numbers_of_jobs(rt, &rt->job_list);
    for (int i = 0; i < rt->et.realm_count; i++)
        if (rt->et.realms[i]->et_realm.has_own_queue)
            et_reach_numbers_of_jobs(rt, &rt->et.realms[i]->et_realm.own_jobs);
    for (int i = 0; i < rt->et.slot_count; i++)
        if (rt->et.slots[i].generation % 2)
            et_reach_number(rt, ET_UNPACK(&rt->et.slots[i], value));
}

static void et_reach_entries(JSContext *ctx, JSValueConst *tables, size_t count, uint32_t number)
{
    for (size_t i = 0; i < count; i++) {
        JSMapRecord *entry = map_find_record(ctx, JS_VALUE_GET_OBJ(tables[i])->u.map_state, js_uint32(number));
        if (entry)
            JS_MarkValue(ctx->rt, entry->value, et_reach_object);
    }
}

static void et_delete_unreached_entries(JSRuntime *rt, JSMapState *table, const EtNumbered *numbered)
{
    struct list_head *link, *next;
    list_for_each_safe(link, next, &table->records) {
        JSMapRecord *entry = list_entry(link, JSMapRecord, link);
        if (!entry->empty && !numbered->is_reached(numbered->opaque, JS_VALUE_GET_INT(entry->key)))
            map_delete_record(rt, table, entry);
    }
}

int64_t et_collect_numbered(JSContext *ctx, JSValueConst *tables, size_t count, const EtNumbered *numbered)
{
    JSRuntime *rt = ctx->rt;
    struct list_head *link, *next, *reached = &rt->tmp_obj_list;
    for (size_t i = 0; i < count; i++) {
        if (JS_GetClassID(tables[i]) != JS_CLASS_MAP)
            return -1;
        list_for_each(link, &JS_VALUE_GET_OBJ(tables[i])->u.map_state->records) {
            JSMapRecord *entry = list_entry(link, JSMapRecord, link);
            if (!entry->empty && JS_VALUE_GET_TAG(entry->key) != JS_TAG_INT)
                return -1;
        }
    }

    /* A table counts as marked without being on the list, so marking does not go through it. */
    for (size_t i = 0; i < count; i++)
        JS_GC_MARK(JS_VALUE_GET_OBJ(tables[i])) = 1;
    init_list_head(reached);
    et_reach_root_objects(rt);
    rt->et.numbered = numbered;
    et_reach_root_numbers(rt);
    for (link = reached;;) {
        uint32_t number;
        if (link->next != reached) {
            link = link->next;
            mark_children(rt, list_entry(link, JSGCObjectHeader, link), et_reach_object);
        } else if ((number = numbered->next_reached(numbered->opaque))) {
            et_reach_entries(ctx, tables, count, number);
        } else {
            break;
        }
    }
    rt->et.numbered = NULL;

    int64_t objects = 0;
    list_for_each_safe(link, next, reached) {
        JS_GC_MARK(list_entry(link, JSGCObjectHeader, link)) = 0;
        list_del(link);
        list_add_tail(link, &rt->gc_obj_list);
        objects++;
    }
    for (size_t i = 0; i < count; i++)
        JS_GC_MARK(JS_VALUE_GET_OBJ(tables[i])) = 0;
    for (size_t i = 0; i < count; i++)
        et_delete_unreached_entries(rt, JS_VALUE_GET_OBJ(tables[i])->u.map_state, numbered);
    /* A WeakRef must not hand out an object whose numbers were passed over. */
    JS_RunGC(rt);
    return objects;
}
