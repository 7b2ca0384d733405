/* A run's bound in SSE4.1, with one byte for each rank, and no jump that depends on the terms.
 *
 * It is C because Cython cannot compile one function for another processor than the rest of its module.
 * `Runs._stack_bound` is the portable form, and explains `entries` and `exits`.
 */

#pragma once

#include <stdint.h>

enum { VECTOR_CEILING = 255 }; /* a total stops here, so this result says nothing */

#if defined(__GNUC__) && defined(__x86_64__)

#include <smmintrin.h>

static inline int has_vector_bound(void) { return __builtin_cpu_supports("sse4.1"); }

/* The key's value in every byte, as `value_of` reads it, but from 0 to the ceiling. */
static inline __attribute__((target("sse4.1"))) __m128i gain_of(uint64_t key) {
    __m128i value = _mm_srai_epi16(_mm_cvtsi32_si128((int)((key & 0xFFF) << 4)), 4);
    return _mm_shuffle_epi8(_mm_packus_epi16(value, value), _mm_setzero_si128());
}

static __attribute__((target("sse4.1"))) int vector_bound(
    const uint64_t* keys, int count, const uint8_t* rank_at, const uint64_t* digit_at
) {
    const __m128i ranks = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    __m128i entries = _mm_setzero_si128(), exits = gain_of(keys[0]);
    for (int index = 1; index < count; index++) {
        int parting = 63 - __builtin_clzll((keys[index] ^ keys[index - 1]) | 1);
        __m128i rank = _mm_set1_epi8((char)rank_at[parting]);
        __m128i follows = _mm_set1_epi8((char)-!(keys[index - 1] & digit_at[parting]));
        __m128i entry = _mm_shuffle_epi8(_mm_blendv_epi8(entries, exits, follows), rank);
        __m128i total = _mm_adds_epu8(entry, gain_of(keys[index]));
        entries = _mm_blendv_epi8(entry, entries, _mm_cmpgt_epi8(rank, ranks));
        exits = _mm_max_epu8(_mm_andnot_si128(_mm_cmpgt_epi8(ranks, rank), exits), total);
    }
    return _mm_extract_epi8(exits, 0);
}

#else

#define has_vector_bound() 0
#define vector_bound(keys, count, rank_at, digit_at) VECTOR_CEILING

#endif
