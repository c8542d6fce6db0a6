# What Doxygen gets in place of a header.

# It would take every friend for a public member.
s/^ *friend .*detail::.*;$//

# Sphinx needs a language for each block, and Doxygen would keep the slashes of a verbatim one.
s/\\code$/\\code{.cpp}/
s/\\verbatim$/\\code{.text}/
s/\\endverbatim$/\\endcode/
