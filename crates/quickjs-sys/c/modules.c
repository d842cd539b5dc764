/* The steps in an ES module's life, for loaders written in JavaScript. QuickJS only asserts that they come in order, so
   each is checked here. */

static JSValue et_wrap_module(JSContext *ctx, JSModuleDef *m)
{
    JSValue object = JS_NewObjectProtoClass(ctx, JS_NULL, ctx->rt->et.module_class);
    if (!JS_IsException(object))
        JS_SetOpaqueInternal(object, m);
    return object;
}

JSModuleDef *et_unwrap_module(JSContext *ctx, JSValueConst object)
{
    return JS_GetOpaque(object, ctx->rt->et.module_class);
}

int et_module_status(JSModuleDef *m)
{
    return m->status;
}

bool et_module_has_failed(JSModuleDef *m)
{
    return m->eval_has_exception;
}

bool et_module_has_top_level_await(JSModuleDef *m)
{
    return m->has_tla;
}

JSValue et_module_error(JSModuleDef *m)
{
    return js_dup(m->eval_exception);
}

int et_module_request_count(JSModuleDef *m)
{
    return m->req_module_entries_count;
}

static JSValue et_attributes_or_empty(JSContext *ctx, JSValueConst attributes)
{
    return JS_IsObject(attributes) ? js_dup(attributes) : JS_NewObjectProto(ctx, JS_NULL);
}

JSValue et_module_request_specifier(JSContext *ctx, JSModuleDef *m, int index)
{
    return JS_AtomToString(ctx, m->req_module_entries[index].module_name);
}

JSValue et_module_request_attributes(JSContext *ctx, JSModuleDef *m, int index)
{
    return et_attributes_or_empty(ctx, m->req_module_entries[index].attributes);
}

static void et_add_imported_name(JSContext *ctx, JSValue *names, uint32_t index, JSAtom name)
{
    if (name == JS_ATOM__star_)
        set_value(ctx, names, JS_NULL);
    else
        JS_DefinePropertyValueUint32(ctx, *names, index, JS_AtomToString(ctx, name), JS_PROP_C_W_E);
}

/* The names that the module takes from a request, or null if it takes them all. */
JSValue et_module_request_names(JSContext *ctx, JSModuleDef *m, int index)
{
    for (int i = 0; i < m->star_export_entries_count; i++) {
        if (m->star_export_entries[i].req_module_idx == index)
            return JS_NULL;
    }
    JSValue names = JS_NewArray(ctx);
    uint32_t count = 0;
    for (int i = 0; JS_IsObject(names) && i < m->import_entries_count; i++) {
        if (m->import_entries[i].req_module_idx == index)
            et_add_imported_name(ctx, &names, count++, m->import_entries[i].import_name);
    }
    for (int i = 0; JS_IsObject(names) && i < m->export_entries_count; i++) {
        JSExportEntry *entry = &m->export_entries[i];
        if (entry->export_type == JS_EXPORT_TYPE_INDIRECT && entry->u.req_module_idx == index)
            et_add_imported_name(ctx, &names, count++, entry->local_name);
    }
    return names;
}

JSValue et_link_module(JSContext *ctx, JSModuleDef *m, JSModuleDef *const *dependencies, size_t count)
{
    if (count != (size_t)m->req_module_entries_count)
        return JS_ThrowTypeError(ctx, "a module needs one dependency for each of its requests");
    for (size_t i = 0; i < count; i++) {
        JSModuleDef *linked = m->req_module_entries[i].module;
        if (linked && linked != dependencies[i])
            return JS_ThrowTypeError(ctx, "the module is already linked to other dependencies");
    }
    for (size_t i = 0; i < count; i++)
        m->req_module_entries[i].module = dependencies[i];
    return JS_UNDEFINED;
}

/* Marks as `resolved` each module that `root` leads to, or none if one of them has not been given its dependencies. */
static int et_check_graph(JSContext *ctx, JSModuleDef *root)
{
    JSModuleDef **marked = NULL;
    int count = 0, capacity = 0, result = -1;
    JSReqModuleEntry root_request = { .module = root };
    for (int next = -1; next < count; next++) {
        JSReqModuleEntry *requests = next < 0 ? &root_request : marked[next]->req_module_entries;
        int request_count = next < 0 ? 1 : marked[next]->req_module_entries_count;
        for (int i = 0; i < request_count; i++) {
            JSModuleDef *m = requests[i].module;
            if (!m) {
                JS_ThrowTypeErrorAtom(ctx, "the request for '%s' is not linked", requests[i].module_name);
                goto done;
            }
            if (m->resolved)
                continue;
            if (js_resize_array(ctx, (void **)&marked, sizeof(*marked), &capacity, count + 1))
                goto done;
            m->resolved = true;
            marked[count++] = m;
        }
    }
    result = 0;
done:
    for (int i = 0; result < 0 && i < count; i++)
        marked[i]->resolved = false;
    js_free(ctx, marked);
    return result;
}

