/* The table through which the host holds values. A handle is a slot's index in its low half and the slot's generation
   in its high half, so a stale one finds nothing. */

/* There is one for each timer, so the two values are packed. */
typedef struct EtSlot {
    JSValueUnion value, context_data; /* in a free slot, `value` is the index of the next */
    int8_t value_tag, context_data_tag;
    uint32_t generation; /* odd while in use */
} EtSlot;

#define ET_UNPACK(slot, name) ((JSValue){ (slot)->name, (slot)->name##_tag })

static EtSlot *et_find_slot(EtHost *host, uint64_t handle)
{
    uint32_t index = handle, generation = handle >> 32;
    if (index >= (uint32_t)host->slot_count || generation % 2 == 0 || host->slots[index].generation != generation)
        return NULL;
    return &host->slots[index];
}

uint64_t et_keep(JSContext *ctx, JSValueConst value, bool with_context_data)
{
    EtHost *host = &ctx->rt->et;
    /* This comes first, since the hook may keep values too. */
    JSValue data = with_context_data ? et_context_data_for(ctx, value) : JS_UNDEFINED;
    if (host->first_free_slot < 0) {
        if (js_resize_array(ctx, (void **)&host->slots, sizeof(EtSlot), &host->slot_capacity, host->slot_count + 1)) {
            JS_FreeValue(ctx, data);
            return 0;
        }
        host->slots[host->slot_count] = (EtSlot){ .value.uint64 = -1 };
        host->first_free_slot = host->slot_count++;
    }
    int index = host->first_free_slot;
    EtSlot *slot = &host->slots[index];
    host->first_free_slot = slot->value.uint64;
    JSValue kept = js_dup(value);
    *slot = (EtSlot){ kept.u, data.u, kept.tag, data.tag, slot->generation + 1 };
    return (uint64_t)slot->generation << 32 | index;
}

JSValue et_kept_value(JSContext *ctx, uint64_t handle)
{
    EtSlot *slot = et_find_slot(&ctx->rt->et, handle);
    return slot ? js_dup(ET_UNPACK(slot, value)) : JS_UNDEFINED;
}

JSValue et_enter_callback(JSContext *ctx, uint64_t handle)
{
    EtHost *host = &ctx->rt->et;
    EtSlot *slot = et_find_slot(host, handle);
    JSValue outer_data = host->context_data;
    host->context_data = slot ? js_dup(ET_UNPACK(slot, context_data)) : JS_UNDEFINED;
    host->callbacks_running++;
    et_tell_async_hook(ctx, ET_CALLBACK_BEFORE, JS_UNDEFINED, JS_UNDEFINED);
    return outer_data;
}

void et_leave_callback(JSContext *ctx, JSValue outer_data)
{
    ctx->rt->et.callbacks_running--;
    /* Whoever reports an exception does so within the callback. */
    if (!JS_HasException(ctx))
        et_tell_async_hook(ctx, ET_CALLBACK_AFTER, JS_UNDEFINED, JS_UNDEFINED);
    set_value(ctx, &ctx->rt->et.context_data, outer_data);
}

void et_release(JSContext *ctx, uint64_t handle)
{
    EtHost *host = &ctx->rt->et;
    EtSlot *slot = et_find_slot(host, handle);
    if (!slot)
        return;
    JSValue value = ET_UNPACK(slot, value), data = ET_UNPACK(slot, context_data);
    slot->generation++;
    slot->value.uint64 = host->first_free_slot;
    host->first_free_slot = slot - host->slots;
    if (JS_IsObject(data))
        et_tell_async_hook(ctx, ET_CALLBACK_RELEASED, data, JS_UNDEFINED);
    JS_FreeValue(ctx, value);
    JS_FreeValue(ctx, data);
}
