! The names that a slice uses in place of the original's. orrery_folder.c keeps the copies.
module orrery_files
  use, intrinsic :: iso_c_binding, only: c_char, c_int, c_null_char
  implicit none
  private
  public :: orrery_file, orrery_unit, orrery_unit_file

  integer, parameter :: room = 8192

  interface
    integer(c_int) function own_name(name, size, use) bind(c, name='orrery_own_name')
      import :: c_char, c_int
      character(kind=c_char), intent(inout) :: name(*)
      integer(c_int), value :: size
      character(kind=c_char), intent(in) :: use(*)
    end function
  end interface

contains

  ! The use is read, open (which makes a missing file), change, or replace (which needs no old contents).
  function orrery_file(name, use) result(own)
    character(*), intent(in) :: name, use
    character(:), allocatable :: own
    integer :: length
    own = trim(name)
    ! The Fortran bindings of MPI drop leading blanks too.
    if (index(use, 'mpi ') == 1) own = trim(adjustl(name))
    own = own // repeat(c_null_char, room)
    length = own_name(own, len(own, c_int), use // c_null_char)
    own = own(:length)
  end function

  ! The file that a unit is connected to, or else the one that gfortran would give it.
  function orrery_unit_file(unit) result(own)
    integer, intent(in) :: unit
    character(:), allocatable :: own
    character(room) :: name
    logical :: connected
    inquire(unit, opened=connected, name=name)
    if (connected) then
      own = trim(name)
      if (own == 'stdin' .or. own == 'stdout' .or. own == 'stderr') own = '/dev/' // own
    else
      write(name, '(a, i0)') 'fort.', unit
      own = orrery_file(name, 'change')
    end if
  end function

  ! A transfer on a unit that no OPEN has connected would open the original's fort.N.
  integer function orrery_unit(unit, form)
    integer, intent(in) :: unit
    character(*), intent(in) :: form
    character(:), allocatable :: own
    logical :: connected
    orrery_unit = unit
    if (unit < 0) return
    inquire(unit, opened=connected)
    if (connected) return
    own = orrery_unit_file(unit)
    open(unit, file=own, form=form)
  end function
end module
