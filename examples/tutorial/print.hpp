// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <Kokkos_Core.hpp>

#include <iomanip>
#include <iostream>

// Prints a name and then a rank-1 View, from any memory space.
template <class View>
void print(char const* name, View const& view) {
  auto const copy = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, view);
  std::cout << std::left << std::setw(10) << name << std::right;
  for (std::size_t i = 0; i < copy.size(); ++i)
    std::cout << std::setw(4) << copy(i);
  std::cout << '\n';
}
