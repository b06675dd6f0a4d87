#pragma once

// Compiles a function, with all that it calls inline, for several instruction sets, and picks one as the program runs.
// Plain loops then vectorise as widely as the CPU allows. Results are equal as long as -ffp-contract=off holds.
//
// Mark the function TERRANE_MULTIVERSION, and call it in the same file as `sdk::dispatch<function>(arguments...)`.
// On Linux the loader makes the choice, so a plain call is as fast. ThreadSanitizer is not yet running by then, so it
// gets one version, as does Clang.

#include <type_traits>
#include <utility>

#if !defined(__x86_64__) || !defined(__GNUC__) || defined(__clang__) || defined(__SANITIZE_THREAD__) ||                \
    defined(TERRANE_BASELINE_ONLY)
#define TERRANE_MULTIVERSION
#elif defined(__linux__) // NOLINT(readability-use-concise-preprocessor-directives): This is also C++20.
#define TERRANE_MULTIVERSION [[gnu::flatten, gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define TERRANE_MULTIVERSION [[gnu::flatten]]
#define TERRANE_DISPATCHES_BY_HAND
// On Windows, GCC spills AVX registers to a stack that it has aligned only for SSE (its bug 54412). These macros have
// the assembler turn each aligned move into an unaligned one, which is as fast.
__asm__(R"(
.ifndef .Lterrane_moves_unaligned
.set .Lterrane_moves_unaligned, 1
.irp kind, ps, pd
.macro vmova\kind operands:vararg
vmovu\kind \operands
.endm
.endr
.irp kind, , 32, 64
.macro vmovdqa\kind operands:vararg
vmovdqu\kind \operands
.endm
.endr
.endif
)");
#endif

namespace terrane::sdk {
namespace detail {

/// `std::invoke` would hide the function from the compiler until it is too late to inline it.
template <auto Function, class First, class... Rest>
decltype(auto) callDirectly(First&& first, Rest&&... rest)
{
    if constexpr (std::is_member_function_pointer_v<decltype(Function)>)
        return (first.*Function)(std::forward<Rest>(rest)...);
    else
        return Function(std::forward<First>(first), std::forward<Rest>(rest)...);
}

#ifdef TERRANE_DISPATCHES_BY_HAND
template <auto Function, class... Arguments>
[[gnu::flatten, gnu::target("arch=x86-64-v4")]] decltype(auto) callWithAvx512(Arguments&&... arguments)
{
    return callDirectly<Function>(std::forward<Arguments>(arguments)...);
}

template <auto Function, class... Arguments>
[[gnu::flatten, gnu::target("arch=x86-64-v3")]] decltype(auto) callWithAvx2(Arguments&&... arguments)
{
    return callDirectly<Function>(std::forward<Arguments>(arguments)...);
}
#endif

} // namespace detail

/// Calls the best version of a function that is marked TERRANE_MULTIVERSION. For a method, the object comes first.
template <auto Function, class... Arguments>
decltype(auto) dispatch(Arguments&&... arguments)
{
#ifdef TERRANE_DISPATCHES_BY_HAND
    if (__builtin_cpu_supports("x86-64-v4"))
        return detail::callWithAvx512<Function>(std::forward<Arguments>(arguments)...);
    if (__builtin_cpu_supports("x86-64-v3"))
        return detail::callWithAvx2<Function>(std::forward<Arguments>(arguments)...);
#endif
    return detail::callDirectly<Function>(std::forward<Arguments>(arguments)...);
}

} // namespace terrane::sdk
