// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The one collective of a call across ranks, which also carries the news of an error.
//
// It is an all-gather, where MPI_Exscan would move fewer bytes. Only so does an error reach the
// ranks before its own, and only so is the grouping of floating values fixed.

#include <scansion/backends/common/scan/carry.hpp>
#include <scansion/detail/support/arguments.hpp>

#include <mpi.h>

#include <optional>
#include <string>
#include <vector>

namespace scansion::detail::mpi {

inline void check(Label const& call, int code) {
  if (code == MPI_SUCCESS)
    return;
  char text[MPI_MAX_ERROR_STRING] = "";
  int length = 0;
  MPI_Error_string(code, text, &length);
  throw std::runtime_error(std::string(call.call()) + ": " + text);
}

// Whether the communicator may come from an MPI-4 session, which needs no MPI_Init and outlives
// MPI_Finalize.
inline bool may_be_of_session([[maybe_unused]] MPI_Comm comm) {
#if MPI_VERSION >= 4 || defined(MPI_SESSION_NULL)
  return comm != MPI_COMM_WORLD && comm != MPI_COMM_SELF;
#else
  return false;
#endif
}

// With these errors there are no other ranks to tell, so they are thrown at once.
inline void require_usable(Label const& call, MPI_Comm comm) {
  int started = 0;
  int ended = 0;
  check(call, MPI_Initialized(&started));
  check(call, MPI_Finalized(&ended));
  if ((started == 0 || ended != 0) && !may_be_of_session(comm))
    refuse(call, "MPI is ", started == 0 ? "not initialized" : "finalized");
  if (comm == MPI_COMM_NULL)
    refuse(call, "comm is MPI_COMM_NULL");
  int joins_groups = 0;
  check(call, MPI_Comm_test_inter(comm, &joins_groups));
  if (joins_groups != 0)
    refuse(call, "comm is an intercommunicator, which puts its ranks in no one order");
}

enum class News : unsigned char { Nothing, Summary, Refused, Failed };

inline void throw_if_bad(Label const& call, News news, int rank) {
  if (news == News::Refused)
    refuse(call, "rank ", rank, " refused its arguments");
  if (news == News::Failed)
    throw std::runtime_error(std::string(call.call()) + ": rank " + std::to_string(rank) +
                             " failed");
}

template <class Summary>
class Exchange {
  static_assert(
      std::is_trivially_copyable_v<Summary>,
      "Values and keys travel between ranks as bytes, so they must be trivially copyable.");

public:
  Exchange(Label const& call, MPI_Comm comm) : call_(call), comm_(comm) {
    require_usable(call, comm);
    check(call, MPI_Comm_rank(comm, &rank_));
    check(call, MPI_Comm_size(comm, &count_));
  }

  Label const& call() const { return call_; }
  int rank() const { return rank_; }
  bool is_alone() const { return count_ == 1; }
  bool is_last() const { return rank_ == count_ - 1; }

  // Calls visit(rank, summary) for each rank that has one, in order. Throws if any has withdrawn.
  template <class Visit>
  void share(std::optional<Summary> const& own, Visit const& visit) {
    auto const& all = gather(own ? Message{*own, News::Summary} : Message{});
    for (int rank = 0; rank < count_; ++rank)
      throw_if_bad(call_, all[rank].news, rank);
    for (int rank = 0; rank < count_; ++rank)
      if (all[rank].news == News::Summary)
        visit(rank, all[rank].summary);
  }

  // Tells the other ranks that this one has failed, unless the collective has already been made.
  void withdraw(News why) {
    if (!met_)
      gather({blank<Summary>(), why});
  }

private:
  struct Message {
    Summary summary = blank<Summary>();
    News news = News::Nothing;
  };

  std::vector<Message> const& gather(Message const& own) {
    thread_local std::vector<Message> all; // kept, so that a repeated call allocates nothing
    all.resize(count_);
    all[rank_] = own;
    met_ = true;
    if (!is_alone())
      check(call_,
            MPI_Allgather(MPI_IN_PLACE, 0, MPI_BYTE, all.data(), sizeof(Message), MPI_BYTE, comm_));
    return all;
  }

  Label call_;
  MPI_Comm comm_;
  int rank_ = 0;
  int count_ = 0;
  bool met_ = false;
};

// Returns work(). If that throws, it first calls withdraw(why), which tells the other ranks.
template <class Work, class Withdraw>
auto or_withdraw(Work const& work, Withdraw const& withdraw) {
  try {
    return work();
  } catch (std::invalid_argument const&) {
    withdraw(News::Refused);
    throw;
  } catch (...) {
    withdraw(News::Failed);
    throw;
  }
}

// Calls body(exchange), which must share once. If it throws before that, so do all other ranks.
template <class Summary, class Body>
void together(Label const& call, MPI_Comm comm, Body const& body) {
  Exchange<Summary> exchange(call, comm);
  mpi::or_withdraw([&] { body(exchange); }, [&](News why) { exchange.withdraw(why); });
}

} // namespace scansion::detail::mpi
