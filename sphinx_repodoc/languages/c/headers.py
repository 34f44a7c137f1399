"""The headers that come with the language, the compiler or the operating system."""

import re

_C = """
assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign
stdarg stdatomic stdbit stdbool stdckdint stddef stdint stdio stdlib stdnoreturn string tgmath
threads time uchar wchar wctype
"""
_SYSTEM = """
aio alloca byteswap cpio cpuid cxxabi dirent dlfcn elf endian err execinfo fcntl features fmtmsg
fnmatch ftw getopt glob grp iconv ifaddrs langinfo libgen link malloc memory mntent monetary
mqueue netdb nl_types paths poll pthread pwd regex sched search semaphore spawn strings sysexits
syslog tar termios ucontext ulimit unistd unwind utime utmp utmpx wordexp
conio direct io process tchar windows winsock2 ws2tcpip
"""
_CPP = """
algorithm any array atomic barrier bit bitset charconv chrono codecvt compare complex concepts
condition_variable coroutine deque exception execution expected filesystem flat_map flat_set format
forward_list fstream functional future generator initializer_list iomanip ios iosfwd iostream
istream iterator latch limits list locale map mdspan memory memory_resource mutex new numbers
numeric optional ostream print queue random ranges ratio regex scoped_allocator semaphore set
shared_mutex source_location span spanstream sstream stack stacktrace stdexcept stdfloat stop_token
streambuf string string_view strstream syncstream system_error thread tuple type_traits typeindex
typeinfo unordered_map unordered_set utility valarray variant vector version
"""
_NAMES = frozenset(
    [
        *(f"{name}.h" for name in f"{_C} {_SYSTEM}".split()),
        *(f"c{name}" for name in _C.split()),
        *_CPP.split(),
    ]
)
_FAMILIES = re.compile(
    r"(?:sys|arpa|netinet6?|linux|asm|bits|mach|experimental)/.*|net/(?:if\w*|route|ethernet)\.h"
    r"|\w*intrin\.h|arm_\w+\.h"
)


def is_standard(header: str) -> bool:
    return header in _NAMES or _FAMILIES.fullmatch(header) is not None
