// SPDX-License-Identifier: BSD-3-Clause
#include "segments/mixes.hpp"

namespace scansion::test {

SCANSION_SUITE(ByFlags);

// Heads get varied non-zero flags, and element 0 gets none.
template <class Exec, class Flag>
struct Flags {
  int misalign = 0;

  auto operator()(Mix const& mix) const {
    std::vector<Flag> flags(misalign, Flag{1});
    for (char const head : mix.heads())
      flags.push_back(
          static_cast<Flag>(std::uint64_t{head != 0} << flags.size() % (8 * sizeof(Flag))));
    if (!mix.heads().empty())
      flags[misalign] = 0;
    return head_flags(slice(upload<Exec>(flags), misalign, static_cast<Index>(flags.size())));
  }
};

TYPED_TEST(ByFlags, IntegerSum) {
  Flags<TypeParam, std::uint8_t> const flags;
  expect_serial_segments<TypeParam, Form::Inclusive, int>(Sum{}, flags);
  expect_serial_segments<TypeParam, Form::InclusiveFromInit, int>(Sum{}, flags);
  expect_serial_segments<TypeParam, Form::Exclusive, int>(Sum{}, flags);
}

TYPED_TEST(ByFlags, NonCommutative) {
  Flags<TypeParam, int> const flags;
  expect_serial_segments<TypeParam, Form::Inclusive, Affine<std::uint32_t>>(Compose{}, flags);
  expect_serial_segments<TypeParam, Form::Exclusive, std::uint32_t>(ComposeHalves{}, flags);
}

TYPED_TEST(ByFlags, OtherWidthsAndOperators) {
  expect_serial_segments<TypeParam, Form::Exclusive, std::int16_t>(Max{},
                                                                   Flags<TypeParam, Index>{});
  expect_serial_segments<TypeParam, Form::Inclusive, std::uint8_t>(Sum{}, Flags<TypeParam, int>{});
}

TYPED_TEST(ByFlags, MisalignedFlags) {
  expect_serial_segments<TypeParam, Form::Inclusive, int>(Sum{}, Flags<TypeParam, std::uint8_t>{3});
  for (int misalign = 1; misalign < 16; ++misalign) {
    for (Mix const& mix : {uniform_mix(14, 3), uniform_mix(40'001, 1), uniform_mix(40'001, 7)}) {
      expect_serial_segments<TypeParam, Form::Inclusive, int>(
          Sum{}, mix, Flags<TypeParam, std::uint8_t>{misalign});
      expect_serial_segments<TypeParam, Form::Exclusive, Halves>(ComposeHalves{}, mix,
                                                                 Flags<TypeParam, int>{misalign});
    }
  }
}

TYPED_TEST(ByFlags, RowsLongerThanABlock) {
  std::vector<std::uint8_t> flags;
  std::vector<int> expected;
  for (int i = 0; i < 10 * 1838; ++i) {
    flags.push_back(i % 1838 % 10 == 0 ? 1 : 0);
    expected.push_back(i % 1838 % 10 + 1);
  }
  auto const data = upload<TypeParam>(std::vector<int>(flags.size(), 1));
  auto const bytes = upload<TypeParam>(flags);
  Array<bool, TypeParam> const bools(reinterpret_cast<bool*>(bytes.data()), bytes.size());
  segmented_inclusive_scan(TypeParam{}, head_flags(bools), data, data);
  EXPECT_TRUE(same(download(data), expected));
}

TYPED_TEST(ByFlags, Refusals) {
  auto const in = upload<TypeParam, std::uint8_t>({1, 2, 3});
  auto const flags = upload<TypeParam, std::uint8_t>({1, 0, 1});
  auto const out = upload<TypeParam, int>({0, 0, 0});
  EXPECT_TRUE(refused("scansion::segmented_inclusive_scan: head_flags has extent 2", [&] {
    segmented_inclusive_scan(TypeParam{}, head_flags(slice(flags, 0, 2)), out, out);
  }));
  EXPECT_TRUE(refused("overlaps head_flags",
                      [&] { segmented_inclusive_scan(TypeParam{}, head_flags(out), in, out); }));
}

} // namespace scansion::test
