// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The noise of a Langevin thermostat, as a function of the seed, the step and the atom's id.
//
// A pool of generators gives an atom whichever one is free. Philox (Salmon, Moraes, Dror and Shaw,
// 2011) has no state: it scrambles a counter.

#include "atom_kokkos.h"
#include "atom_masks.h"
#include "error.h"
#include "update.h"

#define R123_CUDA_DEVICE KOKKOS_FUNCTION
#define R123_USE_SSE 0
#define R123_USE_PHILOX_64BIT 0
#include <Random123/philox.h>

#include <cstdint>

namespace LAMMPS_NS::Repeatable {

enum class NoiseFor : std::uint8_t { Force, Omega, AngularMomentum };
inline constexpr int noise_purposes = 3;

// Up to four numbers for one atom at one step.
class AtomNoise {
public:
  KOKKOS_FUNCTION AtomNoise(int seed, int stream, std::uint64_t step, std::uint64_t id)
      : words_(philox4x32_R(philox4x32_rounds,
                            {{low(id), low(id >> 32), low(step), low(step >> 32)}},
                            {{low(seed), low(stream)}})) {}

  // Uniform between 0 and 1, with a mean of exactly a half.
  KOKKOS_FUNCTION double drand() { return (words_.v[used_++] + 0.5) * 0x1p-32; }

private:
  KOKKOS_FUNCTION static std::uint32_t low(std::uint64_t word) {
    return static_cast<std::uint32_t>(word);
  }

  philox4x32_ctr_t words_;
  int used_ = 0;
};

template <class Space>
class Noise {
public:
  void start_step(LAMMPS* lmp, int seed) {
    auto* const atoms = static_cast<AtomKokkos*>(lmp->atom);
    if (atoms->tag_enable == 0)
      lmp->error->all(FLERR, "Fix langevin needs atom IDs, from which it draws its noise");
    atoms->sync(ExecutionSpaceFromDevice<Space>::space, TAG_MASK);
    ids_ = atoms->k_tag.view<Space>();
    seed_ = seed;
    if (lmp->update->ntimestep < step_)
      ++rewinds_;
    step_ = lmp->update->ntimestep;
  }

  KOKKOS_FUNCTION AtomNoise of_atom(int i, NoiseFor purpose) const {
    return AtomNoise(seed_, noise_purposes * rewinds_ + static_cast<int>(purpose), step_, ids_(i));
  }

private:
  typename ArrayTypes<Space>::t_tagint_1d ids_;
  int seed_ = 0;
  bigint step_ = 0;
  int rewinds_ = 0; // by reset_timestep, after which the same steps must get new noise
};

} // namespace LAMMPS_NS::Repeatable
