/* V8 sorts an array by TimSort, and a typed array by merging halves. Where a comparator never gives 0, or is otherwise
   inconsistent, the result depends on each comparison. Tim Peters's listsort.txt, in CPython, explains the steps. */

#define SHORTEST_ARRAY_WITH_RUNS 8
#define SHORTEST_MERGED_ARRAY 64
#define WINS_BEFORE_GALLOPING 7
#define MOST_PENDING_RUNS 85

typedef struct {
    struct array_sort_context *comparator;
    ValueSlot *spare;
    int wins_before_galloping;
    struct { ValueSlot *start; size_t length; } runs[MOST_PENDING_RUNS];
    int run_count;
} TimSort;

void et_sort_short_arrays_by_runs(JSContext *ctx)
{
    ctx->rt->et.sorts_short_arrays_by_runs = true;
}

static bool sorts_before(TimSort *sort, const ValueSlot *one, const ValueSlot *other)
{
    return js_array_cmp_generic(one, other, sort->comparator) < 0;
}

/* Gives the length of the run, and makes it ascend. */
static size_t take_run(TimSort *sort, ValueSlot *slots, size_t count)
{
    if (count == 1)
        return 1;
    bool descends = sorts_before(sort, &slots[1], &slots[0]);
    size_t length = 2;

    while (length < count && sorts_before(sort, &slots[length], &slots[length - 1]) == descends)
        length++;
    for (size_t low = 0, high = length - 1; descends && low < high; low++, high--) {
        ValueSlot slot = slots[low];
        slots[low] = slots[high];
        slots[high] = slot;
    }
    return length;
}

static void insert_next(TimSort *sort, ValueSlot *slots, size_t sorted)
{
    size_t low = 0, high = sorted;

    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sorts_before(sort, &slots[sorted], &slots[middle]))
            high = middle;
        else
            low = middle + 1;
    }
    ValueSlot slot = slots[sorted];
    memmove(&slots[low + 1], &slots[low], (sorted - low) * sizeof(*slots));
    slots[low] = slot;
}

/* `is_later` says that `key` comes from the later of two runs, and so goes after its equals. */
static bool goes_after(TimSort *sort, const ValueSlot *key, const ValueSlot *slot, bool is_later)
{
    return is_later ? !sorts_before(sort, key, slot) : sorts_before(sort, slot, key);
}

/* How many of `slots` go before `key`. It strides out from `hint` in growing steps, and then bisects. */
static ptrdiff_t gallop(TimSort *sort, const ValueSlot *key, bool is_later, const ValueSlot *slots, ptrdiff_t count,
                        ptrdiff_t hint)
{
    bool goes_up = goes_after(sort, key, &slots[hint], is_later);
    ptrdiff_t near = 0, far = 1, room = goes_up ? count - hint : hint + 1;

    while (far < room && goes_after(sort, key, &slots[goes_up ? hint + far : hint - far], is_later) == goes_up) {
        near = far;
        far = far * 2 + 1;
    }
    far = far < room ? far : room;
    ptrdiff_t low = (goes_up ? hint + near : hint - far) + 1, high = goes_up ? hint + far : hint - near;
    while (low < high) {
        ptrdiff_t middle = low + (high - low) / 2;
        if (goes_after(sort, key, &slots[middle], is_later))
            low = middle + 1;
        else
            high = middle;
    }
    return high;
}

/* What is left of a run during a merge. */
typedef struct {
    ValueSlot *next;
    ptrdiff_t count, wins;
    bool is_later;
} MergeSide;

/* The shorter run is `moved` aside, and the merge fills its place: upwards if it is the earlier, or else downwards. */
typedef struct {
    MergeSide moved, staying;
    ValueSlot *target;
    int step;
} Merge;

/* False once the rest needs no comparing: the last slot of the moved run is known to end the merge. */
static bool take(Merge *merge, MergeSide *side, ptrdiff_t count)
{
    for (side->count -= count; count > 0; count--, side->next += merge->step, merge->target += merge->step)
        *merge->target = *side->next;
    return merge->moved.count > 1 && merge->staying.count > 0;
}

/* Takes all slots of `side` that come before the next of `other`, and then that one. */
static bool take_by_galloping(TimSort *sort, Merge *merge, MergeSide *side, MergeSide *other)
{
    ptrdiff_t hint = merge->step > 0 ? 0 : side->count - 1;
    ptrdiff_t before = gallop(sort, other->next, other->is_later, side->next - hint, side->count, hint);
    side->wins = merge->step > 0 ? before : side->count - before;
    return take(merge, side, side->wins) && take(merge, other, 1);
}

static void interleave(TimSort *sort, Merge *merge)
{
    MergeSide *earlier = merge->step > 0 ? &merge->moved : &merge->staying;
    MergeSide *later = merge->step > 0 ? &merge->staying : &merge->moved;

    for (;; sort->wins_before_galloping++) {
        for (earlier->wins = later->wins = 0; earlier->wins + later->wins < sort->wins_before_galloping;) {
            MergeSide *winner = sorts_before(sort, later->next, earlier->next) ? &merge->staying : &merge->moved;
            (winner == earlier ? later : earlier)->wins = 0;
            winner->wins++;
            if (!take(merge, winner, 1))
                return;
        }
        sort->wins_before_galloping++;
        do {
            sort->wins_before_galloping = max_int(1, sort->wins_before_galloping - 1);
            if (!take_by_galloping(sort, merge, earlier, later) || !take_by_galloping(sort, merge, later, earlier))
                return;
        } while (earlier->wins >= WINS_BEFORE_GALLOPING || later->wins >= WINS_BEFORE_GALLOPING);
    }
}

