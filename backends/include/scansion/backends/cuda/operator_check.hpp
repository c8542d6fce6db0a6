// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// nvcc only warns when host-and-device code calls a host function, such as std::plus, and then
// leaves the call out. From a kernel the same call is an error.

#include <scansion/backends/common/kokkos.hpp>

namespace scansion::detail::cuda {

template <class Op, class T>
__global__ void the_operator_must_be_callable_on_the_device(Op const* op, T* values) {
  T const* const operands = values;
  values[0] = static_cast<T>((*op)(operands[0], operands[1]));
}

// Instantiates that kernel; nothing launches it.
template <class Op, class T>
void require_device_operator() {
  [[maybe_unused]] auto* const kernel = the_operator_must_be_callable_on_the_device<Op, T>;
}

} // namespace scansion::detail::cuda
