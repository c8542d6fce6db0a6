# Writes OUTPUT, a source file that says what is being built. It runs at every build, since the
# commit changes without CMake's knowing, and touches OUTPUT only when that changes.
#
#   cmake -DROOT=... -DVERSION=... -DCOMPILER=... -DFLAGS=... -DOUTPUT=... -P DescribeBuild.cmake
if(EXISTS "${ROOT}/.git")
  execute_process(COMMAND git --no-optional-locks describe --always --dirty --abbrev=40 --exclude=*
    WORKING_DIRECTORY "${ROOT}" OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(NOT commit AND EXISTS "${ROOT}/cmake/commit.txt") # git fills it in for a source package
  file(STRINGS "${ROOT}/cmake/commit.txt" commit REGEX "^[0-9a-f]+$")
endif()
if(NOT commit)
  set(commit unknown)
endif()
string(STRIP "${FLAGS}" FLAGS)

file(CONFIGURE OUTPUT "${OUTPUT}" @ONLY CONTENT [[
#include <runner/results.hpp>

std::map<std::string, std::string> const scansion::perf::build{{"version", "@VERSION@"},
    {"commit", "@commit@"}, {"compiler", "@COMPILER@"}, {"flags", R"flags(@FLAGS@)flags"}};
]])
