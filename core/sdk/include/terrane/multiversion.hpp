#pragma once

/// Compiles a function, with all that it calls inline, for several instruction sets, and picks one at load time.
/// Plain loops then vectorise as widely as the CPU allows. Results are equal as long as -ffp-contract=off holds.
/// ThreadSanitizer is not yet running when the loader makes that choice, so it gets one version.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__) &&               \
    !defined(TERRANE_BASELINE_ONLY)
#define TERRANE_MULTIVERSION [[gnu::flatten, gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define TERRANE_MULTIVERSION
#endif
