// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// How a call refuses its arguments.

#include <scansion/backends/common/support/label.hpp>

#include <sstream>
#include <stdexcept>

namespace scansion::detail {

// Throws std::invalid_argument with the text "call: parts...".
template <class... Parts>
[[noreturn, gnu::cold]] void refuse(Label const& call, Parts const&... parts) {
  std::ostringstream message;
  ((message << call.call() << ": ") << ... << parts);
  throw std::invalid_argument(message.str());
}

} // namespace scansion::detail
