/* Putting values into messages and stack traces as V8 does, without running any of the program's code. */

static JSValueConst own_data_property(JSValueConst object, JSAtom key)
{
    JSProperty *property;
    JSShapeProperty *shape = JS_IsObject(object) ? find_own_property(&property, JS_VALUE_GET_OBJ(object), key) : NULL;
    return shape && (shape->flags & JS_PROP_TMASK) == JS_PROP_NORMAL ? property->u.value : JS_UNINITIALIZED;
}

/* A proxy is not asked, and so ends the chain. */
static JSValueConst quiet_prototype(JSContext *ctx, JSValueConst value)
{
    if (!JS_IsObject(value))
        return JS_GetPrototypePrimitive(ctx, value);
    JSObject *prototype = JS_VALUE_GET_OBJ(value)->shape->proto;
    return prototype ? JS_MKPTR(JS_TAG_OBJECT, prototype) : JS_NULL;
}

/* Null unless it is a string with something in it. */
static JSValueConst own_name(JSValueConst object, JSAtom key)
{
    JSValueConst name = own_data_property(object, key);
    return JS_IsString(name) && !JS_IsEmptyString(name) ? name : JS_NULL;
}

static JSValue type_name(JSContext *ctx, JSValueConst value)
{
    for (; !JS_IsNull(value); value = quiet_prototype(ctx, value)) {
        /* The tags of the language's own objects are only made when they are first looked up. */
        if (JS_IsObject(value)) {
            JSProperty *tag;
            JSShapeProperty *shape = find_own_property(&tag, JS_VALUE_GET_OBJ(value), JS_ATOM_Symbol_toStringTag);
            if (shape && (shape->flags & JS_PROP_TMASK) == JS_PROP_AUTOINIT)
                JS_AutoInitProperty(ctx, JS_VALUE_GET_OBJ(value), JS_ATOM_Symbol_toStringTag, tag, shape);
        }
        JSValueConst name = own_name(value, JS_ATOM_Symbol_toStringTag);
        if (JS_IsNull(name))
            name = own_name(own_data_property(value, JS_ATOM_constructor), JS_ATOM_name);
        if (!JS_IsNull(name))
            return js_dup(name);
    }
    return JS_AtomToString(ctx, JS_ATOM_Object);
}

/* The key under which `object` itself holds `value`, or JS_ATOM_NULL. Borrowed. */
static JSAtom key_of(JSValueConst object, JSValueConst value)
{
    JSObject *p = JS_VALUE_GET_OBJ(object), *wanted = JS_VALUE_GET_OBJ(value);
    JSShapeProperty *shape = get_shape_prop(p->shape);

    for (uint32_t i = 0; p->class_id == JS_CLASS_ARRAY && p->fast_array && i < p->u.array.count; i++) {
        if (JS_IsObject(p->u.array.u.values[i]) && JS_VALUE_GET_OBJ(p->u.array.u.values[i]) == wanted)
            return __JS_AtomFromUInt32(i);
    }
    for (int i = 0; i < p->shape->prop_count; i++) {
        if (shape[i].atom != JS_ATOM_NULL && (shape[i].flags & JS_PROP_TMASK) == JS_PROP_NORMAL &&
            JS_IsObject(p->prop[i].u.value) && JS_VALUE_GET_OBJ(p->prop[i].u.value) == wanted)
            return shape[i].atom;
    }
    return JS_ATOM_NULL;
}

/* Takes `primitive`, which is not a symbol. */
static void put_text(JSContext *ctx, DynBuf *out, JSValue primitive)
{
    size_t size;
    const char *text = JS_ToCStringLen(ctx, &size, primitive);
    if (text)
        dbuf_put(out, (const uint8_t *)text, size);
    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, primitive);
}

static void put_key(JSContext *ctx, DynBuf *out, JSAtom key)
{
    bool is_symbol = JS_AtomGetKind(ctx, key) == JS_ATOM_KIND_SYMBOL;
    dbuf_putstr(out, is_symbol ? "Symbol(" : "");
    put_text(ctx, out, JS_AtomToString(ctx, key));
    dbuf_putstr(out, is_symbol ? ")" : "");
}

/* `5`, `text`, `#<Map>` */
static void put_value(JSContext *ctx, DynBuf *out, JSValueConst value)
{
    if (JS_IsSymbol(value)) {
        put_key(ctx, out, js_symbol_to_atom(ctx, value));
    } else if (!JS_IsObject(value)) {
        put_text(ctx, out, js_dup(value));
    } else if (JS_IsArray(value)) {
        dbuf_putstr(out, "[object Array]");
    } else {
        dbuf_putstr(out, "#<");
        put_text(ctx, out, type_name(ctx, value));
        dbuf_putc(out, '>');
    }
}

/* `number 5`, `string "text"`, `object` */
static void put_typed_value(JSContext *ctx, DynBuf *out, JSValueConst value)
{
    put_key(ctx, out, js_operator_typeof(ctx, value));
    if (JS_IsString(value) || JS_IsNumber(value) || JS_IsBool(value) || JS_IsNull(value)) {
        dbuf_putstr(out, JS_IsString(value) ? " \"" : " ");
        put_value(ctx, out, value);
        dbuf_putstr(out, JS_IsString(value) ? "\"" : "");
    }
}

/* Frees `text`. */
static JSValue finish_text(JSContext *ctx, DynBuf *text)
{
    JSValue string = dbuf_error(text) ? JS_ThrowOutOfMemory(ctx) : JS_NewStringLen(ctx, (char *)text->buf, text->size);
    dbuf_free(text);
    return string;
}
