/* Prism includes this file by name. syntax_tree.cpp has the functions. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
void* gmr_prism_calloc(size_t count, size_t size);
void* gmr_prism_realloc(void* memory, size_t size);
void gmr_prism_free(void* memory);
#ifdef __cplusplus
}
#endif

/* NOLINTBEGIN(readability-identifier-naming) */
#define xmalloc(size) gmr_prism_realloc(NULL, size)
#define xcalloc gmr_prism_calloc
#define xrealloc gmr_prism_realloc
#define xfree gmr_prism_free
/* NOLINTEND(readability-identifier-naming) */
