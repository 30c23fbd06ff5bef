// What the operating system knows about this user, this machine and this process.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <string>

namespace clipjury::platform {

// The first call of a program, before it has threads or has printed anything.
void prepare_process();

// So that decoding ahead never delays a step. A thread that the user may yet wait for gives way
// only a little, or any other busy program would starve it.
enum class GivesWay { a_little, to_everything };
void lower_thread_priority(GivesWay how_far);
// glibc otherwise keeps freed pictures in each thread's heap, where they count against no budget.
void return_large_blocks_when_freed();
std::size_t physical_memory();

// Empty if the variable is not set.
std::string environment(const char* name);
void set_environment(const char* name, const std::string& value);
std::string login_name();
bool is_terminal(std::FILE* stream);

// `cache` may be deleted at any time; `state` holds conveniences; `data` holds what must last.
enum class UserFolder { cache, state, data };
// clipjury's own folder of that kind. It may not exist yet. XDG_CACHE_HOME, XDG_STATE_HOME and
// XDG_DATA_HOME move it on every system.
std::filesystem::path user_folder(UserFolder kind);
// Where it is when they do not.
std::filesystem::path usual_user_folder(UserFolder kind);

}  // namespace clipjury::platform
