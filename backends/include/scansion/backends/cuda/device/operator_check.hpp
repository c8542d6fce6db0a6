// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// nvcc only warns when host-and-device code calls a host function, such as std::plus, and then
// leaves the call out. From a device function the same call is an error.

#include <scansion/backends/common/kokkos/versions.hpp>

namespace scansion::detail::cuda {

template <class Functor, class... Args>
__device__ void the_functor_must_be_callable_on_the_device(Functor const& functor,
                                                           [[maybe_unused]] Args&... args) {
  static_cast<void>(functor(args...));
}

// Instantiates that function; nothing calls it.
template <class Functor, class... Args>
void require_device_functor() {
#ifdef __NVCC__
  void (*const instance)(Functor const&, Args&...) = the_functor_must_be_callable_on_the_device;
  static_cast<void>(instance);
#endif
}

} // namespace scansion::detail::cuda
