// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// An operator new that fails on request, on whichever thread gets there. It can also count bytes.

namespace scansion::test {

// Lets `count` allocations pass, and fails the next one that is not made below a call of `spared`.
void fail_allocation_after(long count, void const* spared);

// Ends that. Returns whether the allocation was reached.
bool stop_failing();

// Starts to count the bytes that operator new gives out, less those that come back.
void start_counting_bytes();

// Ends that. Returns the highest count that was reached.
long stop_counting_bytes();

} // namespace scansion::test