JSValue et_instantiate_module(JSContext *ctx, JSModuleDef *m)
{
    if (et_check_graph(ctx, m) || js_create_module_function(ctx, m) || js_link_module(ctx, m))
        return JS_EXCEPTION;
    return JS_UNDEFINED;
}

JSValue et_evaluate_module(JSContext *ctx, JSModuleDef *m)
{
    if (m->status < JS_MODULE_STATUS_LINKED)
        return JS_ThrowTypeError(ctx, "the module is not instantiated");
    if (m->status == JS_MODULE_STATUS_EVALUATING)
        return JS_ThrowTypeError(ctx, "the module is already being evaluated");
    return js_evaluate_module(ctx, m);
}

JSValue et_module_namespace(JSContext *ctx, JSModuleDef *m)
{
    if (m->status < JS_MODULE_STATUS_LINKED)
        return JS_ThrowTypeError(ctx, "the module is not instantiated");
    return JS_GetModuleNamespace(ctx, m);
}

static int et_evaluate_synthetic(JSContext *ctx, JSModuleDef *m)
{
    JSValue values = JS_Call(ctx, m->private_value, JS_UNDEFINED, 0, NULL);
    int result = JS_IsException(values) ? -1 : 0;
    for (int i = 0; result == 0 && JS_IsObject(values) && i < m->export_entries_count; i++) {
        JSValue value = JS_GetPropertyUint32(ctx, values, i);
        if (JS_IsException(value))
            result = -1;
        else
            set_value(ctx, m->export_entries[i].u.local.var_ref->pvalue, value);
    }
    JS_FreeValue(ctx, values);
    return result;
}

JSValue et_new_synthetic_module(JSContext *ctx, JSAtom name, const JSAtom *exports, size_t count, JSValueConst evaluate)
{
    JSModuleDef *m = js_new_module_def(ctx, JS_DupAtom(ctx, name));
    if (!m)
        return JS_EXCEPTION;
    m->init_func = et_evaluate_synthetic;
    m->private_value = js_dup(evaluate);
    for (size_t i = 0; i < count; i++) {
        if (!add_export_entry2(ctx, NULL, m, JS_ATOM_NULL, exports[i], JS_EXPORT_TYPE_LOCAL))
            return JS_EXCEPTION;
    }
    return et_wrap_module(ctx, m);
}

JSValue et_set_synthetic_export(JSContext *ctx, JSModuleDef *m, JSAtom name, JSValueConst value)
{
    if (m->init_func != et_evaluate_synthetic || m->status < JS_MODULE_STATUS_LINKED)
        return JS_ThrowTypeError(ctx, "expected a synthetic module that is instantiated");
    JSExportEntry *entry = find_export_entry(ctx, m, name);
    if (!entry)
        return JS_ThrowTypeErrorAtom(ctx, "the module does not export '%s'", name);
    set_value(ctx, entry->u.local.var_ref->pvalue, js_dup(value));
    return JS_UNDEFINED;
}

/* Only a synthetic module has another use for the private value, and it has no `import.meta`. */
void et_set_meta_initializer(JSContext *ctx, JSModuleDef *m, JSValueConst initializer)
{
    if (!m->init_func)
        set_value(ctx, &m->private_value, js_dup(initializer));
}

static JSValue et_import_meta(JSContext *ctx, JSModuleDef *m)
{
    JSValue meta = JS_GetImportMeta(ctx, m), initializer = m->private_value;
    if (JS_IsException(meta) || !JS_IsObject(initializer))
        return meta;
    m->private_value = JS_UNDEFINED;
    JSValue result = JS_CallFree(ctx, initializer, JS_UNDEFINED, 1, vc(&meta));
    JS_FreeValue(ctx, JS_IsException(result) ? meta : result);
    return JS_IsException(result) ? result : meta;
}

void et_set_dynamic_import(JSContext *ctx, JSValueConst handler)
{
    set_value(ctx, &ctx->et_realm.dynamic_import, js_dup(handler));
}

static JSValue et_dynamic_import(JSContext *ctx, JSValueConst specifier, JSValueConst attributes)
{
    if (JS_IsUndefined(ctx->et_realm.dynamic_import))
        return JS_ThrowTypeError(ctx, "import() is not available here");
    JSStackFrame *sf = et_user_frame(ctx);
    JSValue handler = js_dup(ctx->et_realm.dynamic_import);
    JSValue referrer = sf ? JS_AtomToString(ctx, JS_GetFunctionBytecode(sf->cur_func)->filename) : JS_UNDEFINED;
    JSValue number = js_int32(sf ? JS_GetFunctionBytecode(sf->cur_func)->referrer : 0);
    JSValue with = et_attributes_or_empty(ctx, attributes);
    JSValue result = JS_EXCEPTION;
    if (!JS_IsException(referrer) && !JS_IsException(with))
        result = JS_Call(ctx, handler, JS_UNDEFINED, 4, (JSValueConst[]){ specifier, referrer, with, number });
    JS_FreeValue(ctx, with);
    JS_FreeValue(ctx, referrer);
    JS_FreeValue(ctx, handler);
    return result;
}