/* Merges the pending run at `index` with the next. */
static void merge_runs(TimSort *sort, int index)
{
    ValueSlot *earlier = sort->runs[index].start, *later = sort->runs[index + 1].start;
    ptrdiff_t later_count = sort->runs[index + 1].length;

    sort->runs[index].length += later_count;
    if (index + 2 < sort->run_count--)
        sort->runs[index + 1] = sort->runs[index + 2];
    /* The slots at either end may be in place already. */
    earlier += gallop(sort, later, true, earlier, later - earlier, 0);
    ptrdiff_t earlier_count = later - earlier;
    if (earlier_count == 0 || (later_count = gallop(sort, later - 1, false, later, later_count, later_count - 1)) == 0)
        return;

    Merge merge;
    if (earlier_count <= later_count) {
        memcpy(sort->spare, earlier, earlier_count * sizeof(*earlier));
        merge = (Merge){ { sort->spare, earlier_count }, { later, later_count, .is_later = true }, earlier, 1 };
    } else {
        memcpy(sort->spare, later, later_count * sizeof(*later));
        MergeSide moved = { sort->spare + later_count - 1, later_count, .is_later = true };
        merge = (Merge){ moved, { later - 1, earlier_count }, later + later_count - 1, -1 };
    }
    if (take(&merge, &merge.staying, 1))
        interleave(sort, &merge);
    take(&merge, &merge.staying, merge.staying.count);
    take(&merge, &merge.moved, merge.moved.count);
}

static bool outweighs_next_two(TimSort *sort, int index)
{
    return index < 0 || sort->runs[index].length > sort->runs[index + 1].length + sort->runs[index + 2].length;
}

/* Merges until the lengths of the pending runs fall fast enough or, `is_done`, until one is left. */
static void merge_pending_runs(TimSort *sort, bool is_done)
{
    while (sort->run_count > 1) {
        int index = sort->run_count - 2;
        size_t last_length = sort->runs[index + 1].length;
        if (is_done || !outweighs_next_two(sort, index - 1) || !outweighs_next_two(sort, index - 2))
            merge_runs(sort, index > 0 && sort->runs[index - 1].length < last_length ? index - 1 : index);
        else if (sort->runs[index].length <= last_length)
            merge_runs(sort, index);
        else
            return;
    }
}

static void et_sort(ValueSlot *slots, size_t count, struct array_sort_context *comparator)
{
    TimSort sort;
    size_t shortest_run = count;

    sort.comparator = comparator;
    sort.wins_before_galloping = WINS_BEFORE_GALLOPING;
    sort.run_count = 0;
    sort.spare = NULL;
    if (count >= SHORTEST_MERGED_ARRAY && !(sort.spare = js_malloc(comparator->ctx, count / 2 * sizeof(*slots)))) {
        comparator->exception = 1;
        return;
    }
    for (int shift = 0; count >> shift >= SHORTEST_MERGED_ARRAY; shift++)
        shortest_run = (shortest_run + 1) / 2;
    for (size_t left = count, length; left > 0; left -= length, slots += length) {
        bool has_runs = count >= SHORTEST_ARRAY_WITH_RUNS || comparator->ctx->rt->et.sorts_short_arrays_by_runs;
        length = has_runs ? take_run(&sort, slots, left) : 1;
        for (; length < shortest_run && length < left; length++)
            insert_next(&sort, slots, length);
        sort.runs[sort.run_count].start = slots;
        sort.runs[sort.run_count++].length = length;
        merge_pending_runs(&sort, false);
    }
    merge_pending_runs(&sort, true);
    js_free(comparator->ctx, sort.spare);
}

/* Sorts `target`, given the same contents in `source`, which it spoils. */
static void merge_halves(uint32_t *target, uint32_t *source, size_t count, struct TA_sort_context *comparator)
{
    if (count < 2)
        return;
    size_t middle = count / 2, left = 0, right = middle;
    merge_halves(source, target, middle, comparator);
    merge_halves(source + middle, target + middle, count - middle, comparator);
    for (size_t i = 0; i < count; i++) {
        bool takes_left =
            right == count || (left < middle && js_TA_cmp_generic(&source[left], &source[right], comparator) <= 0);
        target[i] = source[takes_left ? left++ : right++];
    }
}

static void et_sort_typed_array(uint32_t *indices, size_t count, struct TA_sort_context *comparator)
{
    uint32_t *copy = js_malloc(comparator->ctx, count * sizeof(*indices));
    if (copy)
        merge_halves(indices, memcpy(copy, indices, count * sizeof(*indices)), count, comparator);
    else
        comparator->exception = 1;
    js_free(comparator->ctx, copy);
}
