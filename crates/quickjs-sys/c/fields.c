/* Objects as records: made whole from a model, and read and written by position. */

static JSProperty *et_field_at(JSValueConst record, uint32_t index)
{
    if (!JS_IsObject(record))
        return NULL;
    JSObject *p = JS_VALUE_GET_OBJ(record);
    bool is_data = p->class_id == JS_CLASS_OBJECT && index < (uint32_t)p->shape->prop_count &&
                   (get_shape_prop(p->shape)[index].flags & (JS_PROP_TMASK | JS_PROP_WRITABLE)) == JS_PROP_WRITABLE;
    return is_data ? &p->prop[index] : NULL;
}

JSValue et_new_like(JSContext *ctx, JSValueConst model, uint32_t count, JSValueConst *fields)
{
    JSShape *shape = JS_IsObject(model) ? JS_VALUE_GET_OBJ(model)->shape : NULL;
    bool fits = shape && shape->is_hashed && (uint32_t)shape->prop_count == count;
    for (uint32_t i = 0; fits && i < count; i++)
        fits = et_field_at(model, i);
    if (!fits)
        return JS_ThrowTypeError(ctx, "expected a model with %u plain fields", count);
    JSValue record = JS_NewObjectFromShape(ctx, js_dup_shape(shape), JS_CLASS_OBJECT, NULL);
    for (uint32_t i = 0; i < count && !JS_IsException(record); i++)
        JS_VALUE_GET_OBJ(record)->prop[i].u.value = js_dup(fields[i]);
    return record;
}

bool et_is_like(JSValueConst value, JSValueConst model)
{
    return JS_IsObject(value) && JS_IsObject(model) && JS_VALUE_GET_OBJ(value)->shape == JS_VALUE_GET_OBJ(model)->shape;
}

JSValue et_field(JSValueConst record, uint32_t index)
{
    JSProperty *field = et_field_at(record, index);
    return field ? js_dup(field->u.value) : JS_UNDEFINED;
}

void et_set_field(JSContext *ctx, JSValueConst record, uint32_t index, JSValueConst value)
{
    JSProperty *field = et_field_at(record, index);
    if (field)
        set_value(ctx, &field->u.value, js_dup(value));
}
