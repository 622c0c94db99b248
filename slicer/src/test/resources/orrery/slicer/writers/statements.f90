! Every way in which Fortran's own statements change a file. The sizes of the broadcasts tell what was read back.
program statements
  use mpi
  real :: dead(10)
  character(7) :: how
  logical :: there
  integer, external :: noted
  call mpi_init(ierr)
  call mpi_comm_rank(mpi_comm_world, me, ierr)
  call random_number(dead)
  open (10, file='input.txt', status='old')
  read (10, *) n
  close (10)
  if (me == 0) then
    open (11, file='checked.out', status='REPLACE', iostat=ios)
    if (ios /= 0) stop 1
    write (11, *, err=9) dead
    endfile (11, iostat=ios)
    if (ios /= 0) stop 2
    close (11)
    how = merge('replace', 'old    ', n > 0)
    open (12, file='computed.out', status=how, iostat=ios)
    if (ios /= 0) stop 3
    write (12, *) noted(n), dead
    close (12)
    open (13, file='./shared.out', status='replace')
    write (13, *) n + 1
    close (13)
    open (14, file='appended.out', position='append')
    write (14, *) n + 2
    close (14)
    write (15) n + 3
    close (15)
    open (16, form='formatted')
    write (16, *) n + 4
    close (16)
    open (17, file='deleted.out', action='read')
    close (17, status='delete')
    call unlink('unlinked.out')
    call rename('moved.out', 'target.out')
  end if
  call mpi_barrier(mpi_comm_world, ierr)
  open (newunit=k, file='shared.out', action='read')
  read (k, *) m
  call tell(m)
  open (24, file='appended.out', action='read')
  read (24, *) m, m2
  call tell(m + m2)
  read (15) m
  call tell(m)
  read (16, *) m
  call tell(m)
  open (25, file='target.out', status='old')
  read (25, *) m
  call tell(m)
  inquire (file='deleted.out', exist=there)
  call tell(merge(1, 2, there))
  inquire (file='unlinked.out', exist=there)
  call tell(merge(1, 2, there))
9 call mpi_finalize(ierr)
end

integer function noted(n)
  call tell(-n)
  noted = n
end

subroutine tell(n)
  use mpi
  call mpi_bcast(idle, n, mpi_integer, 0, mpi_comm_self, ierr)
end
