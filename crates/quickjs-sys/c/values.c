/* Looking inside values without running any JavaScript. */

JSValue et_class_name(JSContext *ctx, JSValueConst object)
{
    JSClassID class_id = JS_GetClassID(object);
    if (class_id == JS_CLASS_PROXY)
        return js_new_string8(ctx, "Proxy");
    if (class_id == JS_CLASS_MODULE_NS)
        return js_new_string8(ctx, "Module");
    if (JS_IsFunction(ctx, object) && !js_class_has_bytecode(class_id))
        return js_new_string8(ctx, "Function");
    return JS_AtomToString(ctx, ctx->rt->class_array[class_id].class_name);
}

JSValue et_array_element(JSContext *ctx, JSValueConst array, uint32_t index)
{
    JSObject *p = JS_VALUE_GET_OBJ(array);
    if (p->fast_array && index < p->u.array.count)
        return js_dup(p->u.array.u.values[index]);
    JSProperty *property;
    JSShapeProperty *shape = NULL;
    if (index <= JS_ATOM_MAX_INT)
        shape = find_own_property(&property, p, __JS_AtomFromUInt32(index));
    if (!shape || (shape->flags & JS_PROP_TMASK) != JS_PROP_NORMAL)
        return JS_ThrowTypeError(ctx, "expected an array without holes or getters");
    return js_dup(property->u.value);
}

uint8_t *et_uint8_array_bytes(JSValueConst array, size_t *size)
{
    JSObject *p = JS_VALUE_GET_OBJ(array);
    *size = p->u.array.count;
    return p->u.array.u.uint8_ptr;
}

JSValue et_typed_array_keys(JSContext *ctx, JSValueConst array)
{
    if (!is_typed_array(JS_GetClassID(array)))
        return JS_ThrowTypeError(ctx, "expected a typed array");
    JSValue keys = JS_NewArray(ctx);
    if (JS_IsException(keys))
        return keys;
    /* Elements are not in the shape, which holds the other properties in the order of their creation. */
    JSObject *p = JS_VALUE_GET_OBJ(array);
    uint32_t count = 0;
    for (int index = 0; index < p->shape->prop_count; index++) {
        JSShapeProperty *property = &get_shape_prop(p->shape)[index];
        if (property->atom != JS_ATOM_NULL && (property->flags & JS_PROP_ENUMERABLE) &&
            JS_AtomGetKind(ctx, property->atom) == JS_ATOM_KIND_STRING)
            JS_DefinePropertyValueUint32(ctx, keys, count++, JS_AtomToString(ctx, property->atom), JS_PROP_C_W_E);
    }
    return et_fail_if_terminated(ctx, keys);
}

bool et_proxy_details(JSValueConst value, JSValue *target, JSValue *handler)
{
    JSProxyData *proxy = JS_GetOpaque(value, JS_CLASS_PROXY);
    if (!proxy)
        return false;
    *target = proxy->is_revoked ? JS_NULL : js_dup(proxy->target);
    *handler = proxy->is_revoked ? JS_NULL : js_dup(proxy->handler);
    return true;
}

void et_mark_promise_handled(JSValueConst value)
{
    JSPromiseData *promise = JS_GetOpaque(value, JS_CLASS_PROMISE);
    if (promise)
        promise->is_handled = true;
}

JSValue et_preview_entries(JSContext *ctx, JSValueConst value, bool *are_pairs)
{
    JSClassID class_id = JS_GetClassID(value);
    JSMapIteratorData iterator;
    switch (class_id) {
    case JS_CLASS_MAP_ITERATOR:
    case JS_CLASS_SET_ITERATOR:
        iterator = *JS_VALUE_GET_OBJ(value)->u.map_iterator_data;
        break;
    case JS_CLASS_MAP:
    case JS_CLASS_WEAKMAP:
        iterator = (JSMapIteratorData){ unsafe_unconst(value), JS_ITERATOR_KIND_KEY_AND_VALUE };
        break;
    case JS_CLASS_SET:
    case JS_CLASS_WEAKSET:
        iterator = (JSMapIteratorData){ unsafe_unconst(value), JS_ITERATOR_KIND_KEY };
        break;
    default:
        return JS_UNDEFINED;
    }
    *are_pairs = iterator.kind == JS_ITERATOR_KIND_KEY_AND_VALUE;

    JSValue entries = JS_NewArray(ctx);
    if (JS_IsException(entries) || JS_IsUndefined(iterator.obj))
        return entries;
    JSMapState *map = JS_VALUE_GET_OBJ(iterator.obj)->u.map_state;
    struct list_head *last_seen = iterator.cur_record ? &iterator.cur_record->link : &map->records;
    uint32_t count = 0;
    for (struct list_head *link = last_seen->next; link != &map->records; link = link->next) {
        JSMapRecord *record = list_entry(link, JSMapRecord, link);
        if (record->empty)
            continue;
        JSValueConst item = class_id == JS_CLASS_SET_ITERATOR ? record->key : record->value;
        if (iterator.kind != JS_ITERATOR_KIND_VALUE)
            JS_DefinePropertyValueUint32(ctx, entries, count++, js_dup(record->key), JS_PROP_C_W_E);
        if (iterator.kind != JS_ITERATOR_KIND_KEY)
            JS_DefinePropertyValueUint32(ctx, entries, count++, js_dup(item), JS_PROP_C_W_E);
    }
    return et_fail_if_terminated(ctx, entries);
}
