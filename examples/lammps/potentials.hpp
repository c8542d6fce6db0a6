// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The bonded terms of the CHARMM force field, without the 1-4 pairs.
//
// Each takes the steps from one of its atoms to the next and the coefficients of its type. It
// stores the force on each atom, and returns the energy.

#include <Kokkos_Core.hpp>

#include <cmath>

namespace scansion::example {

struct Vector {
  double x, y, z;

  KOKKOS_FUNCTION Vector operator+(Vector b) const { return {x + b.x, y + b.y, z + b.z}; }
  KOKKOS_FUNCTION Vector operator-(Vector b) const { return {x - b.x, y - b.y, z - b.z}; }
  KOKKOS_FUNCTION Vector operator-() const { return {-x, -y, -z}; }
  KOKKOS_FUNCTION Vector operator*(double s) const { return {x * s, y * s, z * s}; }
  KOKKOS_FUNCTION double dot(Vector b) const { return x * b.x + y * b.y + z * b.z; }
  KOKKOS_FUNCTION Vector cross(Vector b) const {
    return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
  }
};

struct Coefficients {
  double values[4];

  KOKKOS_FUNCTION double operator[](int k) const { return values[k]; }
};

inline constexpr double degree = 3.14159265358979323846 / 180;

// LAMMPS divides by no smaller sine than this, and so eases the force near a straight angle.
KOKKOS_INLINE_FUNCTION double bounded_sine(double sine) {
  return fabs(sine) > 0.001 ? fabs(sine) : 0.001;
}

// k (r - r0)^2
struct Bond {
  static constexpr int corners = 2;

  static Coefficients prepare(Coefficients given) { return given; }

  KOKKOS_FUNCTION static double evaluate(Vector const* step, Coefficients const& c, Vector* force) {
    double const length = sqrt(step->dot(*step));
    double const stretch = length - c[1];
    force[0] = *step * (2 * c[0] * stretch / length);
    force[1] = -force[0];
    return c[0] * stretch * stretch;
  }
};

// k (theta - theta0)^2, and Urey and Bradley's bond between the ends
struct Angle {
  static constexpr int corners = 3;

  static Coefficients prepare(Coefficients c) { return {{c[0], c[1] * degree, c[2], c[3]}}; }

  KOKKOS_FUNCTION static double evaluate(Vector const* step, Coefficients const& c, Vector* force) {
    Vector const a = -step[0];
    Vector const b = step[1];
    double const scale = 1 / sqrt(a.dot(a) * b.dot(b));
    double const rounded = a.dot(b) * scale;
    double const cosine = rounded > 1 ? 1 : rounded < -1 ? -1 : rounded;
    double const bend = acos(cosine) - c[1];
    double const pull = 2 * c[0] * bend / bounded_sine(sqrt(1 - cosine * cosine));

    Vector const across = b - a;
    Vector ends[2];
    double const stretch_energy = Bond::evaluate(&across, {{c[2], c[3], 0, 0}}, ends);
    Vector const on_first = (b * scale - a * (cosine / a.dot(a))) * pull;
    Vector const on_last = (a * scale - b * (cosine / b.dot(b))) * pull;
    force[0] = on_first + ends[0];
    force[1] = -(on_first + on_last);
    force[2] = on_last + ends[1];
    return c[0] * bend * bend + stretch_energy;
  }
};

// The angle phi about the middle step, and its gradient (Blondel and Karplus, 1996).
class Torsion {
public:
  KOKKOS_FUNCTION explicit Torsion(Vector const* step)
      : step_(step), near_(step[0].cross(step[1])), far_(step[1].cross(step[2])),
        axis_(sqrt(step[1].dot(step[1]))), scale_(1 / sqrt(near_.dot(near_) * far_.dot(far_))) {}

  KOKKOS_FUNCTION double cosine() const { return near_.dot(far_) * scale_; }
  KOKKOS_FUNCTION double sine() const { return axis_ * step_[0].dot(far_) * scale_; }

  // For an energy that rises with phi at this slope.
  KOKKOS_FUNCTION void push(double slope, Vector* force) const {
    force[0] = near_ * (slope * axis_ / near_.dot(near_));
    force[3] = far_ * (-slope * axis_ / far_.dot(far_));
    Vector const lever = (force[3] * step_[2].dot(step_[1]) - force[0] * step_[0].dot(step_[1])) *
                         (1 / (axis_ * axis_));
    force[1] = lever - force[0];
    force[2] = -lever - force[3];
  }

private:
  Vector const* step_;
  Vector near_;
  Vector far_;
  double axis_;
  double scale_;
};

// k (1 + cos(n phi - d))
struct Dihedral {
  static constexpr int corners = 4;

  static Coefficients prepare(Coefficients c) {
    return {{c[0], c[1], cos(c[2] * degree), sin(c[2] * degree)}};
  }

  KOKKOS_FUNCTION static double evaluate(Vector const* step, Coefficients const& c, Vector* force) {
    Torsion const phi(step);
    double cosine = c[2]; // of -d, turned by phi n times
    double sine = -c[3];
    for (int turn = 0; turn < static_cast<int>(c[1]); ++turn) {
      double const turned = cosine * phi.cosine() - sine * phi.sine();
      sine = sine * phi.cosine() + cosine * phi.sine();
      cosine = turned;
    }
    phi.push(-c[0] * c[1] * sine, force);
    return c[0] * (1 + cosine);
  }
};

// k (|phi| - chi0)^2
struct Improper {
  static constexpr int corners = 4;

  static Coefficients prepare(Coefficients c) { return {{c[0], c[1] * degree, 0, 0}}; }

  KOKKOS_FUNCTION static double evaluate(Vector const* step, Coefficients const& c, Vector* force) {
    Torsion const phi(step);
    double const twist = atan2(fabs(phi.sine()), phi.cosine()) - c[1];
    phi.push(2 * c[0] * twist * phi.sine() / bounded_sine(phi.sine()), force);
    return c[0] * twist * twist;
  }
};

} // namespace scansion::example
