// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A file that is written whole or not at all.

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace scansion::tools {

// Whether `path` names the regular file or the pipe that `descriptor` has open.
inline bool is_open_as(std::string const& path, int descriptor) {
  struct stat named {};
  struct stat opened {};
  return stat(path.c_str(), &named) == 0 && fstat(descriptor, &opened) == 0 &&
         !S_ISCHR(named.st_mode) && named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

inline bool is_standard_output(std::string const& path) {
  return path == "-" || path == "/dev/stdout" || is_open_as(path, STDOUT_FILENO);
}

// The text goes to a temporary file beside the target, which commit() renames. A device or a pipe
// must not be replaced, and is written directly. Only one OutputFile may exist at a time, since a
// signal handler removes its temporary file.
class OutputFile {
public:
  explicit OutputFile(std::string path) : path_(std::move(path)) {
    struct stat old {};
    bool const exists = stat(path_.c_str(), &old) == 0;
    require(exists || errno == ENOENT);
    int const descriptor = is_standard_output(path_) ? dup(STDOUT_FILENO)
                           : exists && !S_ISREG(old.st_mode)
                               ? open(path_.c_str(), O_WRONLY)
                               : open_temporary(exists ? &old : nullptr);
    require(descriptor >= 0);
    file_ = fdopen(descriptor, "w");
    require(file_ != nullptr);
  }

  OutputFile(OutputFile const&) = delete;
  OutputFile& operator=(OutputFile const&) = delete;

  ~OutputFile() {
    if (file_ != nullptr)
      std::fclose(file_);
    remove_unfinished();
  }

  void write(std::string_view text) {
    require(std::fwrite(text.data(), 1, text.size(), file_) == text.size());
  }

  void commit() {
    require(std::fflush(file_) == 0);
    require(temporary_.empty() || fsync(fileno(file_)) == 0);
    require(std::fclose(std::exchange(file_, nullptr)) == 0);
    require(temporary_.empty() || std::rename(temporary_.c_str(), target_.c_str()) == 0);
    unfinished = nullptr;
  }

private:
  static inline std::atomic<char const*> unfinished = nullptr;

  static void remove_unfinished() {
    if (char const* const path = unfinished.exchange(nullptr))
      unlink(path);
  }

  static void end_by(int signal) {
    remove_unfinished();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }

  // Returns its descriptor. It gets the permissions of the `old` file, if there is one.
  int open_temporary(struct stat const* old) {
    require(old == nullptr || access(path_.c_str(), W_OK) == 0);
    target_ = path_;
    while (std::filesystem::is_symlink(target_)) // the link stays, and what it names is replaced
      target_ = target_.parent_path() / std::filesystem::read_symlink(target_);
    temporary_ = target_.parent_path() / ".scansion-XXXXXX";
    int const descriptor = mkstemp(temporary_.data());
    require(descriptor >= 0);
    unfinished = temporary_.c_str();
    for (int const signal : {SIGINT, SIGTERM, SIGHUP, SIGABRT})
      if (std::signal(signal, end_by) == SIG_IGN)
        std::signal(signal, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN); // so that a limit on file size is an error like any other
    mode_t const mask = umask(0);
    umask(mask);
    // Some file systems have no permissions, so this may fail.
    fchmod(descriptor, old != nullptr ? old->st_mode & 0777 : 0666 & ~mask);
    return descriptor;
  }

  void require(bool succeeded) const {
    if (int const cause = errno; !succeeded)
      throw std::system_error(cause, std::generic_category(), "cannot write " + path_);
  }

  std::string path_;
  std::filesystem::path target_;
  std::string temporary_;
  std::FILE* file_ = nullptr;
};

} // namespace scansion::tools
