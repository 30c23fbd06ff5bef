// What the operating system knows about this user, this machine and this process.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <string>

namespace clipjury::platform {

// So that decoding ahead never delays a step. Only Linux keeps a nice value for each thread.
void lower_thread_priority();
// glibc otherwise keeps freed pictures in each thread's heap, where they count against no budget.
void return_large_blocks_when_freed();
std::size_t physical_memory();

// Empty if the variable is not set.
std::string environment(const char* name);
std::string login_name();
bool is_terminal(std::FILE* stream);

// `cache` may be deleted at any time; `state` holds conveniences; `data` holds what must last.
enum class UserFolder { cache, state, data };
// clipjury's own folder of that kind. It may not exist yet.
std::filesystem::path user_folder(UserFolder kind);

}  // namespace clipjury::platform
