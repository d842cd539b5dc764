/* ArrayBuffers whose bytes the host owns. Each is marked by being its own `opaque`. */

JSValue et_new_external_buffer(JSContext *ctx, uint8_t *bytes, size_t size)
{
    JSValue buffer = JS_NewArrayBuffer(ctx, bytes, size, 0, NULL, NULL, false);
    JSArrayBuffer *abuf = JS_GetOpaque(buffer, JS_CLASS_ARRAY_BUFFER);
    if (abuf)
        abuf->opaque = abuf;
    return buffer;
}

void et_move_external_buffer(JSValueConst buffer, uint8_t *bytes)
{
    JSArrayBuffer *abuf = JS_GetOpaque(buffer, JS_CLASS_ARRAY_BUFFER);
    struct list_head *link;
    if (!abuf || abuf->opaque != abuf || abuf->detached)
        return;
    abuf->data = bytes;
    list_for_each(link, &abuf->array_list) {
        JSTypedArray *view = list_entry(link, JSTypedArray, link);
        if (view->obj->class_id != JS_CLASS_DATAVIEW)
            view->obj->u.array.u.ptr = bytes + view->offset;
    }
}
