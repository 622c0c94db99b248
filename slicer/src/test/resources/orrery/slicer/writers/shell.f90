program shell
  call mpi_init(ierr)
  call execute_command_line('echo 4 > shared.out')
  open (10, file='shared.out')
  read (10, *) n
  write (10, *) n
  backspace (10)
  read (10, *) n
  call mpi_bcast(idle, n, 0, 0, 0, ierr)
  call mpi_finalize(ierr)
end
