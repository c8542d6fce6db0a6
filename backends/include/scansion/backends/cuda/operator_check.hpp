// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// nvcc only warns when host-and-device code calls a host function, such as std::plus, and then
// leaves the call out. From a kernel the same call is an error.

#include <scansion/backends/common/kokkos.hpp>

namespace scansion::detail::cuda {

template <class Functor, class... Args>
__global__ void the_functor_must_be_callable_on_the_device(Functor const* functor, Args*... args) {
  static_cast<void>((*functor)(*args...));
}

// Instantiates that kernel; nothing launches it.
template <class Functor, class... Args>
void require_device_functor() {
  [[maybe_unused]] auto* const kernel =
      the_functor_must_be_callable_on_the_device<Functor, Args...>;
}

} // namespace scansion::detail::cuda
