CASES = "TEST(Pool, Opens) {}\nTEST_P(Sizes, Fit) {}\n"
FILTER = "'Pool.*:*/Sizes.*/*'"
PROGRAM = f'"$(find build -type f -name unit)" --gtest_filter={FILTER}'
UNKNOWN = f"<test program> --gtest_filter={FILTER}"
BY_NAME = r"ctest --test-dir build -R '(^|/)(Pool|Sizes)(/[^.]*)?\.'"

COMMANDS = {
    "add_executable(unit t.cc)": PROGRAM,
    "set(A ${TOP}/t.cc)\nlist(APPEND B ${A} u.cc) # (\nadd_executable(unit\n ${B}\n)": PROGRAM,
    'file(GLOB_RECURSE A "${CMAKE_CURRENT_SOURCE_DIR}/*.cc")\nadd_executable(unit ${A})': PROGRAM,
    "add_executable(unit)\ntarget_sources(unit PRIVATE t.cc)": PROGRAM,
    "add_executable(unit t.cc)\nadd_test(NAME other COMMAND other)": PROGRAM,
    "add_executable(unit t.cc)\ngtest_discover_tests(unit TEST_PREFIX x)": PROGRAM,
    "add_executable(unit t.cc)\ngtest_discover_tests(unit)": BY_NAME,
    "add_executable(unit t.cc)\nadd_test(NAME a-1.0 COMMAND unit)": (
        f"GTEST_FILTER={FILTER} ctest --test-dir build -R '^a-1\\.0$'"
    ),
    "file(GLOB A *.cc)\nforeach(f ${A})\nadd_test(NAME ${f} COMMAND ${f})\nendforeach()": (
        f"GTEST_FILTER={FILTER} ctest --test-dir build"
    ),
    "function(check n)\ngtest_discover_tests(${n})\nendfunction()\ncheck(t)": BY_NAME,
    "add_executable(unit sub/t.cc)\ngtest_discover_tests(unit)": UNKNOWN,
    "add_executable(unit t.cc)\nset_target_properties(unit PROPERTIES OUTPUT_NAME u)": UNKNOWN,
    "# add_executable(unit t.cc)\nadd_test()\nadd_executable(": UNKNOWN,
}


def test_a_command_runs_the_program_that_holds_the_file(tree):
    files = {"CMakeLists.txt": "enable_testing()\n"}
    for folder, text in enumerate(COMMANDS):
        files |= {f"{folder}/CMakeLists.txt": text, f"{folder}/t.cc": CASES}
    found = tree.analyse(files)
    assert {text: found.command(f"{i}/t.cc") for i, text in enumerate(COMMANDS)} == COMMANDS
    discovered = list(COMMANDS.values()).index(BY_NAME)
    assert found.command(f"{discovered}/t.cc", "Pool.Opens") == (
        r"ctest --test-dir build -R '(^|/)Pool(/[^.]*)?\.Opens($|[/<])'"
    )


def test_commands_without_ctest(tree):
    found = tree.analyse(
        {
            "a/t.cc": CASES,
            "a/BUILD": 'cc_test(\n    name = "pool_test",\n    srcs = ["t.cc"],\n)\n',
            "never_enabled/t.cc": CASES,
            "never_enabled/CMakeLists.txt": "add_executable(unit t.cc)\nadd_test(all unit)\n",
            "bare.cc": f"{CASES}INSTANTIATE_TEST_SUITE_P(, Sizes, Values(1));\n",
            "other.cc": f'#include "CppUTest/TestHarness.h"\n{CASES}',
        }
    )
    assert found.command("a/t.cc", "Pool.Opens") == (
        "bazel test //a:pool_test --test_filter=Pool.Opens"
    )
    assert found.command("never_enabled/t.cc") == PROGRAM
    assert found.command("bare.cc", "Sizes.Fit") == (
        "<test program> --gtest_filter='*/Sizes.Fit/*:Sizes.Fit/*'"
    )
    assert found.command("other.cc") is None
