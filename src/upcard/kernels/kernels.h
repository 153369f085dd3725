/* What every kernel shares. They are freestanding: no C library, no allocation, and no state of their own. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A function that Python calls. */
#ifdef _WIN32
#define KERNEL __declspec(dllexport)
#else
#define KERNEL __attribute__((visibility("default")))
#endif

/* Compiled into each caller, so that an argument that is constant there costs nothing. */
#define INLINE static inline __attribute__((always_inline))
/* Kept out of its caller, so that the usual path there is as short as it would be without it. */
#define APART static __attribute__((noinline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)

/* These are numbered as in rules/compiled.py. Money is in tenths of the opening bet. */
enum { HIT, STAND, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE, MOVES };
enum { TWENTY_TWO = 5, BUST, BLACKJACK, ENDS };
enum { NONE = -1, NO_CARDS = 0, BET = 10, VALUES = 10 };
