! Files that MPI-IO, PnetCDF, netCDF and HDF5 write, read back and delete.
program libraries
  use mpi
  use pnetcdf, only: nf90mpi_create, nf90mpi_def_dim, nf90mpi_close, nf90mpi_open, nf90mpi_inquire, nf90_clobber, nf90_nowrite
  real :: dead(10)
  integer :: file, status(mpi_status_size)
  integer(mpi_offset_kind) :: at
  call mpi_init(ierr)
  call mpi_comm_rank(mpi_comm_world, me, ierr)
  call random_number(dead)
  call mpi_file_open(mpi_comm_world, 'shared.out', mpi_mode_create + mpi_mode_rdwr, mpi_info_null, file, ierr)
  at = 40 * me
  call mpi_file_write_at_all(file, at, dead, 10, mpi_real, status, ierr)
  call mpi_file_close(file, ierr)
  call mpi_file_open(mpi_comm_world, 'shared.out', mpi_mode_rdonly, mpi_info_null, file, ierr)
  call mpi_file_get_size(file, at, ierr)
  call tell(int(at))
  call mpi_file_close(file, ierr)
  call mpi_file_open(mpi_comm_world, 'deleted.out', mpi_mode_rdonly + mpi_mode_delete_on_close, mpi_info_null, file, ierr)
  call mpi_file_close(file, ierr)
  if (me == 0) call mpi_file_delete('unlinked.out', mpi_info_null, ierr)
  ierr = nf90mpi_create(mpi_comm_world, 'checked.out', nf90_clobber, mpi_info_null, file)
  ierr = nf90mpi_def_dim(file, 'x', at, k)
  ierr = nf90mpi_close(file)
  ierr = nf90mpi_open(mpi_comm_world, 'checked.out', nf90_nowrite, mpi_info_null, file)
  ierr = nf90mpi_inquire(file, k)
  call tell(k)
  ierr = nf90mpi_close(file)
  if (me == 0) call serial_netcdf()
  if (me == 0) call serial_hdf5()
  call mpi_finalize(ierr)
end

subroutine serial_netcdf()
  use netcdf
  call tell(nf90_create(cmode=nf90_noclobber, path='computed.out', ncid=id))
  call tell(nf90_create(path='computed.out', cmode=ior(nf90_clobber, nf90_64bit_offset), ncid=id))
  call tell(nf90_close(id))
end

subroutine serial_hdf5()
  use hdf5
  integer(hid_t) :: id
  call h5open_f(ierr)
  call h5fcreate_f('target.out', h5f_acc_trunc_f, id, ierr)
  call h5fclose_f(id, ierr)
  call h5fopen_f('target.out', h5f_acc_rdwr_f, id, ierr)
  call tell(ierr)
  call h5fclose_f(id, ierr)
end

subroutine tell(n)
  use mpi
  call mpi_bcast(idle, n, mpi_integer, 0, mpi_comm_self, ierr)
end
