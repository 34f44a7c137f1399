"""The family's vocabulary."""

import re
from typing import Final

LANGUAGE_NAMES: Final = ("c", "cpp", "cuda")


def words(text: str) -> frozenset[bytes]:
    return frozenset(text.encode().split())


BUILTIN_TYPES = words(
    "void char short int long float double signed unsigned bool _Bool _Complex wchar_t char8_t"
    " char16_t char32_t auto __int128 __int64"
)
SPECIFIERS = words(
    "const volatile static extern inline virtual explicit constexpr consteval constinit mutable"
    " register thread_local _Thread_local friend typedef typename restrict _Noreturn _Atomic"
)
TAGS = words("class struct union enum")
C_KEYWORDS = words(
    "break case const continue default do else enum extern for goto if inline register restrict"
    " return sizeof static struct switch typedef union volatile while _Alignof _Atomic _Generic"
    " _Noreturn _Static_assert _Thread_local asm __asm__ typeof __typeof__"
)
CPP_KEYWORDS = (C_KEYWORDS - {b"restrict"}) | words(
    "alignof and catch class co_await co_return co_yield concept const_cast consteval constexpr"
    " constinit decltype delete dynamic_cast explicit final friend mutable namespace new noexcept"
    " not operator or override private protected public reinterpret_cast requires static_assert"
    " static_cast template this thread_local throw try typeid typename using virtual"
)
CONSTANTS = words("true false nullptr NULL")
KEYWORDS = CPP_KEYWORDS | BUILTIN_TYPES | SPECIFIERS

# Compilers' own decorations. They say nothing of what is declared, and the grammars accept them
# in only some of the places where compilers do.
DECORATIONS = words(
    "__host__ __device__ __global__ __shared__ __constant__ __managed__ __forceinline__"
    " __noinline__ __grid_constant__ __restrict__ __restrict __inline__ __inline __forceinline"
    " __extension__ __cdecl __stdcall __fastcall __vectorcall __thread"
)
DECORATIONS_WITH_ARGUMENTS = words(
    "__attribute__ __attribute __declspec __launch_bounds__ __align__ __pragma _Pragma alignas"
    " _Alignas"
)

MACRO_LIKE = re.compile(
    rb"_*[A-Z][A-Z0-9_]{2,}|[A-Za-z0-9]*_[A-Z][A-Z0-9_]{2,}|_[A-Z][a-z]+_(?:\w+_)?"
)
"""How macros are spelled by convention: ``API``, ``PyObject_HEAD``, ``_In_opt_``."""
