"""Fortran in both forms: modules, what they keep private, and procedures outside any module."""

import pytest

from declared import check, check_damaged, check_rebuilds, overrides

FILES = {
    "shapes.f90": """
        module Shapes
          private
          public :: Shape, «grow|Shapes.grow»
          integer, parameter, public :: sides = 4
          integer :: count
          type :: Shape
            real :: width !< In metres.
          contains
            procedure :: area => «shape_area|Shapes.shape_area»
          end type
        contains
          !> Doubles it.
          subroutine grow(it, &
                          factor)
            class(«shape|Shapes.Shape») :: it
            it%«WIDTH|Shapes.Shape.width» = «count|Shapes.count» * «factor|»
          end subroutine
          real function shape_area(count)
            !! Is never negative.
            shape_area = «count|»
          end function
        end module
        """,
    "squares.f90": """
        module squares
          use «shapes|Shapes»
          use iso_c_binding, only: c_int
          type, extends(«shape|Shapes.Shape») :: square
          contains
            procedure :: area => square_area
          end type
        end module
        """,
    "main.f90": """
        program main
          use squares, only: square, bigger => «grow|Shapes.grow»
          include "«sizes.inc|sizes.inc»"
          type(«square|squares.square») :: all(2)
          real :: norm(3)
          call «bigger|Shapes.grow»(all(1)%«width|Shapes.Shape.width», «sides|»)
          call «solve|SOLVE»(all(2)%«area|squares.square.area»(), «norm|»(1), «square|»=«solve|»)
        contains
          subroutine inner
            use shapes
            print *, «sides|Shapes.sides», «count|»
          end subroutine
        end program
        """,
    "sizes.inc": "",
    "solve.f": """
        C     Solves it.
              SUBROUTINE SOLVE(A,
             $                 STEP)
        *     A comment that names CALL NORM(A)
              REAL NORM
              EXTERNAL «NORM|NORM», STEP
              DO 10 I = 1, 3
                 A = «NORM|NORM»(A) +  ! Goes on.
        C
             1       «STEP|»(A)
           10 CONTINUE
              END
              REAL FUNCTION NORM(A)                                             NRM00010
              END
              FUNCTION STEP(A)
              END
        """,
}


def test_fortran(tree):
    found = check(tree, FILES)
    described = {
        s.name: (s.kind, s.signature, s.doc) for s in found.file("shapes.f90").record.symbols
    }
    assert described["grow"] == ("function", "subroutine grow(it, factor)", "Doubles it.")
    assert described["width"] == ("field", "real :: width", "In metres.")
    assert described["shape_area"][2] == "Is never negative."
    solve = found.symbol("solve.f", "SOLVE")
    assert (solve.signature, solve.doc) == ("SUBROUTINE SOLVE(A, STEP)", "Solves it.")
    assert [(s.line, s.end_line) for s in found.file("solve.f").record.symbols] == [
        (2, 12),
        (13, 14),
        (15, 16),
    ]
    assert found.imports("squares.f90") == {"shapes": ["shapes.f90"], "iso_c_binding": "standard"}
    assert overrides(found, "squares.f90") == {"squares.square.area": ["Shapes.Shape.area"]}
    assert found.file("main.f90").record.entry_line == 1


def test_a_name_with_only_a_type_is_a_function_if_it_is_called(tree):
    samples = {
        "a.f90": """
            subroutine run(given)
              real norm, step, cell, given
              character(len=4) text
              dimension cell(3)
              step(x) = x + 1
              y = «norm|norm»(y) + «step|»(y) + «cell|»(1) + «given|»(y)
              print *, «text|»(1:2)
            end
            """,
        "b.f90": """
            function norm(a)
            end
            function step(a)
            end
            function cell(a)
            end
            function given(a)
            end
            function text(a)
            end
            """,
    }
    check(tree, samples)


def test_what_is_assigned_to_is_not_called(tree):
    sample = """
        module grid
          real :: cells(3), step(3)
        contains
          subroutine run
            real step
            «step|»(x) = x + 1
            «norm|»(x) = x * x
            «cells|grid.cells»(1) = «norm|»(2.0)
          end subroutine
        end module
        function norm(a)
        end
        """
    check(tree, {"a.f90": sample})


def test_a_renamed_name_is_not_brought_in(tree):
    sample = """
        module sizes
          integer :: most, least
        end module
        program main
          use sizes, top => most
          print *, «top|sizes.most», «most|», «least|sizes.least»
        end program
        """
    check(tree, {"a.f90": sample})


def test_rebuilds(tree, tmp_path):
    check_rebuilds(tree, tmp_path / "cache", FILES)


@pytest.mark.parametrize("form", ["fortran", "fortranfixed"])
def test_damaged(form):
    check_damaged(form, FILES)
