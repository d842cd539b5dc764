/* V8 sorts by TimSort, which for a short array is only this: find the run that it starts with, then insert the rest. */

#define SHORTEST_ARRAY_WITH_RUNS 8
#define SHORTEST_MERGED_ARRAY 64

static bool sorts_before(const ValueSlot *later, const ValueSlot *earlier, struct array_sort_context *sort)
{
    return js_array_cmp_generic(later, earlier, sort) < 0;
}

/* Gives the length of the run, and makes it ascend. */
static size_t take_first_run(ValueSlot *slots, size_t count, struct array_sort_context *sort)
{
    bool descends = sorts_before(&slots[1], &slots[0], sort);
    size_t length = 2;

    while (length < count && sorts_before(&slots[length], &slots[length - 1], sort) == descends)
        length++;
    for (size_t low = 0, high = length - 1; descends && low < high; low++, high--) {
        ValueSlot slot = slots[low];
        slots[low] = slots[high];
        slots[high] = slot;
    }
    return length;
}

static void insert_next(ValueSlot *slots, size_t sorted, struct array_sort_context *sort)
{
    size_t low = 0, high = sorted;

    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sorts_before(&slots[sorted], &slots[middle], sort))
            high = middle;
        else
            low = middle + 1;
    }
    ValueSlot slot = slots[sorted];
    memmove(&slots[low + 1], &slots[low], (sorted - low) * sizeof(*slots));
    slots[low] = slot;
}

static void et_sort(ValueSlot *slots, size_t count, struct array_sort_context *sort)
{
    size_t sorted = count < SHORTEST_ARRAY_WITH_RUNS ? 1 : take_first_run(slots, count, sort);

    if (sorted < count && count >= SHORTEST_MERGED_ARRAY) {
        rqsort(slots, count, sizeof(*slots), js_array_cmp_generic, sort);
        return;
    }
    for (; sorted < count; sorted++)
        insert_next(slots, sorted, sort);
}
