! The calls of `patterns locks files coupled neighbours two_levels` in patterns.c. -DF08 takes the newer binding.
#ifdef F08
#define HANDLE(name) type(name)
#else
#define HANDLE(name) integer
#endif
#define WORLD MPI_COMM_WORLD

program patterns
#ifdef F08
  use mpi_f08
#else
  use mpi
#endif
  use iso_c_binding
  implicit none
  integer, parameter :: rounds = 4, halo = 512
  integer(MPI_ADDRESS_KIND), parameter :: at = 0, bytes = 64 * halo * 8
  integer(MPI_OFFSET_KIND), parameter :: start = 0
  double precision, asynchronous :: a(64 * halo) = 0, b(64 * halo)
  HANDLE(MPI_Datatype), parameter :: real8 = MPI_DOUBLE_PRECISION
  integer :: rank, ranks, round, e

  call MPI_Init(e)
  call MPI_Comm_rank(WORLD, rank, e)
  call MPI_Comm_size(WORLD, ranks, e)
  call locks
  call files
  call coupled
  call neighbours
  call two_levels
  call MPI_Finalize(e)

contains

  subroutine locks
    HANDLE(MPI_Win) :: window
    type(c_ptr) :: base
    integer :: next
    next = mod(rank + 1, ranks)
    call MPI_Win_allocate(bytes, 8, MPI_INFO_NULL, WORLD, base, window, e)
    do round = 1, rounds
      call MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window, e)
      call MPI_Get(b, 1, real8, 0, at, 1, real8, window, e)
      call MPI_Win_flush(0, window, e)
      call MPI_Put(b, 1, real8, 0, at, 1, real8, window, e)
      call MPI_Win_unlock(0, window, e)
      call MPI_Win_lock(MPI_LOCK_SHARED, next, 0, window, e)
      call MPI_Get_accumulate(a, 3, real8, b, 3, real8, next, at + 1, 3, real8, MPI_SUM, window, e)
      call MPI_Win_unlock(next, window, e)
    end do
    call MPI_Win_free(window, e)
  end subroutine

  subroutine files
    HANDLE(MPI_File) :: file
    HANDLE(MPI_Request) :: request
    call MPI_File_open(WORLD, "data", MPI_MODE_CREATE + MPI_MODE_RDWR, MPI_INFO_NULL, file, e)
    call MPI_File_set_view(file, start + rank * bytes, real8, real8, "native", MPI_INFO_NULL, e)
    do round = 1, rounds
      call MPI_File_write_at_all(file, start, a, 8 * halo, real8, MPI_STATUS_IGNORE, e)
      call MPI_File_iread_at(file, start, b, halo, real8, request, e)
      call MPI_Wait(request, MPI_STATUS_IGNORE, e)
      call MPI_File_write_at_all_begin(file, start, a, 2 * halo, real8, e)
      call MPI_File_write_at_all_end(file, a, MPI_STATUS_IGNORE, e)
      if (rank == 0) call MPI_File_write_at(file, start, a, 3, real8, MPI_STATUS_IGNORE, e)
      call MPI_File_sync(file, e)
    end do
    call MPI_File_close(file, e)
  end subroutine

  subroutine coupled
    HANDLE(MPI_Comm) :: own, both
    integer :: upper, partner
    upper = rank / (ranks / 2)
    partner = mod(rank, ranks / 2)
    call MPI_Comm_split(WORLD, upper, 0, own, e)
    call MPI_Intercomm_create(own, 0, WORLD, (1 - upper) * ranks / 2, 9, both, e)
    do round = 1, rounds
      call MPI_Allreduce(a, b, 1, real8, MPI_SUM, own, e)
      call MPI_Sendrecv(a, halo, real8, partner, 1, b, halo, real8, partner, 1, both, MPI_STATUS_IGNORE, e)
      call MPI_Allreduce(a, b, 2, real8, MPI_SUM, both, e)
    end do
  end subroutine

  subroutine neighbours
    HANDLE(MPI_Comm) :: grid, copy
    HANDLE(MPI_Request) :: request
    integer :: sides(2) = 0
    call MPI_Dims_create(ranks, 2, sides, e)
    call MPI_Cart_create(WORLD, 2, sides, [.false., .true.], .false., grid, e)
    call MPI_Comm_dup(grid, copy, e)
    do round = 1, rounds
      call MPI_Ineighbor_alltoall(a, halo, real8, b, halo, real8, grid, request, e)
      call MPI_Wait(request, MPI_STATUS_IGNORE, e)
      call MPI_Neighbor_allgather(a, 1, real8, b, 1, real8, copy, e)
    end do
  end subroutine

  subroutine two_levels
    HANDLE(MPI_Comm) :: node, leaders
    HANDLE(MPI_Win) :: window
    type(c_ptr) :: shared
    integer :: place
    call MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, node, e)
    call MPI_Comm_rank(node, place, e)
    call MPI_Comm_split(WORLD, merge(0, MPI_UNDEFINED, place == 0), 0, leaders, e)
    call MPI_Win_allocate_shared(bytes, 8, MPI_INFO_NULL, node, shared, window, e)
    do round = 1, rounds
      call MPI_Reduce(a, b, 64 * halo, real8, MPI_SUM, 0, node, e)
      if (place == 0) call MPI_Allreduce(b, a, 64 * halo, real8, MPI_SUM, leaders, e)
      call MPI_Win_fence(0, window, e)
    end do
    call MPI_Win_free(window, e)
  end subroutine
end program
