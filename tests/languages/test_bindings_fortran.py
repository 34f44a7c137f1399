"""Python leads into Fortran through f2py."""

import pytest

from bindings import check

SOURCES = {
    "pkg/__init__.py": "",
    "pkg/src/solve.f": "      SUBROUTINE SOLVE(A)\n      END\n      FUNCTION NORM(A)\n      END\n",
    "pkg/src/shapes.f90": """
        module Shapes
          integer :: sides
        contains
          subroutine Grow
          end subroutine
        end module
    """,
    "other/solve.f": "      SUBROUTINE SOLVE(A)\n      END\n",
}
BUILDS = {
    "setup.py": 'Extension("pkg._num", sources=["pkg/src/solve.f", "pkg/src/shapes.f90"])\n',
    "pkg/setup.py": 'config.add_extension("_num", ["src/solve.f", "src/shapes.f90"])\n',
    "pkg/Makefile": "NAME := _num\nall:\n\tf2py -c -m $(NAME) \\\n\t  $(wildcard src/*)\n",
    "pkg/meson.build": """
        custom_target('wrapper',
          input: ['src/solve.f', 'src/shapes.f90'],
          command: [py, '-m', 'numpy.f2py', '@INPUT@', '-m', '_num', '--lower'])
    """,
    "pkg/CMakeLists.txt": """
        set(name "_num")
        add_custom_command(OUTPUT ${name}module.c
          COMMAND ${Python} -m "numpy.f2py"
            -m "${name}" ${sources})
    """,
}


@pytest.mark.parametrize("build", BUILDS)
def test_a_build_file_names_the_module(tree, build):
    expected = {
        "_num.solve()": "pkg/src/solve.f::SOLVE",
        "_num.shapes": "pkg/src/shapes.f90::Shapes",
        "_num.shapes.grow()": "pkg/src/shapes.f90::Shapes.Grow",
        "_num.shapes.sides": "pkg/src/shapes.f90::Shapes.sides",
        **{f"_num.{name}()": None for name in ("SOLVE", "grow", "shapes.solve")},
    }
    found = check(tree, {**SOURCES, build: BUILDS[build]}, "from pkg import _num\n", expected)
    assert "use.py" in found.repository.graph.importers["pkg/src/shapes.f90"]
    (use,) = found.repository.uses.of_file("pkg/src/solve.f")["sym-SOLVE"]
    assert use.path == "use.py"


def test_a_signature_file_decides(tree):
    signatures = """
        python module _num__user__routines
          interface
            subroutine norm
            end subroutine
          end interface
        end python module
        python module _num ! subroutine norm
          interface
            double precision function &
                length(a)
              fortranname norm
            end function length
            subroutine solve(a)
              fortranname
            end subroutine solve
            module shapes
              subroutine grow
              end subroutine grow
            end module shapes
          end interface
        end python module _num
    """
    files = {**SOURCES, "pkg/num.pyf": signatures, "pkg/Makefile": BUILDS["pkg/Makefile"]}
    expected = {
        "_num.length()": "pkg/src/solve.f::NORM",
        "_num.shapes.grow()": "pkg/src/shapes.f90::Shapes.Grow",
        "_num.norm()": None,
        "_num.solve()": None,
    }
    check(tree, files, "from pkg import _num\n", expected)


def test_fortran_that_is_not_wrapped(tree):
    files = {
        **SOURCES,
        "setup.py": 'Extension("mixed", ["wrap.c", "pkg/src/solve.f"])\n',
        "Makefile": "all:\n\tf2py -c -m both $(SOURCES)\n\tpython -m tool\n",
    }
    expected = {
        "mixed.norm()": None,
        "tool.norm()": None,
        "both.solve()": None,
        "both.norm()": "pkg/src/solve.f::NORM",
    }
    check(tree, files, "import mixed, tool, both\n", expected)
