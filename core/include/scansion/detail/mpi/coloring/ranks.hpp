// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The messages of a call that has many steps, any of which may fail on one rank.
//
// Each step begins with a meeting: an all-reduce that carries the news of an error. A rank that
// throws between two steps goes to the next meeting with that news, so nobody is left waiting.

#include <scansion/detail/mpi/exchange.hpp>

#include <climits>
#include <cstdint>
#include <map>
#include <vector>

namespace scansion::detail::mpi {

// Numbers for each rank, or from each.
using Parcels = std::map<int, std::vector<Index>>;

// What a call has cost this rank, beyond its meetings.
struct Traffic {
  int rounds = 0;
  Index bytes_sent = 0;
};

class Ranks {
public:
  // On a copy of `comm`, where no message of the caller's can match one of these.
  Ranks(Label const& call, MPI_Comm comm) : call_(call) {
    require_usable(call, comm);
    check(call, MPI_Comm_rank(comm, &own_));
    check(call, MPI_Comm_size(comm, &count_));
    check(call, MPI_Comm_dup(comm, &comm_));
  }
  ~Ranks() { MPI_Comm_free(&comm_); }
  Ranks(Ranks const&) = delete;
  Ranks& operator=(Ranks const&) = delete;

  Label const& call() const { return call_; }
  int own() const { return own_; }
  int count() const { return count_; }
  Traffic& traffic() { return traffic_; }

  // Returns work(), on all ranks or on none.
  template <class Work>
  auto together(Work const& work) {
    auto const work_and_meet = [&] {
      auto result = work();
      meet();
      return result;
    };
    return mpi::or_withdraw(work_and_meet, [this](News why) { withdraw(why); });
  }

  Index largest(Index value) { return meet(value); }

  // Modulo 2^64.
  std::uint64_t sum(std::uint64_t value) {
    meet();
    check(call_, MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_UINT64_T, MPI_SUM, comm_));
    return value;
  }

  void add_up(std::vector<int>& values) {
    meet();
    check(call_, MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()),
                               MPI_INT, MPI_SUM, comm_));
  }

  std::vector<Index> gather(Index value) {
    std::vector<Index> all(count_);
    meet();
    check(call_, MPI_Allgather(&value, 1, MPI_INT64_T, all.data(), 1, MPI_INT64_T, comm_));
    return all;
  }

  // For ranks that do not know who will write to them.
  Parcels deliver(Parcels const& outgoing) {
    std::vector<Index> sizes(count_, 0);
    for (auto const& [rank, numbers] : outgoing)
      sizes[rank] = static_cast<Index>(numbers.size());
    meet();
    check(call_, MPI_Alltoall(MPI_IN_PLACE, 1, MPI_INT64_T, sizes.data(), 1, MPI_INT64_T, comm_));
    Parcels incoming;
    for (int rank = 0; rank < count_; ++rank)
      if (sizes[rank] > 0)
        incoming[rank].resize(sizes[rank]);
    trade(outgoing, incoming);
    return incoming;
  }

  // Each of `incoming` must have room for what its rank sends, and is cut to that. Those with no
  // room expect nothing, and the empty ones of `outgoing` are not sent. Returns the largest
  // `value`.
  Index trade(Parcels const& outgoing, Parcels& incoming, Index value = 0) {
    std::vector<MPI_Request> requests(incoming.size() + outgoing.size(), MPI_REQUEST_NULL);
    std::vector<MPI_Status> statuses(requests.size());
    for (auto const& [rank, numbers] : outgoing)
      if (numbers.size() > INT_MAX)
        refuse(call_, "a message to rank ", rank, " would hold ", numbers.size(), " numbers");
    value = meet(value);

    MPI_Request* request = requests.data();
    for (auto& [rank, room] : incoming)
      check(call_, MPI_Irecv(room.data(), static_cast<int>(room.size()), MPI_INT64_T,
                             room.empty() ? MPI_PROC_NULL : rank, 0, comm_, request++));
    for (auto const& [rank, numbers] : outgoing) {
      check(call_, MPI_Isend(numbers.data(), static_cast<int>(numbers.size()), MPI_INT64_T,
                             numbers.empty() ? MPI_PROC_NULL : rank, 0, comm_, request++));
      traffic_.bytes_sent += static_cast<Index>(numbers.size() * sizeof(Index));
    }
    check(call_, MPI_Waitall(static_cast<int>(requests.size()), requests.data(), statuses.data()));

    MPI_Status* status = statuses.data();
    for (auto& [rank, room] : incoming) {
      int size = 0;
      check(call_, MPI_Get_count(status++, MPI_INT64_T, &size));
      room.resize(size);
    }
    return value;
  }

private:
  // The worst news wins, and of equal news that of the lowest rank.
  Index meet(Index value = 0, News news = News::Nothing) {
    Index both[] = {value, static_cast<Index>(news) * count_ + (count_ - 1 - own_)};
    check(call_, MPI_Allreduce(MPI_IN_PLACE, both, 2, MPI_INT64_T, MPI_MAX, comm_));
    auto const worst = static_cast<News>(both[1] / count_);
    all_know_of_error_ = worst != News::Nothing;
    if (news == News::Nothing)
      throw_if_bad(call_, worst, count_ - 1 - static_cast<int>(both[1] % count_));
    return both[0];
  }

  void withdraw(News why) {
    if (!all_know_of_error_)
      meet(0, why);
  }

  Label call_;
  MPI_Comm comm_ = MPI_COMM_NULL;
  int own_ = 0;
  int count_ = 0;
  bool all_know_of_error_ = false;
  Traffic traffic_;
};

} // namespace scansion::detail::mpi
