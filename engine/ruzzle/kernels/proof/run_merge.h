/* Adds two runs in AVX-512. No step waits for a comparison, as each does in `Runs._merge`, the portable form.
 *
 * It first finds the slot of each key of the shorter run, and then spreads both runs over their slots.
 * No run may hold the same letters twice, and together they have under 64 keys.
 */

#pragma once

#include <stdint.h>

#if defined(__GNUC__) && defined(__x86_64__)

#include <immintrin.h>

#define WIDE __attribute__((target("avx512f,avx512bw,bmi2,popcnt")))

static inline int has_vector_merge(void) { return __builtin_cpu_supports("avx512bw"); }

/* A bit for each slot that takes a key of the longer run, and of the shorter. */
typedef struct { uint64_t longer, shorter; } Slots;

static inline WIDE __attribute__((always_inline)) Slots find_slots(
    const uint64_t* longer, int count, const uint64_t* shorter, int few, uint64_t letters, const int vectors
) {
    __m512i keys[8];
    uint64_t present = _bzhi_u64(-1, count), taken = 0, alone = 0;
    int matched = 0;
    for (int at = 0; at < vectors; at++)
        keys[at] = _mm512_maskz_loadu_epi64(present >> 8 * at, longer + 8 * at) & _mm512_set1_epi64(letters);
    for (int index = 0; index < few; index++) {
        uint64_t key = shorter[index] & letters, below = 0;
        __m512i spread = _mm512_set1_epi64(key);
        for (int at = 0; at < vectors; at += 2)
            below |= (uint64_t)_mm512_kunpackb(
                _mm512_cmplt_epu64_mask(keys[at + 1], spread), _mm512_cmplt_epu64_mask(keys[at], spread)
            ) << 8 * at;
        int place = __builtin_popcountll(below & present), slot = index + place - matched;
        int equal = (longer[place - (place == count)] & letters) == key;
        taken |= (uint64_t)1 << slot;
        alone |= (uint64_t)!equal << slot;
        matched += equal;
    }
    return (Slots){_bzhi_u64(~alone, count + few - matched), taken};
}

/* The next keys of a run, each in its slot among eight. */
static inline WIDE __m512i spread_keys(const uint64_t** keys, uint8_t slots) {
    int count = __builtin_popcount(slots);
    __m512i packed = _mm512_maskz_loadu_epi64(_bzhi_u32(-1, count), *keys);
    *keys += count;
    return _mm512_maskz_expand_epi64(slots, packed);
}

static WIDE __attribute__((unused)) int vector_merge(
    const uint64_t* one, int ones, const uint64_t* other, int others, uint64_t mask, uint64_t values, uint64_t* merged
) {
    const uint64_t *longer = ones > others ? one : other, *shorter = ones > others ? other : one;
    int count = ones > others ? ones : others, few = ones + others - count, kept = 0;
    uint64_t letters = mask & ~values;
    Slots slots = count <= 16 ? find_slots(longer, count, shorter, few, letters, 2)
                : count <= 32 ? find_slots(longer, count, shorter, few, letters, 4)
                              : find_slots(longer, count, shorter, few, letters, 8);
    for (; slots.longer | slots.shorter; slots.longer >>= 8, slots.shorter >>= 8) {
        __m512i mine = spread_keys(&longer, slots.longer), theirs = spread_keys(&shorter, slots.shorter);
        __m512i total = (mine + theirs) & _mm512_set1_epi64(values);
        __mmask8 stays = _mm512_test_epi64_mask(total, total);
        total |= (mine | theirs) & _mm512_set1_epi64(letters);
        int staying = __builtin_popcount(stays);
        _mm512_mask_storeu_epi64(merged + kept, _bzhi_u32(-1, staying), _mm512_maskz_compress_epi64(stays, total));
        kept += staying;
    }
    return kept;
}

#else

#define has_vector_merge() 0
#define vector_merge(one, ones, other, others, mask, values, merged) 0

#endif
