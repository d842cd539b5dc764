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
    if (host->first_free_slot < 0) {
        if (js_resize_array(ctx, (void **)&host->slots, sizeof(EtSlot), &host->slot_capacity, host->slot_count + 1))
            return 0;
        host->slots[host->slot_count] = (EtSlot){ .value.uint64 = -1 };
        host->first_free_slot = host->slot_count++;
    }
    int index = host->first_free_slot;
    EtSlot *slot = &host->slots[index];
    host->first_free_slot = slot->value.uint64;
    JSValue kept = js_dup(value), data = with_context_data ? js_dup(host->context_data) : JS_UNDEFINED;
    *slot = (EtSlot){ kept.u, data.u, kept.tag, data.tag, slot->generation + 1 };
    return (uint64_t)slot->generation << 32 | index;
}

JSValue et_kept_value(JSContext *ctx, uint64_t handle)
{
    EtSlot *slot = et_find_slot(&ctx->rt->et, handle);
    return slot ? js_dup(ET_UNPACK(slot, value)) : JS_UNDEFINED;
}

JSValue et_kept_context_data(JSContext *ctx, uint64_t handle)
{
    EtSlot *slot = et_find_slot(&ctx->rt->et, handle);
    return slot ? js_dup(ET_UNPACK(slot, context_data)) : JS_UNDEFINED;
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
    JS_FreeValue(ctx, value);
    JS_FreeValue(ctx, data);
}
